/* The last pass (see store.c) to split arrays, from tiles that split_spread.c has filled. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    const char *tile;
    legs re, im;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    const gy_op *op = at->op;
    char *imag = at->dst + (gy_at(at->frame, op->dst_imag) - gy_at(at->frame, op->dst));
    p->tile = at->src + *(const int32_t *)at->table;
    legs_start(&p->re, at->dst, op->pass.dst_leg, op->pass.wrap, radix);
    legs_start(&p->im, imag, op->pass.dst_leg, op->pass.wrap, radix);
}

INLINE cvec load(const operands *p, int leg) {
    return load_split(p->tile + leg * ELEMENT);
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_vec(leg_at(&p->re, leg), z.re);
    store_vec(leg_at(&p->im, leg), z.im);
}

#include "butterflies.h"

#define SERVES(radix) ((radix) <= 20 && IS_TILE_RADIX(radix))
GY_RADICES(DEFINE_PASS)
gy_passes NAME(split_store) = {GY_RADICES(LIST_PASS)};
