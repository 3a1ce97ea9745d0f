/* Real rows that are one butterfly, in scalars. The compiler drops the half of it that would add
 * zeros or feed outputs that are not stored. The table holds the scale. */
#include "cpu/kernels/rows/rows.h"

typedef struct cvec {
    real re, im;
} cvec;

#include "cpu/kernels/parts_math.h"

typedef struct operands {
    const real *in;
    real *out;
    real scale;
    ptrdiff_t radix;
} operands;

/* C2R goes through Hartley's transform, as gy_forward_r2c does, so it too has real inputs. */
INLINE cvec load(const operands *p, ptrdiff_t leg) {
    if (!TO_REAL) {
        return (cvec){p->in[leg], 0};
    }
    const ptrdiff_t bin = 2 * leg > p->radix ? p->radix - leg : leg;
    if (2 * bin % p->radix == 0) {
        return (cvec){p->in[2 * bin], 0};
    }
    return (cvec){
        bin == leg ? p->in[2 * bin] - p->in[2 * bin + 1] : p->in[2 * bin] + p->in[2 * bin + 1], 0};
}

INLINE void store(const operands *p, ptrdiff_t leg, cvec z) {
    const bool is_real = 2 * leg % p->radix == 0;
    if (2 * leg > p->radix) {
        return;
    }
    const real re = z.re * p->scale;
    if (!TO_REAL) {
        p->out[2 * leg] = re;
        p->out[2 * leg + 1] = is_real ? 0 : z.im * p->scale;
    } else if (is_real) {
        p->out[leg] = re;
    } else {
        p->out[leg] = re - z.im * p->scale;
        p->out[p->radix - leg] = re + z.im * p->scale;
    }
}

#include "butterflies.h"

#define DEFINE_TINY(radix, operations, products)                                                   \
    DEFINE_ROWS(tiny_##radix, butterfly_##radix(&(operands){(const real *)in, (real *)out,         \
                                                            *(const real *)rows->table, radix}))
#define LIST_TINY(radix, operations, products) {radix, CHUNKS == 1 ? tiny_##radix : NULL, {radix}},
GY_RADICES(DEFINE_TINY)
