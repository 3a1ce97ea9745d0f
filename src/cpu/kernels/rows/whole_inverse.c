/* Whole rows of a power of two, inverse. */
#define KIND GYRE_C2C
#define IS_INVERSE 1
#include "cpu/kernels/rows/whole.h"

const gy_row_kernel NAME(whole_inverse)[] = {SHAPES(LIST_WHOLE){0}};
