/* Short C2R transforms, one at a time. */
#define TO_REAL 1
#include "cpu/kernels/single_real.h"

gy_passes NAME(single_c2r) = {GY_RADICES(LIST_PASS)};
