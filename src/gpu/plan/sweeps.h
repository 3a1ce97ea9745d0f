/* The sweeps of a batch. */
#ifndef GYRE_GPU_PLAN_SWEEPS_H
#define GYRE_GPU_PLAN_SWEEPS_H

#include "gpu/plan/choice.h"

/* False, with nothing added, if no group can hold a whole line. */
bool gy_gpu_add_one_sweep(const gy_batch *b);

/* For two levels or more. They use the workspace from `start`, and return its end, in reals. */
int64_t gy_gpu_add_sweeps(gy_batch *b, const gy_levels *levels, int64_t start);

void gy_gpu_add_copy(gy_batch *b);

#endif
