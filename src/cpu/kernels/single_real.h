/* One short real transform at a time, in any layout, in the first lane alone. The compiler drops
 * the half of the butterfly that would add zeros or feed outputs that are not stored. */
#define OP_QUALIFIER restrict
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    legs in, out;
    ptrdiff_t imag; /* from a real part on the complex side */
    real scale, imag_scale;
    int radix;
} operands;

/* The butterflies go forward, so an inverse transform conjugates its complex side. */
INLINE void open_operands(operands *p, const cursor *at, int radix) {
    const gy_op *op = at->op;
    legs_start(&p->in, at->src, op->pass.src_leg, 0, radix);
    legs_start(&p->out, at->dst, op->pass.dst_leg, 0, radix);
    p->imag = TO_REAL ? gy_at(at->frame, op->src_imag) - gy_at(at->frame, op->src)
                      : gy_at(at->frame, op->dst_imag) - gy_at(at->frame, op->dst);
    p->scale = (real)op->pass.scale;
    p->imag_scale = op->pass.is_inverse ? -p->scale : p->scale;
    p->radix = radix;
}

INLINE bool is_real_bin(const operands *p, int bin) {
    return bin == 0 || 2 * bin == p->radix;
}

INLINE cvec load(const operands *p, int leg) {
    if (!TO_REAL) {
        return (cvec){{*(const real *)leg_at(&p->in, leg)}, {0}};
    }
    const bool mirrored = 2 * leg > p->radix;
    const char *from = leg_at(&p->in, mirrored ? p->radix - leg : leg);
    const vec re = {*(const real *)from * p->scale};
    if (is_real_bin(p, leg)) {
        return (cvec){re, {0}};
    }
    const vec im = {*(const real *)(from + p->imag) * p->imag_scale};
    return (cvec){re, mirrored ? -im : im};
}

INLINE void store(const operands *p, int leg, cvec z) {
    if (TO_REAL) {
        *(real *)leg_at(&p->out, leg) = z.re[0];
    } else if (2 * leg <= p->radix) {
        char *to = leg_at(&p->out, leg);
        *(real *)to = z.re[0] * p->scale;
        *(real *)(to + p->imag) = is_real_bin(p, leg) ? 0 : z.im[0] * p->imag_scale;
    }
}

#include "butterflies.h"

#define SERVES(radix) (CHUNKS == 1 && (radix) <= 16)
GY_RADICES(DEFINE_PASS)
