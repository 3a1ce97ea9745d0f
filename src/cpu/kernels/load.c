/* The first pass over interleaved columns, into a tile: y[k] = w^(jk) sum_t x[t] w_r^(tk).
 * The twiddles include the scale. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    legs in, out;
    const char *twiddles;
    real scale;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    legs_start(&p->in, at->src, at->op->pass.src_leg, 0, radix);
    legs_start(&p->out, at->dst, at->op->pass.dst_leg, 0, radix);
    prefetch_legs(&p->in, at->op->pass.prefetch, radix);
    p->twiddles = at->table;
    p->scale = (real)at->op->pass.scale;
}

INLINE cvec load(const operands *p, int leg) {
    return load_interleaved(leg_at(&p->in, leg));
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_split(leg_at(&p->out, leg),
                leg ? twiddled(z, p->twiddles, leg) : (cvec){z.re * p->scale, z.im * p->scale});
}

#include "butterflies.h"

#define SERVES(radix) IS_TILE_RADIX(radix)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(load) = {GY_RADICES(LIST_PASS)};
