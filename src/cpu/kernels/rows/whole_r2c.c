/* Whole rows of a power of two, R2C. */
#define KIND GYRE_R2C
#define IS_INVERSE 0
#include "cpu/kernels/rows/whole.h"

const gy_row_kernel NAME(whole_r2c)[] = {SHAPES(LIST_WHOLE){0}};
