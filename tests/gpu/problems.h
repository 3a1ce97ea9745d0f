/* Problems written as the benchmark writes them, such as "r2c f32 64x64 2 rows". The name of an
 * algorithm may follow. The kind "copy" gathers rows of reals from the layout given, and one
 * such as "dct2" serves every dimension of a transform from real to real. */
#ifndef GYRE_TESTS_GPU_PROBLEMS_H
#define GYRE_TESTS_GPU_PROBLEMS_H

#include "support/calls.h"
#include "support/memory.h"

typedef struct packed_problem {
    gyre_kind kind;
    gyre_r2r_kind r2r_kind;
    gyre_precision precision;
    int rank;
    int64_t lengths[GYRE_MAX_RANK];
    int64_t batch;
    bool columns;
    gyre_algorithm algorithm;
} packed_problem;

packed_problem parse_problem(const char *text);
gyre_problem general_problem(const packed_problem *packed);

#endif
