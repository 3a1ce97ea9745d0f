/* The sweep of a copy or a transposition. */
#ifndef GYRE_GPU_PLAN_COPY_H
#define GYRE_GPU_PLAN_COPY_H

#include "gpu/plan/batch.h"

void gy_gpu_add_copy(gy_batch *b);

#endif
