/* Rows that are one butterfly, R2C. */
#define TO_REAL 0
#include "cpu/kernels/rows/tiny_real.h"

const gy_row_kernel NAME(tiny_r2c)[] = {GY_RADICES(LIST_TINY){0}};
