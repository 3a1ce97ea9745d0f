/* Threads take ranges of tasks from a shared counter. */
#include "cpu/jobs/tasks.h"

#include <math.h>
#include <stdatomic.h>

double gy_task_cycles(double points) {
    return points * (1 + log2(points) / 6);
}

int gy_threads_for_tasks(int threads, int64_t tasks, double points_of_each) {
    enum { PRIVATE_POINTS = 1 << 19 }; /* threads share a larger transform, to save memory */
    const double each = gy_task_cycles(points_of_each);
    const double all = each * (double)tasks;
    const bool is_divisible = each > GY_CYCLES_WORTH_THREADS;
    if (all < GY_CYCLES_WORTH_THREADS ||
        (is_divisible && (points_of_each > PRIVATE_POINTS || tasks < 2 * (int64_t)threads))) {
        return 1;
    }
    return (int)fmin((double)gy_least(threads, tasks), all / GY_CYCLES_PER_THREAD);
}

gy_crew gy_hire(gy_job_builder *b, gy_runner *runner, int threads, int64_t scratch_of_each) {
    b->threads = threads > b->threads ? threads : b->threads;
    const ptrdiff_t step = gy_aligned_size(b->tables, scratch_of_each) + GY_SCRATCH_GAP;
    return (gy_crew){.threads = threads,
                     .team = {b->options->parallel_for, b->options->parallel_context},
                     .first_scratch =
                         gy_reserve(b, runner, (double)step * threads - GY_SCRATCH_GAP),
                     .scratch_step = step};
}

typedef struct divided_tasks {
    gy_task_range run;
    const void *call;
    int64_t count, range;
    char *scratch;
    ptrdiff_t scratch_step;
    _Atomic int64_t next;
} divided_tasks;

static void take_ranges(void *argument, int32_t thread) {
    divided_tasks *tasks = argument;
    for (;;) {
        const int64_t first =
            atomic_fetch_add_explicit(&tasks->next, tasks->range, memory_order_relaxed);
        if (first >= tasks->count) {
            return;
        }
        tasks->run(tasks->call, first, gy_least(first + tasks->range, tasks->count),
                   tasks->scratch + thread * tasks->scratch_step);
    }
}

void gy_run_tasks(const gy_crew *crew, gy_task_range run, const void *call, int64_t count,
                  char *scratch) {
    scratch += crew->first_scratch;
    if (crew->threads == 1 || count == 1) {
        run(call, 0, count, scratch);
        return;
    }
    const int64_t range = gy_most(1, count / ((int64_t)crew->threads * GY_PIECES_PER_THREAD));
    divided_tasks tasks = {run, call, count, range, scratch, crew->scratch_step, 0};
    gy_threads_run(&crew->team, take_ranges, &tasks, (int)gy_least(crew->threads, count));
}
