/* The small transforms, forward. */
#include "cpu/kernels/rows/small.h"

const gy_row_kernel NAME(small_forward)[] = {SHAPES(LIST_SMALL){0}};
