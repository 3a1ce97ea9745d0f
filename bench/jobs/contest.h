/* Times two ways to do one job. */
#ifndef BENCH_JOBS_CONTEST_H
#define BENCH_JOBS_CONTEST_H

#include <stdbool.h>

#include "support.h"

typedef struct way {
    void (*run)(void *state);
    void *state;
} way;

/* The ways take turns, and each one's best round counts. Gives seconds for one run. */
void time_ways(const way ways[2], double seconds[2]);

/* Aligned reals, uniform in [-0.5, 0.5). Release them with free_reals. */
void *random_reals(gyre_precision precision, int64_t count);
void free_reals(void *reals);

/* Ends the program unless they agree but for rounding. */
void require_same(const char *job, const float *ours, const float *theirs, int64_t count);

#endif
