/* The spreading pass (see spread.h) from split arrays, a vector of columns at a time. Nothing is
 * unzipped, so its tiles have their lanes in plain order, which only split_store.c expects. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    legs re, im;
    cvec held[GY_MAX_RADIX];
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    const gy_op *op = at->op;
    char *imag = at->src + (gy_at(at->frame, op->src_imag) - gy_at(at->frame, op->src));
    legs_start(&p->re, at->src, op->pass.src_leg, op->pass.wrap, radix);
    legs_start(&p->im, imag, op->pass.src_leg, op->pass.wrap, radix);
}

INLINE cvec load(const operands *p, int leg) {
    return (cvec){in_register(load_vec(leg_at(&p->re, leg))),
                  in_register(load_vec(leg_at(&p->im, leg)))};
}

INLINE void store(operands *p, int leg, cvec z) {
    p->held[leg] = z;
}

INLINE void spread(const operands *p, const cursor *at, int radix) {
    const int tiles = (radix + LANES - 1) / LANES;
    char *tile = at->dst;
    UNROLLED for (int g = 0; g < tiles; g++, tile += at->op->pass.dst_leg) {
        const int first = g < tiles - 1 || radix < LANES ? g * LANES : radix - LANES;
        vec re[LANES];
        vec im[LANES];
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            re[lane] = p->held[first + lane].re;
            im[lane] = p->held[first + lane].im;
        }
        transpose(re);
        transpose(im);
        UNROLLED for (ptrdiff_t j = 0; j < LANES; j++) {
            const split w = load_split(at->table + (j * tiles + g) * ELEMENT);
            store_split(tile + j * ELEMENT, multiply((split){re[j], im[j]}, w));
        }
    }
}

#include "butterflies.h"

#define SERVES(radix) ((radix) >= LANES && (radix) <= (LANES < 8 ? 10 : 16))
#define DEFINE_SPREAD(radix, operations, products)                                                 \
    DEFINE_KERNEL(radix, butterfly_##radix(&p); spread(&p, &at, radix))
GY_RADICES(DEFINE_SPREAD)
gy_passes NAME(split_spread) = {GY_RADICES(LIST_PASS)};
