/* The operations of a generated butterfly, on interleaved vectors. They need half the registers of
 * split ones and no conversion, but a shuffle for each multiplication by i. */
#ifndef GYRE_CPU_KERNELS_INTERLEAVED_MATH_H
#define GYRE_CPU_KERNELS_INTERLEAVED_MATH_H

#include "cpu/isa/vector.h"

typedef vec cvec;

#define PARTNER(i) ((i) ^ 1)
#ifndef SIGN_OF_I
#define SIGN_OF_I(i) ((i) % 2 ? 1 : -1)
#endif

INLINE cvec add(cvec a, cvec b) {
    return a + b;
}

INLINE cvec sub(cvec a, cvec b) {
    return a - b;
}

INLINE cvec add_times(cvec a, real factor, cvec b) {
    return a + factor * b;
}

INLINE cvec add_times_i(cvec a, real factor, cvec b) {
    return a + (factor * (vec){EACH_LANE(SIGN_OF_I)}) * SHUFFLE(b, b, PARTNER);
}

INLINE cvec add_i(cvec a, cvec b) {
    return add_times_i(a, 1, b);
}

INLINE cvec sub_i(cvec a, cvec b) {
    return a - (vec){EACH_LANE(SIGN_OF_I)} * SHUFFLE(b, b, PARTNER);
}

#endif
