/* The small transforms, forward. */
#include "cpu/kernels/small.h"

const gy_kernel NAME(small_forward)[] = {GY_SMALL_SHAPES(LIST_SMALL)};
