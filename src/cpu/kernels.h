/* The kernels of one instruction set and precision. Each is explained where it is defined. */
#ifndef GYRE_CPU_KERNELS_H
#define GYRE_CPU_KERNELS_H

#include "cpu/block_kernels.h"
#include "cpu/row_kernels.h"
#include "cpu/tuning.h"

enum { GY_MAX_WIDTHS = 3 }; /* an instruction set also uses the narrower ones that it implies */

typedef struct gy_kernels {
    const char *name;
    int lanes;
    int vector_bytes;
    int registers;
    int matrix_rows;
    const gy_tuning *tuning;
    gy_passes *load, *middle, *last, *store, *back, *convolve, *real_pass;
    gy_passes *spread, *long_spread, *split_spread, *split_store, *direct, *strided;
    gy_passes *dense_rows, *dense_columns;
    gy_passes *single[3];                     /* by gyre_kind */
    const gy_row_kernels *rows, *narrow_rows; /* the second, if any, replace the baseline's */
    const gy_channel_kernels *channels;
    gy_kernel matrix, real_matrix, transpose;
    const gy_transfer_kernels *gather, *scatter;
    const gy_tile_kernels *tile;
    const gy_line_kernels *line;
    const gy_move_kernels *move;
    const gy_storage_kernels *storage;
    const gy_product_kernels *products;
    const gy_sum_kernels *sums;
} gy_kernels;

static inline int gy_transform_in_lane(const gy_kernels *kernels, int lane) {
    return GY_TRANSFORM_IN_LANE(lane, kernels->lanes, 8 * kernels->lanes / kernels->vector_bytes);
}

static inline ptrdiff_t gy_element_bytes(const gy_kernels *k) {
    return 2 * (ptrdiff_t)k->vector_bytes;
}

#endif
