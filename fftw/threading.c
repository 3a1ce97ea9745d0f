/* Holds the thread settings, and runs Gyre's tasks through the caller's parallel loop. */
#include "threading.h"

static threading settings = {.count = 1};

threading *X(gyre_threading)(void) {
    return &settings;
}

typedef struct job {
    gyre_task task;
    void *argument;
    int32_t index;
} job;

static void *run_job(char *address) {
    const job *j = (const job *)address;
    j->task(j->argument, j->index);
    return NULL;
}

/* Takes the loop in force now, since the one at planning may be gone, with its data. */
static void run_jobs(void *context, gyre_task task, void *argument, int32_t count) {
    (void)context;
    const parallel_loop loop = settings.loop;
    job jobs[count];
    for (int32_t i = 0; i < count; i++) {
        jobs[i] = (job){task, argument, i};
        if (!loop) {
            task(argument, i);
        }
    }
    if (loop) {
        loop(run_job, (char *)jobs, sizeof *jobs, count, settings.loop_data);
    }
}

void threading_apply(gyre_options *options) {
    const int count = settings.count;
    options->threads = count < GYRE_MAX_THREADS ? count : GYRE_MAX_THREADS;
    options->parallel_for = settings.loop ? run_jobs : settings.team;
}
