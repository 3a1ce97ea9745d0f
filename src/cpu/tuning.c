/* The values of the tuning tables, fitted to the kernels' times. */
#include "cpu/tuning.h"

/* What follows from the kernels' source and from the caches, on any instruction set. */
#define COMMON                                                                                     \
    .op_cycles = 16, .least_factor = {[2] = 4.3, [3] = 7.3, [5] = 11.6, [7] = 16},                 \
    .least_rough_factor = 80, .live_value = 0.75, .butterfly = 3, .spill = 0.15,                   \
    .real_butterfly = 0.55, .real_matrix = 0.7, .last_in_convolution = 0.8, .matrix_leg = 14,      \
    .matrix_block = 20, .matrix_start = 30, .matrix_store = 4, .from_l2 = 1, .from_l3 = 3,         \
    .from_memory = 12, .crowded = 2.5, .miss_cycles = 12, .shuffle = 1.5, .column = 5, .row = 2,   \
    .partial_square = 1.8, .lane = 4.2, .fused_load = 3, .fused_store = 2.5,                       \
    .twiddled_transpose = 12, .spread = 3.6, .long_spread = 6, .stacked_spread = 1.3,              \
    .partial_tile = 1.1, .ragged_length = 1.3, .zero = 6, .mix = 10, .move = 7, .twist = 14,       \
    .tangle = 3, .real_order = 2.5, .segment = 5, .extra = 100, .channel = 1.1,                    \
    .group_cycles = 20, .line_zero = 2, .line_copy = 4, .line_product = 6, .line_tangle = 8,       \
    .strided_cycles = 1.2, .parted_cycles = 6, .permuted_cycles = 1.2, .single_complex = 2.8,      \
    .single_real = 0.65, .adjacent_leg = 1.5, .strided_leg = 2.5, .strided_pair = 2.8,             \
    .dense_load = 0.5, .dense_store = 3, .dense_strided_store = 4, .small_twiddle = 1.6,           \
    .small_mirror = 7, .small_gain = 0.85, .next_row = 3, .dense_start = 10, .dense_loop = 1,      \
    .whole_mirror = 13, .whole_gain = 0.9, .tiny_complex = 0.95, .tiny_real = 0.88

#define FUSED_PRODUCTS .product = 1.24, .matrix_product = 1.55, .dense_product = 1.9

/* Cores issue fewer 64-byte instructions in a cycle than narrower ones. */
const gy_tuning gy_avx512_tuning = {COMMON, FUSED_PRODUCTS, .cycles_per_work = 0.45,
                                    .dense_penalty = 1};
const gy_tuning gy_avx2_tuning = {COMMON, FUSED_PRODUCTS, .cycles_per_work = 0.33,
                                  .dense_penalty = 1.25};
const gy_tuning gy_neon_tuning = {COMMON, FUSED_PRODUCTS, .cycles_per_work = 0.33,
                                  .dense_penalty = 1};
const gy_tuning gy_sse2_tuning = {COMMON,
                                  .product = 1.94,
                                  .matrix_product = 2,
                                  .dense_product = 2.6,
                                  .cycles_per_work = 0.33,
                                  .dense_penalty = 1.25};
