/* The lines of one step, or of two that make a plane, as the parts of the planner share them. */
#ifndef GYRE_GPU_PLAN_BATCH_H
#define GYRE_GPU_PLAN_BATCH_H

#include <stdlib.h>

#include "gpu/emit/emit.h"

typedef struct gy_batch {
    gy_emitter *emitter;
    gyre_algorithm algorithm;
    gy_nest nest;
    int loop_count;
    gy_line_dim loops[GY_MAX_DIMS]; /* the fastest first */
} gy_batch;

/* Whether lines, rather than a line's elements, are neighbours in a side's array. */
static inline bool gy_lies_across(const gy_batch *b, gy_side side) {
    const int64_t stride = b->loops->strides[side];
    return b->loop_count > 0 && stride != 0 && llabs(stride) < llabs(b->nest.ends[side].stride);
}

/* Whether groups must take neighbouring lines for their accesses to coalesce. */
static inline bool gy_has_columns(const gy_batch *b) {
    return (gy_lies_across(b, GY_INPUT) || gy_lies_across(b, GY_OUTPUT)) && b->loops->count > 2;
}

/* Rounds a count of reals up to where an array may start in the workspace. */
static inline int64_t gy_gpu_aligned(const gy_tables *host, int64_t reals) {
    const int64_t unit = GY_GPU_WORKSPACE_ALIGNMENT / host->real_size;
    return (reals + unit - 1) / unit * unit;
}

#endif
