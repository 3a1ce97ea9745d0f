/* The sweeps of a batch. */
#ifndef GYRE_GPU_PLAN_SWEEPS_H
#define GYRE_GPU_PLAN_SWEEPS_H

#include "gpu/plan/choice.h"

/* False, with nothing added, if no group can hold a whole line. */
bool gy_gpu_add_one_sweep(const gy_batch *b);

/* Nests the rewrites that the batch needs, and adds all its sweeps. Several use the workspace from
 * `start`. Returns the end of what they use, in reals. */
int64_t gy_gpu_add_sweeps(gy_batch *b, int64_t start);

/* For a nest that has terms. */
void gy_gpu_add_sums(const gy_batch *b);

void gy_gpu_add_copy(gy_batch *b);

#endif
