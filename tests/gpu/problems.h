/* Problems written as the benchmark's cases, such as "r2c f32 64x64 2 rows", with two additions.
 * The name of an algorithm may follow, and the kind "copy" gathers rows of reals from the layout
 * given. */
#ifndef GYRE_TESTS_GPU_PROBLEMS_H
#define GYRE_TESTS_GPU_PROBLEMS_H

#include "cases.h"
#include "support/calls.h"
#include "support/memory.h"

typedef struct gpu_case {
    bench_case subject; /* a copy is GYRE_R2R with no r2r_kind */
    gyre_algorithm algorithm;
} gpu_case;

gpu_case parse_gpu_case(const char *text);

/* Out of place, with a loop even for a batch of 1. */
gyre_problem general_problem(const bench_case *subject);

#endif
