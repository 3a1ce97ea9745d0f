/* Whole short interleaved transforms at any strides, PAIRS at a time, each complex number loaded
 * and stored by itself: y[k] = s sum_t x[t] w_r^(tk). */
#define OP_QUALIFIER restrict
#include "cpu/isa/strided.h"

#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/pass.h"

typedef struct operands {
    legs in, out;
    ptrdiff_t in_lane, out_lane;
    real scale;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    const gy_pass_args *pass = &at->op->pass;
    legs_start(&p->in, at->src, pass->src_leg, pass->wrap, radix);
    legs_start(&p->out, at->dst, pass->dst_leg, 0, radix);
    p->in_lane = pass->inner.src / PAIRS;
    p->out_lane = pass->inner.dst / PAIRS;
    p->scale = (real)pass->scale;
}

INLINE cvec load(const operands *p, int leg) {
    return load_strided_pairs(leg_at(&p->in, leg), p->in_lane);
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_strided_pairs(leg_at(&p->out, leg), p->out_lane, z * p->scale);
}

#include "butterflies.h"

/* With more numbers to a vector, transposing whole rows is cheaper. */
#define SERVES(radix) ((radix) <= 16 && PAIRS > 1 && CHUNKS <= 2)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(strided) = {GY_RADICES(LIST_PASS)};
