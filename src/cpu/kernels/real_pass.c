/* The first pass of an odd real transform: y[k] = w^(jk) sum_t x[t] w_r^(tk), for k <= r/2.
 * Real input t shares element t/2 with its neighbour, so the pass works in place. The compiler
 * drops the half of the butterfly that would add zeros or feed the other outputs. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    legs tile;
    const char *twiddles;
    int radix;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    legs_start(&p->tile, at->src, at->op->pass.src_leg, 0, radix / 2 + 1);
    p->twiddles = at->table;
    p->radix = radix;
}

INLINE cvec load(const operands *p, int leg) {
    return (cvec){*(const vec *)(leg_at(&p->tile, leg / 2) + leg % 2 * VECTOR), {0}};
}

INLINE void store(const operands *p, int leg, cvec z) {
    if (2 * leg < p->radix) {
        store_split(leg_at(&p->tile, leg), twiddled(z, p->twiddles, leg));
    }
}

#include "butterflies.h"

#define SERVES(radix) ((radix) % 2)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(real_pass) = {GY_RADICES(LIST_PASS)};
