/* The kernels of one instruction set and precision. Each is explained where it is defined. */
#ifndef GYRE_CPU_KERNELS_H
#define GYRE_CPU_KERNELS_H

#include "cpu/op.h"
#include "gyre.h"

enum {
    GY_MAX_RADIX = 32,
    GY_MAX_MATRIX_RADIX = 199,
    GY_MAX_WIDTHS = 3 /* an instruction set also uses the narrower ones that it implies */
};

/* By radix; NULL where there is none. */
typedef const gy_kernel gy_passes[GY_MAX_RADIX + 1];

/* The two radices of each length that has a small kernel, where the lanes divide both. */
/* clang-format off */
#define GY_SMALL_SHAPES(X) \
    X(4, 2) X(4, 4) X(6, 4) X(8, 4) X(10, 4) X(12, 4) X(10, 6) X(8, 8) X(20, 4) X(12, 8) \
    X(10, 10) X(12, 10) X(16, 8) X(20, 8) X(16, 12) X(20, 12) X(16, 16) X(32, 16)
/* clang-format on */

typedef struct gy_transfer_kernels {
    gy_kernel pairs, mirrored_pairs, columns, rows, scattered;
} gy_transfer_kernels;

typedef struct gy_tile_kernels {
    gy_kernel zero, negate, rescale, move, mix, untangle, tangle, clear_first_lane;
    gy_kernel rader_sum, rader_add, twist, untwist;
} gy_tile_kernels;

typedef struct gy_line_kernels {
    gy_kernel zero, copy_one, copy_real, copy_complex, widen, keep_real, multiply, untangle, tangle;
    gy_kernel gather, rader_dc, scale_dc;
} gy_line_kernels;

typedef struct gy_r2r_kernels {
    gy_kernel fold, unfold, turn_and_fold, unfold_and_turn, walk_in, walk_out;
} gy_r2r_kernels;

typedef struct gy_kernels {
    const char *name;
    int lanes;
    int vector_bytes;
    int registers;
    int matrix_rows;
    bool has_fma;
    gy_passes *first, *middle, *leaf, *last, *back, *convolve, *real_first;
    gy_passes *front, *long_front, *split_front, *split_last, *direct, *strided;
    gy_passes *dense_rows, *dense_columns;
    gy_passes *single[3];      /* by gyre_kind */
    const gy_kernel *small[2]; /* forward and inverse, by shape */
    gy_kernel matrix, real_matrix, turn;
    const gy_transfer_kernels *gather, *scatter;
    const gy_tile_kernels *tile;
    const gy_line_kernels *line;
    const gy_r2r_kernels *r2r;
} gy_kernels;

/* Lane order is what one in-register unzip of interleaved data gives: each 16 bytes hold a piece of
 * the first half of the transforms, then a piece of the second half. */
#define GY_TRANSFORM_IN_LANE(lane, lanes, piece)                                                   \
    ((lane) / (2 * (piece)) * (piece) + (lane) % (piece) + (lane) / (piece) % 2 * ((lanes) / 2))

static inline int gy_transform_in_lane(const gy_kernels *kernels, int lane) {
    return GY_TRANSFORM_IN_LANE(lane, kernels->lanes, 8 * kernels->lanes / kernels->vector_bytes);
}

/* The kernels to choose from, widest first; the last are the baseline's. */
gyre_status gy_select_kernels(gyre_precision precision, const gy_kernels *widths[GY_MAX_WIDTHS],
                              int *count);

#endif
