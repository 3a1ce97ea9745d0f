/* Rows that are one butterfly, C2R. */
#define TO_REAL 1
#include "cpu/kernels/rows/tiny_real.h"

const gy_row_kernel NAME(tiny_c2r)[] = {GY_RADICES(LIST_TINY){0}};
