/* Rows that are one butterfly, forward. */
#include "cpu/kernels/rows/tiny.h"

const gy_row_kernel NAME(tiny_forward)[] = {GY_RADICES(LIST_TINY){0}};
