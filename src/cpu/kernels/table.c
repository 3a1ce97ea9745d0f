/* Collects the kernels of one instruction set and precision. */
#include "cpu/isa/vector.h"
#include "cpu/kernels.h"

extern gy_passes NAME(load), NAME(middle), NAME(last), NAME(store), NAME(back), NAME(convolve),
    NAME(real_pass), NAME(spread), NAME(long_spread), NAME(direct), NAME(strided),
    NAME(split_spread), NAME(split_store), NAME(single), NAME(single_r2c), NAME(single_c2r),
    NAME(dense_rows), NAME(dense_columns);
extern const gy_row_kernels NAME(rows), EXPAND_NAME(rows, avx2_narrow, GY_BITS);
extern const gy_channel_kernels NAME(channels);
extern const gy_transfer_kernels NAME(gather), NAME(scatter);
extern const gy_tile_kernels NAME(tile);
extern const gy_line_kernels NAME(line);
extern const gy_move_kernels NAME(move);
extern const gy_storage_kernels NAME(storage);
extern const gy_product_kernels NAME(products);
extern const gy_sum_kernels NAME(sums);
void NAME(matrix)(const gy_op *op, const gy_frame *frame);
void NAME(real_matrix)(const gy_op *op, const gy_frame *frame);
void NAME(transpose)(const gy_op *op, const gy_frame *frame);

const gy_kernels NAME(kernels) = {
    .name = GY_ISA_NAME,
    .lanes = LANES,
    .vector_bytes = GY_VECTOR_BYTES,
    .registers = REGISTERS,
    .matrix_rows = MATRIX_ROWS,
#if GY_VECTOR_BYTES == 64
    .tuning = &gy_avx512_tuning,
#elif GY_VECTOR_BYTES == 32
    .tuning = &gy_avx2_tuning,
    .narrow_rows = &EXPAND_NAME(rows, avx2_narrow, GY_BITS),
#elif defined(__aarch64__)
    .tuning = &gy_neon_tuning,
#else
    .tuning = &gy_sse2_tuning,
#endif
    .load = &NAME(load),
    .middle = &NAME(middle),
    .last = &NAME(last),
    .store = &NAME(store),
    .back = &NAME(back),
    .convolve = &NAME(convolve),
    .real_pass = &NAME(real_pass),
    .spread = &NAME(spread),
    .long_spread = &NAME(long_spread),
    .split_spread = &NAME(split_spread),
    .split_store = &NAME(split_store),
    .direct = &NAME(direct),
    .strided = &NAME(strided),
    .dense_rows = &NAME(dense_rows),
    .dense_columns = &NAME(dense_columns),
    .single = {&NAME(single), &NAME(single_r2c), &NAME(single_c2r)},
    .rows = &NAME(rows),
    .channels = &NAME(channels),
    .matrix = NAME(matrix),
    .real_matrix = NAME(real_matrix),
    .transpose = NAME(transpose),
    .gather = &NAME(gather),
    .scatter = &NAME(scatter),
    .tile = &NAME(tile),
    .line = &NAME(line),
    .move = &NAME(move),
    .storage = &NAME(storage),
    .products = &NAME(products),
    .sums = &NAME(sums),
};
