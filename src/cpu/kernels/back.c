/* A pass on a convolution's way back, decimating in time: y[k] = sum_t w^(jt) x[t] w_r^(tk). */
#include "cpu/kernels/in_place.h"

INLINE cvec load(const operands *p, int leg) {
    return twiddled(load_split(leg_at(&p->tile, leg)), p->twiddles, leg);
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_split(leg_at(&p->tile, leg), z);
}

#include "butterflies.h"

#define SERVES(radix) ((radix) <= 16)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(back) = {GY_RADICES(LIST_PASS)};
