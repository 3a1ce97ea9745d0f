/* What a group of threads can hold. */
#ifndef GYRE_GPU_PLAN_SHAPE_H
#define GYRE_GPU_PLAN_SHAPE_H

#include "gpu/plan/batch.h"

/* Whether a group can hold lines of this shape, enough of them for whole sectors of memory if they
 * lie `across`. */
bool gy_gpu_find_shape(const gy_batch *b, int64_t rows, int64_t n, bool across,
                       gy_gpu_shape *shape);

/* Whether the length has only prime factors that passes can take. */
bool gy_gpu_has_passes(const gy_batch *b, int64_t n);

#endif
