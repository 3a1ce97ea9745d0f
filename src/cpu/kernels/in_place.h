/* The operands of a pass that works in place in a tile, with twiddles. */
#ifndef GYRE_CPU_KERNELS_IN_PLACE_H
#define GYRE_CPU_KERNELS_IN_PLACE_H

#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

typedef struct operands {
    legs tile;
    const char *twiddles;
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    legs_start(&p->tile, at->src, at->op->pass.src_leg, 0, radix);
    p->twiddles = at->table;
}

#endif
