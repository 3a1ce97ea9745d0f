/* The small transforms, forward. */
#define KIND GYRE_C2C
#include "cpu/kernels/rows/small.h"

const gy_row_kernel NAME(small_forward)[] = {SHAPES(LIST_SMALL){0}};
