/* The choice of the rewrites of a step, and of the lengths of its sweeps. */
#ifndef GYRE_GPU_PLAN_CHOICE_H
#define GYRE_GPU_PLAN_CHOICE_H

#include "gpu/plan/batch.h"

enum { GY_GPU_MAX_LEVELS = 7 };

/* A length as a product of those that groups can hold. */
typedef struct gy_levels {
    int count;
    int64_t lengths[GY_GPU_MAX_LEVELS];
} gy_levels;

/* Nests rewrites in the batch's step until passes can run its transform, and divides that. */
gy_levels gy_gpu_choose(gy_batch *b);

/* The time of a line's convolution, in no unit. */
double gy_gpu_convolution_cost(const gy_batch *b, int64_t n);

/* The cheapest length that serves the rewrite. */
int64_t gy_gpu_convolution_length(const gy_batch *b, const gy_rewrite *rewrite, gy_transform whole);

#endif
