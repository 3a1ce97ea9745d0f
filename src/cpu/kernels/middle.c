/* A pass within a tile, decimating in frequency: y[k] = w^(jk) sum_t x[t] w_r^(tk). */
#include "cpu/kernels/in_place.h"

INLINE cvec load(const operands *p, int leg) {
    return load_split(leg_at(&p->tile, leg));
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_split(leg_at(&p->tile, leg), twiddled(z, p->twiddles, leg));
}

#include "butterflies.h"

#define SERVES(radix) IS_TILE_RADIX(radix)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(middle) = {GY_RADICES(LIST_PASS)};
