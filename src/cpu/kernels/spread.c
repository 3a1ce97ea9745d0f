/* The spreading pass with a twiddle for every element. */
#define FACTORED 0
#include "cpu/kernels/spread.h"

#define SERVES(radix) ((radix) >= LANES && (radix) <= (LANES < 8 ? 16 : 32))
gy_passes NAME(spread) = {GY_RADICES(LIST_PASS)};
