/* The last pass, from a tile to interleaved columns: y[k] = sum_t x[t] w_r^(tk). It runs in the
 * order of the output, and its table says where in the tile each butterfly's elements start. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    const char *tile;
    legs out;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    p->tile = at->src + *(const int32_t *)at->table;
    legs_start(&p->out, at->dst, at->op->pass.dst_leg, at->op->pass.wrap, radix);
    prefetch_legs(&p->out, at->op->pass.prefetch, radix);
}

INLINE cvec load(const operands *p, int leg) {
    return load_split(p->tile + leg * ELEMENT);
}

INLINE void store(const operands *p, int leg, cvec z) {
    store_interleaved(leg_at(&p->out, leg), z);
}

#include "butterflies.h"

#define SERVES(radix) IS_TILE_RADIX(radix)
GY_RADICES(DEFINE_PASS)
gy_passes NAME(store) = {GY_RADICES(LIST_PASS)};
