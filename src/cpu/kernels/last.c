/* The last pass, left in its tile: y[k] = sum_t x[t] w_r^(tk), on consecutive elements. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    char *tile;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    (void)radix;
    p->tile = at->src;
}

INLINE cvec load(const operands *p, int leg) {
    return load_split(p->tile + leg * ELEMENT);
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_split(p->tile + leg * ELEMENT, z);
}

#include "butterflies.h"

#define SERVES(radix) IS_TILE_RADIX(radix)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(last) = {GY_RADICES(LIST_PASS)};
