/* Short R2C transforms, one at a time. */
#define TO_REAL 0
#include "cpu/kernels/single_real.h"

gy_passes NAME(single_r2c) = {GY_RADICES(LIST_PASS)};
