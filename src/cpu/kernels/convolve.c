/* The middle of a convolution, on consecutive elements of a tile: the last butterfly of the
 * way there, the product with a spectrum, and the first butterfly of the way back. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    char *tile;
    const char *spectrum;
    bool returning;
    cvec held[GY_MAX_RADIX];
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    (void)radix;
    p->tile = at->src;
    p->spectrum = at->table;
    p->returning = false;
}

INLINE cvec load(const operands *p, int leg) {
    return p->returning ? p->held[leg] : load_split(p->tile + leg * ELEMENT);
}

INLINE void store(operands *p, int leg, cvec z) {
    if (p->returning) {
        store_split(p->tile + leg * ELEMENT, z);
    } else {
        p->held[leg] = multiply(z, broadcast(p->spectrum, leg));
    }
}

#include "butterflies.h"

#define SERVES(radix) ((radix) <= 16)
#define DEFINE_CONVOLVE(radix, operations, products)                                               \
    DEFINE_KERNEL(radix, butterfly_##radix(&p); p.returning = true; butterfly_##radix(&p))
GY_RADICES(DEFINE_CONVOLVE)
gy_passes NAME(convolve) = {GY_RADICES(LIST_PASS)};
