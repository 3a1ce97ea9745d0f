/* The front pass with a twiddle for every element. */
#define FACTORED 0
#include "cpu/kernels/front.h"

#define SERVES(radix) ((radix) >= LANES && (radix) <= (LANES < 8 ? 16 : 32))
gy_passes NAME(front) = {GY_RADICES(LIST_PASS)};
