/* The operations of a generated butterfly, on split vectors. */
#ifndef GYRE_CPU_KERNELS_SPLIT_MATH_H
#define GYRE_CPU_KERNELS_SPLIT_MATH_H

#include "cpu/kernels/split.h"

typedef split cvec;

INLINE cvec add(cvec a, cvec b) {
    return (cvec){a.re + b.re, a.im + b.im};
}

INLINE cvec sub(cvec a, cvec b) {
    return (cvec){a.re - b.re, a.im - b.im};
}

INLINE cvec add_i(cvec a, cvec b) {
    return (cvec){a.re - b.im, a.im + b.re};
}

INLINE cvec sub_i(cvec a, cvec b) {
    return (cvec){a.re + b.im, a.im - b.re};
}

INLINE cvec add_times(cvec a, real factor, cvec b) {
    return (cvec){a.re + factor * b.re, a.im + factor * b.im};
}

INLINE cvec add_times_i(cvec a, real factor, cvec b) {
    return (cvec){a.re - factor * b.im, a.im + factor * b.re};
}

/* The twiddle table of a butterfly has no entry for leg 0. */
INLINE cvec twiddled(cvec z, const void *twiddles, int leg) {
    return leg ? multiply(z, broadcast(twiddles, leg - 1)) : z;
}

#endif
