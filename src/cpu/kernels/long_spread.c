/* The spreading pass for lengths whose full twiddle table would crowd the cache. */
#define FACTORED 1
#include "cpu/kernels/spread.h"

/* Only radices that fill three quarters of their lanes: a long transform has other choices. */
#define SERVES(radix)                                                                              \
    ((radix) >= LANES && (radix) <= (LANES < 8 ? 16 : 32) &&                                       \
     ((radix) + LANES - 1) / LANES * LANES * 3 <= (radix)*4)
gy_passes NAME(long_spread) = {GY_RADICES(LIST_PASS)};
