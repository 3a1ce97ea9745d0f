/* Whole rows of a power of two, C2R. */
#define KIND GYRE_C2R
#define IS_INVERSE 1
#include "cpu/kernels/rows/whole.h"

const gy_row_kernel NAME(whole_c2r)[] = {SHAPES(LIST_WHOLE){0}};
