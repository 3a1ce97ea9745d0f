/* The library's worker threads. */
#ifndef GYRE_CPU_THREADS_H
#define GYRE_CPU_THREADS_H

#include "gyre.h"

enum {
    /* A shorter call loses more to waking a worker and moving data between cores than it gains. */
    GY_CYCLES_WORTH_THREADS = 400000,
    /* A thread's part must outweigh waking it and moving its data between caches. */
    GY_CYCLES_PER_THREAD = 15000,
    /* More pieces balance uneven cores; fewer keep a thread's accesses in long runs. */
    GY_PIECES_PER_THREAD = 8,
    /* A core's prefetcher runs on past the end of its scratch, and would take lines from the next
     * thread's. */
    GY_SCRATCH_GAP = 16 << 10
};

typedef struct gy_team {
    gyre_parallel_for parallel_for; /* the caller's threads, or NULL for the library's */
    void *context;
} gy_team;

/* Starts workers ahead of a first call with `count` tasks, so that the call allocates nothing. */
void gy_threads_reserve(int count);

/* Runs task(argument, i) once for each i in [0, count), with the caller's rounding and
 * flush-to-zero modes. The caller takes part, and does whatever no worker is free for, so this
 * neither fails nor waits for another caller. */
void gy_threads_run(const gy_team *team, gyre_task task, void *argument, int count);

/* Joins all workers. */
void gy_threads_shutdown(void);

#endif
