/* The operations of a generated butterfly, on split vectors. */
#ifndef GYRE_CPU_KERNELS_SPLIT_MATH_H
#define GYRE_CPU_KERNELS_SPLIT_MATH_H

#include "cpu/kernels/split.h"

typedef split cvec;

#include "cpu/kernels/parts_math.h"

/* The twiddle table of a butterfly has no entry for leg 0. */
INLINE cvec twiddled(cvec z, const void *twiddles, int leg) {
    return leg ? multiply(z, broadcast(twiddles, leg - 1)) : z;
}

#endif
