/* One short transform at a time, in any layout: y[k] = s sum_t x[t] w_r^(tk). */
#define OP_QUALIFIER restrict
#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/pass.h"

typedef struct operands {
    legs in, out;
    ptrdiff_t in_imag, out_imag;
    real scale;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    const gy_op *op = at->op;
    legs_start(&p->in, at->src, op->pass.src_leg, op->pass.wrap, radix);
    legs_start(&p->out, at->dst, op->pass.dst_leg, 0, radix);
    p->in_imag = gy_at(at->frame, op->src_imag) - gy_at(at->frame, op->src);
    p->out_imag = gy_at(at->frame, op->dst_imag) - gy_at(at->frame, op->dst);
    p->scale = (real)op->pass.scale;
}

INLINE cvec load(const operands *p, int leg) {
    const char *from = leg_at(&p->in, leg);
    return (cvec){*(const real *)from, *(const real *)(from + p->in_imag)};
}

INLINE void store(const operands *p, int leg, cvec z) {
    char *to = leg_at(&p->out, leg);
    z *= p->scale;
    *(real *)to = z[0];
    *(real *)(to + p->out_imag) = z[1];
}

#include "butterflies.h"

#define SERVES(radix) (CHUNKS == 1)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(single) = {GY_RADICES(LIST_PASS)};
