/* What all passes share: the two loops, and the addresses of a butterfly's legs.
 *
 * A pass file defines `operands`, with open_operands, load and store, then includes butterflies.h
 * and makes a kernel for each radix with DEFINE_PASS. */
#ifndef GYRE_CPU_KERNELS_PASS_H
#define GYRE_CPU_KERNELS_PASS_H

#include "cpu/kernels/ahead.h"
#include "radices.h"

/* Hides a value's origin, or the compiler would give each leg an induction variable and spill
 * them all. */
#define OPAQUE(value) __asm__("" : "+r"(value))

typedef struct cursor {
    const gy_op *op;
    const gy_frame *frame;
    char *src, *dst;
    const char *table;
    int64_t inner_left, outer_left;
    const char *ahead;
} cursor;

INLINE cursor cursor_start(const gy_op *op, const gy_frame *frame) {
    return (cursor){op,
                    frame,
                    gy_at(frame, op->src),
                    gy_at(frame, op->dst),
                    (const char *)op->table + frame->index * op->pass.table_step,
                    op->pass.inner.count,
                    op->pass.outer.count,
                    gy_at(frame, op->ahead)};
}

INLINE void cursor_move(cursor *at, const gy_level *step) {
    at->src += step->src;
    at->dst += step->dst;
    at->table += step->table;
}

/* The outer steps lead from the last butterfly of an inner loop to the first of the next. */
INLINE bool cursor_advance(cursor *at) {
    at->ahead = look_ahead(at->ahead, at->op);
    if (--at->inner_left) {
        cursor_move(at, &at->op->pass.inner);
        return true;
    }
    if (!--at->outer_left) {
        return false;
    }
    at->inner_left = at->op->pass.inner.count;
    cursor_move(at, &at->op->pass.outer);
    return true;
}

/* One register serves four legs, through the processor's indexed addresses. */
typedef struct legs {
    char *first;
    char *fours[GY_MAX_RADIX / 4];
    ptrdiff_t stride, triple;
} legs;

INLINE void legs_start(legs *l, char *first, ptrdiff_t stride, ptrdiff_t wrap, int radix) {
    char *next = first + wrap;
    l->first = first;
    l->stride = stride;
    l->triple = 3 * stride;
    OPAQUE(l->triple);
    UNROLLED for (int i = 0; i < (radix + 3) / 4; i++) {
        OPAQUE(next);
        l->fours[i] = next;
        next += 4 * stride;
    }
}

INLINE char *leg_at(const legs *l, int leg) {
    if (leg == 0) {
        return l->first;
    }
    return l->fours[leg / 4] + (leg % 4 == 3 ? l->triple : leg % 4 * l->stride);
}

/* The processor's own prefetchers follow neither so many streams nor such long strides. */
INLINE void prefetch_legs(const legs *l, ptrdiff_t distance, int radix) {
    if (distance) {
        UNROLLED for (int leg = 0; leg < radix; leg++) {
            UNROLLED for (ptrdiff_t line = 0; line < ELEMENT; line += 64) {
                __builtin_prefetch(leg_at(l, leg) + distance + line, 0, 2);
            }
        }
    }
}

/* Radices for split vectors. The others that the generator knows would only spill. */
#define IS_TILE_RADIX(radix) ((radix) <= 16 || (radix) == 20 || (radix) == 25 || (radix) == 32)

/* The shortest kernels define this as restrict, and then keep their arguments in registers. In the
 * others that only adds spills. */
#ifndef OP_QUALIFIER
#define OP_QUALIFIER
#endif

#define DEFINE_KERNEL(radix, body)                                                                 \
    static __attribute__((unused)) void pass_##radix(const gy_op *OP_QUALIFIER op,                 \
                                                     const gy_frame *frame) {                      \
        cursor at = cursor_start(op, frame);                                                       \
        do {                                                                                       \
            operands p;                                                                            \
            open_operands(&p, &at, radix);                                                         \
            body;                                                                                  \
        } while (cursor_advance(&at));                                                             \
    }
#define DEFINE_PASS(radix, operations, products) DEFINE_KERNEL(radix, butterfly_##radix(&p))

/* SERVES(radix) says which kernels a file keeps. */
#define LIST_PASS(radix, operations, products) [radix] = SERVES(radix) ? pass_##radix : NULL,

#endif
