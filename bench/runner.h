/* What every timed library offers: a way to plan a case, and to run that plan in a loop. */
#ifndef BENCH_RUNNER_H
#define BENCH_RUNNER_H

#include "arrays.h"

/* A plan bound to its arrays. The loop is the library's own, so that a call of a few nanoseconds
 * costs one indirect call in every library. */
typedef struct runner {
    void *state; /* NULL if the library cannot serve the case */
    void (*run)(void *state, int64_t calls);
    void (*destroy)(void *state);
} runner;

typedef struct library {
    const char *path;
    void *functions;
    /* Planning may overwrite the arrays. */
    runner (*plan)(const void *functions, const arrays *data, const bench_options *options,
                   int threads);
    bool threads_tiny_cases; /* which its users learn to avoid */
} library;

/* Plans the case. With options->once, each call of the runner plans, runs once and destroys. */
runner plan_with(const library *from, const arrays *data, const bench_options *options,
                 int threads);

/* Returns the seconds that one call took. */
double time_calls(const runner *subject, int64_t calls);

/* Times a block of calls, and lowers *best, the least seconds for a call so far. */
void time_block(const runner *subject, double block_seconds, double *best);

#endif
