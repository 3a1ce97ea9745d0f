/* Gyre as a timed library: the build that is linked, or another one. */
#ifndef BENCH_GYRE_LIBRARY_H
#define BENCH_GYRE_LIBRARY_H

#include "runner.h"

typedef struct gyre_functions {
    gyre_status (*plan_general)(gyre_plan *, const gyre_problem *, const gyre_options *);
    gyre_status (*execute)(gyre_plan, const void *, void *);
    gyre_status (*execute_split)(gyre_plan, const void *, const void *, void *, void *);
    gyre_status (*destroy)(gyre_plan);
    const char *(*last_error)(void);
} gyre_functions;

library gyre_build(const char *path, gyre_functions *build);
library linked_gyre(void);

gyre_options planning_options(const arrays *data, const bench_options *options, int threads);

/* Takes over a plan of the linked build. */
runner gyre_runner(gyre_plan plan, const arrays *data);

/* The caller frees the text. */
char *describe_plan(gyre_plan plan);

#endif
