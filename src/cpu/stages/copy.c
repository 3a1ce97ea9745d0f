/* Turns a strided copy of any rank into ops. */
#include "cpu/stages/copy.h"

#include <stdlib.h>

#include "cpu/notes.h"
#include "cpu/stages/move.h"
#include "cpu/stages/swap.h"

/* A transposing copy writes runs of this many elements: the lines that it reads must stay in cache
 * until they are used up. */
enum { STRIP = 32 };

typedef struct copy {
    gy_builder *b;
    gy_action action;
    double scale;
    bool is_real;
    gy_batch run; /* the innermost dimension */
} copy;

static void emit_run(const copy *c, gy_array src, gy_array dst) {
    if (c->action == GY_COPY) {
        gy_emit_copy(c->b, (gy_view){src, c->run.src}, (gy_view){dst, c->run.dst}, c->run.count,
                     c->is_real, c->scale);
    } else { /* in one piece, since it overlaps itself */
        gy_emit_arrays(c->b, c->b->widths[0]->line->copy_reals, src, dst, 0)->line =
            (gy_line_args){.count = c->run.count,
                           .src_strides = {c->run.src},
                           .dst_strides = {c->run.dst},
                           .scale = c->scale};
    }
}

static void emit_loops(const copy *c, const gy_batch *loops, int count, gy_array src,
                       gy_array dst) {
    if (count == 0) {
        emit_run(c, src, dst);
        return;
    }
    gy_batch outer = loops[0];
    if (c->action == GY_WIDEN_ROWS) {
        src = gy_array_plus(src, (outer.count - 1) * outer.src);
        dst = gy_array_plus(dst, (outer.count - 1) * outer.dst);
        outer = (gy_batch){outer.count, -outer.src, -outer.dst};
    }
    gy_loop loop = gy_loop_open(c->b, outer.count, &src, outer.src, &dst, outer.dst);
    loop.ordered = c->action != GY_COPY;
    emit_loops(c, loops + 1, count - 1, src, dst);
    gy_loop_close(c->b, &loop);
}

/* Moves the loop along which the input is densest inwards, and cuts the run into strips. */
static void emit_strips(copy c, gy_batch *loops, int count, int densest, gy_array src,
                        gy_array dst) {
    const gy_batch run = c.run;
    const gy_batch across = loops[densest];
    const int64_t strips = run.count / STRIP;
    loops[densest] = loops[count - 1];
    loops[count - 1] = (gy_batch){strips, STRIP * run.src, STRIP * run.dst};
    loops[count] = across;
    c.run.count = STRIP;
    if (strips) {
        emit_loops(&c, loops, count + 1, src, dst);
    }
    loops[count - 1] = across;
    c.run.count = run.count % STRIP;
    if (c.run.count) {
        emit_loops(&c, loops, count, gy_array_plus(src, strips * STRIP * run.src),
                   gy_array_plus(dst, strips * STRIP * run.dst));
    }
}

/* Loops of equal strides join the element while they are contiguous, and else go outside. */
static void emit_swaps(gy_builder *b, const gy_batch *loops, int count, gy_ref at,
                       gy_swap_args square) {
    if (count == 0) {
        gy_emit_swap(b, at, square);
        return;
    }
    const gy_batch last = loops[count - 1];
    const bool is_side = last.src != last.dst;
    const bool joins = !is_side && last.dst == square.size;
    if (is_side && !square.side) {
        square = (gy_swap_args){.side = last.count,
                                .size = square.size,
                                .row_stride = last.src,
                                .column_stride = last.dst};
    }
    square.size *= joins ? last.count : 1;
    gy_array array = {at, at};
    gy_array same = array;
    const gy_loop loop =
        gy_loop_open(b, is_side || joins ? 1 : last.count, &array, last.dst, &same, last.dst);
    emit_swaps(b, loops, count - 1, array.re, square);
    gy_loop_close(b, &loop);
}

void gy_emit_copy_step(gy_builder *b, const gy_placed_step *placed, gy_batch loops[GY_MAX_DIMS],
                       int count, gy_array src, gy_array dst) {
    if (placed->action == GY_SWAP) {
        const gy_port *port = &placed->step.store;
        const gy_swap_args element = {.size = port->is_complex && !port->is_split ? b->complex_size
                                                                                  : b->real_size};
        GY_NOTE(b, "%s", "transpose in place");
        for (int part = 0; part <= port->is_split; part++) {
            emit_swaps(b, loops, count, part ? dst.im : dst.re, element);
        }
        return;
    }
    copy c = {.b = b,
              .action = placed->action,
              .scale = gy_step_scale(&placed->step),
              .is_real = !placed->step.load.is_complex,
              .run = {1, b->real_size, b->real_size}};
    /* Rows that shift must each be one contiguous move. */
    const bool shifts = placed->action != GY_COPY;
    if (count && (!shifts ||
                  (loops[count - 1].src == b->real_size && loops[count - 1].dst == b->real_size))) {
        c.run = loops[--count];
    }
    if (!c.is_real && gy_is_contiguous(b, (gy_view){src, c.run.src}) &&
        gy_is_contiguous(b, (gy_view){dst, c.run.dst})) {
        c.is_real = true;
        c.run = (gy_batch){2 * c.run.count, b->real_size, b->real_size};
    }
    int densest = -1;
    for (int i = 0; i < count && !shifts; i++) {
        const ptrdiff_t least = densest < 0 ? c.run.src : loops[densest].src;
        densest = loops[i].src && llabs(loops[i].src) < llabs(least) ? i : densest;
    }
    GY_NOTE(b, "%s", shifts ? "shift the real rows" : "copy");
    if (densest < 0) {
        emit_loops(&c, loops, count, src, dst);
    } else {
        emit_strips(c, loops, count, densest, src, dst);
    }
}
