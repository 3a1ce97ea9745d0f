/* Gyre as a timed library: the build that is linked, or another one. */
#ifndef BENCH_GYRE_LIBRARY_H
#define BENCH_GYRE_LIBRARY_H

#include "runner.h"

library linked_gyre(void);

/* Ends the program unless the file is a libgyre other than the linked one. */
library load_gyre(const char *path);

gyre_options planning_options(const arrays *data, const bench_options *options, int threads);

/* Takes over a plan of the linked build. */
runner gyre_runner(gyre_plan plan, const arrays *data);

/* The caller frees the text. */
char *describe_plan(gyre_plan plan);

#endif
