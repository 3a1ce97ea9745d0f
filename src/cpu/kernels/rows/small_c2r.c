/* The small transforms, C2R. */
#define KIND GYRE_C2R
#define SIGN_OF_I(lane) ((lane) % 2 ? -1 : 1)
#include "cpu/kernels/rows/small.h"

const gy_row_kernel NAME(small_c2r)[] = {SHAPES(LIST_SMALL){0}};
