/* The small transforms, inverse. */
#define SIGN_OF_I(lane) ((lane) % 2 ? -1 : 1)
#include "cpu/kernels/small.h"

const gy_kernel NAME(small_inverse)[] = {GY_SMALL_SHAPES(LIST_SMALL)};
