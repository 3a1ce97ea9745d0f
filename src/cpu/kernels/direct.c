/* A whole short transform of interleaved columns, with no tile: y[k] = s sum_t x[t] w_r^(tk). */
#define OP_QUALIFIER restrict
#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/pass.h"

typedef struct operands {
    legs in, out;
    real scale;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    legs_start(&p->in, at->src, at->op->pass.src_leg, at->op->pass.wrap, radix);
    legs_start(&p->out, at->dst, at->op->pass.dst_leg, 0, radix);
    p->scale = (real)at->op->pass.scale;
}

INLINE cvec load(const operands *p, int leg) {
    return load_vec(leg_at(&p->in, leg));
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_vec(leg_at(&p->out, leg), z * p->scale);
}

#include "butterflies.h"

#define SERVES(radix) ((radix) <= 16)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(direct) = {GY_RADICES(LIST_PASS)};
