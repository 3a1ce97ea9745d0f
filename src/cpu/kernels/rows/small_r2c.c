/* The small transforms, R2C. */
#define KIND GYRE_R2C
#include "cpu/kernels/rows/small.h"

const gy_row_kernel NAME(small_r2c)[] = {SHAPES(LIST_SMALL){0}};
