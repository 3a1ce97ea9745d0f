/* Fetches a little of the memory that later ops will need, at each iteration of a kernel's loop. */
#ifndef GYRE_CPU_KERNELS_AHEAD_H
#define GYRE_CPU_KERNELS_AHEAD_H

#include "cpu/isa/vector.h"

/* Into the second cache, since the first is full of the tile. Returns where to go on. */
INLINE const char *look_ahead(const char *next, const gy_op *op) {
    for (int i = op->lines_ahead; __builtin_expect(i > 0, 0); i--, next += GY_CACHE_LINE) {
        __builtin_prefetch(next, 0, 2);
    }
    return next;
}

#endif
