/* Chooses how a convolution is cut into tiles, and whether those are transformed. */
#ifndef GYRE_CPU_JOBS_TILING_H
#define GYRE_CPU_JOBS_TILING_H

#include "cpu/kernels.h"
#include "plan/jobs/job.h"

typedef struct gy_tiling {
    bool is_direct;
    int64_t lengths[GY_FILTER_RANK]; /* of the input that a tile holds */
    int64_t steps[GY_FILTER_RANK];   /* the outputs that it gives */
    /* The tile starts where the signal does, and its own wrapping around stands for what lies
     * before that. It is then the only one along the axis. */
    bool wraps[GY_FILTER_RANK];
} gy_tiling;

gy_tiling gy_choose_tiling(const gy_kernels *k, const gy_filtering *filtering);

/* An estimate for a packed transform, in cycles, that needs no planning. */
double gy_transform_cycles(const gy_kernels *k, int rank, const int64_t *lengths, bool is_complex);

#endif
