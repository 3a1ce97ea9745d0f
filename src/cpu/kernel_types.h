/* What kernels and the planner agree on, beside the ops. */
#ifndef GYRE_CPU_KERNEL_TYPES_H
#define GYRE_CPU_KERNEL_TYPES_H

#include "cpu/op.h"

enum { GY_MAX_RADIX = 32 };

/* By radix; NULL where there is none. */
typedef const gy_kernel gy_passes[GY_MAX_RADIX + 1];

typedef struct gy_transfer_kernels {
    gy_kernel pairs, mirrored_pairs, columns, rows, scattered;
} gy_transfer_kernels;

typedef struct gy_tile_kernels {
    gy_kernel zero, rescale, move, mix, untangle, tangle, clear_first_lane;
    gy_kernel sum_extra, add_extra, twist, untwist;
} gy_tile_kernels;

typedef struct gy_line_kernels {
    gy_kernel zero, copy_one, copy_reals, copy_pairs, multiply, untangle, tangle, permute,
        add_extra;
} gy_line_kernels;

/* How the parts of a line's complex numbers lie, where vectors can follow them. */
typedef enum gy_pattern {
    GY_INTERLEAVED_PARTS,
    GY_SPLIT_PARTS,  /* each contiguous, or absent */
    GY_FOLDED_PARTS, /* the real parts rise, and the imaginary parts fall */
    GY_PATTERNS
} gy_pattern;

typedef struct gy_move_kernels {
    gy_kernel vectors[GY_PATTERNS][GY_PATTERNS][2]; /* by source, destination, and use of a table */
    gy_kernel any;
} gy_move_kernels;

enum { GY_MAX_CHANNELS = 8 };

/* By whether the elements are complex, and by the number of channels. */
typedef struct gy_channel_kernels {
    gy_kernel separate[2][GY_MAX_CHANNELS + 1], interleave[2][GY_MAX_CHANNELS + 1];
} gy_channel_kernels;

/* Lane order is what one in-register unzip of interleaved data gives: each 16 bytes hold a piece of
 * the first half of the transforms, then a piece of the second half. */
#define GY_TRANSFORM_IN_LANE(lane, lanes, piece)                                                   \
    ((lane) / (2 * (piece)) * (piece) + (lane) % (piece) + (lane) / (piece) % 2 * ((lanes) / 2))

#endif
