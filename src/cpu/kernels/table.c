/* Collects the kernels of one instruction set and precision. */
#include "cpu/isa/vector.h"

extern gy_passes NAME(first), NAME(middle), NAME(leaf), NAME(last), NAME(back), NAME(convolve),
    NAME(real_first), NAME(front), NAME(long_front), NAME(direct), NAME(strided), NAME(split_front),
    NAME(split_last), NAME(single), NAME(single_r2c), NAME(single_c2r), NAME(dense_rows),
    NAME(dense_columns);
extern const gy_kernel NAME(small_forward)[], NAME(small_inverse)[];
extern const gy_transfer_kernels NAME(gather), NAME(scatter);
extern const gy_tile_kernels NAME(tile);
extern const gy_line_kernels NAME(line);
extern const gy_r2r_kernels NAME(r2r);
void NAME(matrix)(const gy_op *op, const gy_frame *frame);
void NAME(real_matrix)(const gy_op *op, const gy_frame *frame);
void NAME(turn)(const gy_op *op, const gy_frame *frame);

const gy_kernels NAME(kernels) = {
    .name = GY_ISA_NAME,
    .lanes = LANES,
    .vector_bytes = GY_VECTOR_BYTES,
    .registers = REGISTERS,
    .matrix_rows = MATRIX_ROWS,
#if defined(__FMA__) || defined(__aarch64__)
    .has_fma = true,
#endif
    .first = &NAME(first),
    .middle = &NAME(middle),
    .leaf = &NAME(leaf),
    .last = &NAME(last),
    .back = &NAME(back),
    .convolve = &NAME(convolve),
    .real_first = &NAME(real_first),
    .front = &NAME(front),
    .long_front = &NAME(long_front),
    .split_front = &NAME(split_front),
    .split_last = &NAME(split_last),
    .direct = &NAME(direct),
    .strided = &NAME(strided),
    .dense_rows = &NAME(dense_rows),
    .dense_columns = &NAME(dense_columns),
    .single = {&NAME(single), &NAME(single_r2c), &NAME(single_c2r)},
    .small = {NAME(small_forward), NAME(small_inverse)},
    .matrix = NAME(matrix),
    .real_matrix = NAME(real_matrix),
    .turn = NAME(turn),
    .gather = &NAME(gather),
    .scatter = &NAME(scatter),
    .tile = &NAME(tile),
    .line = &NAME(line),
    .r2r = &NAME(r2r),
};
