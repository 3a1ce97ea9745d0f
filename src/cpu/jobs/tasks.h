/* Divides a runner's equal tasks among threads. */
#ifndef GYRE_CPU_JOBS_TASKS_H
#define GYRE_CPU_JOBS_TASKS_H

#include "cpu/jobs/runner.h"

typedef struct gy_crew {
    int threads;
    gy_team team;
    ptrdiff_t first_scratch, scratch_step;
} gy_crew;

/* A rough cost of a transform with its stages, for dividing work. */
double gy_task_cycles(double points);

/* How many of the threads are to take whole tasks. If 1, a task may use them all itself. */
int gy_threads_for_tasks(int threads, int64_t tasks, double points_of_each);

/* Reserves the scratch of each thread in the runner's. */
gy_crew gy_hire(gy_job_builder *b, gy_runner *runner, int threads, int64_t scratch_of_each);

/* Runs the tasks from `first` to before `end`. */
typedef void (*gy_task_range)(const void *call, int64_t first, int64_t end, char *scratch);

/* `scratch` is the runner's. One thread gets all tasks as one range. */
void gy_run_tasks(const gy_crew *crew, gy_task_range run, const void *call, int64_t count,
                  char *scratch);

#endif
