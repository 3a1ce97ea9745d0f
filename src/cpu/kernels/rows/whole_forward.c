/* Whole rows of a power of two, forward. */
#define KIND GYRE_C2C
#define IS_INVERSE 0
#include "cpu/kernels/rows/whole.h"

const gy_row_kernel NAME(whole_forward)[] = {SHAPES(LIST_WHOLE){0}};
