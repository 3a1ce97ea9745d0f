/* Applies one side's stages to a block, between the caller's array and scratch. */
#ifndef GYRE_CPU_JOBS_MOVER_H
#define GYRE_CPU_JOBS_MOVER_H

#include "cpu/jobs/runner.h"

typedef struct gy_mover {
    const gy_kernels *kernels;
    gy_format format, factor_format;
    bool is_complex; /* the scratch */
    bool has_factors, removes_mean;
    gy_map_kernel power; /* or NULL */
} gy_mover;

gy_mover gy_mover_of(const gy_kernels *kernels, const gy_staged *problem, gy_side side);

/* The array's side of a block. */
typedef struct gy_outer_block {
    gy_place place;
    gy_strides along, across; /* a row */
} gy_outer_block;

void gy_load_block(const gy_mover *mover, const gy_outer_block *from, gy_block to, gy_size size);

/* May change the scratch. */
void gy_store_block(const gy_mover *mover, const gy_outer_block *to, gy_block from, gy_size size);

static inline gy_strided gy_strided_at(gy_place place, ptrdiff_t stride, ptrdiff_t pitch) {
    return (gy_strided){place.re, place.im, stride, pitch};
}

#endif
