/* The small transforms, inverse. */
#define KIND GYRE_C2C
#define SIGN_OF_I(lane) ((lane) % 2 ? -1 : 1)
#include "cpu/kernels/rows/small.h"

const gy_row_kernel NAME(small_inverse)[] = {SHAPES(LIST_SMALL){0}};
