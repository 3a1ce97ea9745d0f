/* Collects the row kernels of one instruction set, width and precision. */
#include "cpu/isa/vector.h"
#include "cpu/row_kernels.h"

extern const gy_row_kernel NAME(whole_forward)[], NAME(whole_inverse)[], NAME(whole_r2c)[],
    NAME(whole_c2r)[], NAME(small_forward)[], NAME(small_inverse)[], NAME(small_r2c)[],
    NAME(small_c2r)[], NAME(tiny_forward)[], NAME(tiny_inverse)[], NAME(tiny_r2c)[],
    NAME(tiny_c2r)[];
extern const gy_entry NAME(matrix_rows)[];

const gy_row_kernels NAME(rows) = {
    .whole = {NAME(whole_forward), NAME(whole_inverse), NAME(whole_r2c), NAME(whole_c2r)},
    .small = {NAME(small_forward), NAME(small_inverse), NAME(small_r2c), NAME(small_c2r)},
    .tiny = {NAME(tiny_forward), NAME(tiny_inverse), NAME(tiny_r2c), NAME(tiny_c2r)},
    .matrix = NAME(matrix_rows)};
