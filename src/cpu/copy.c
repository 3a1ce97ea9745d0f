/* Turns a strided copy of any rank into ops. */
#include <stdlib.h>

#include "cpu/line/line.h"
#include "cpu/lower.h"

/* A transposing copy writes runs of this many elements: the lines that it reads must stay in cache
 * until they are used up. */
enum { STRIP = 32 };

typedef struct copy {
    gy_builder *b;
    const gy_step *step;
    bool is_real;
    gy_batch run; /* the innermost dimension */
} copy;

static void emit_run(const copy *c, gy_array src, gy_array dst) {
    const gy_line_kernels *kernels = c->b->widths[0]->line;
    const gy_kernel kernel = c->is_real ? kernels->copy_real : kernels->copy_complex;
    const gy_line_args args = {.count = c->run.count,
                               .src_stride = c->run.src,
                               .dst_stride = c->run.dst,
                               .scale = c->step->scale};
    if (c->step->action == GY_COPY) {
        gy_emit_elementwise(c->b, kernel, (gy_view){src, c->run.src}, (gy_view){dst, c->run.dst},
                            NULL, args);
    } else {
        gy_emit_arrays(c->b, kernel, src, dst, 0)->line = args;
    }
}

static void emit_loops(const copy *c, const gy_batch *loops, int count, gy_array src,
                       gy_array dst) {
    if (count == 0) {
        emit_run(c, src, dst);
        return;
    }
    gy_batch outer = loops[0];
    if (c->step->action == GY_SPREAD_ROWS) {
        src = gy_array_plus(src, (outer.count - 1) * outer.src);
        dst = gy_array_plus(dst, (outer.count - 1) * outer.dst);
        outer = (gy_batch){outer.count, -outer.src, -outer.dst};
    }
    gy_loop loop = gy_loop_open(c->b, outer.count, &src, outer.src, &dst, outer.dst);
    loop.ordered = c->step->action != GY_COPY;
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

void gy_lower_copy(gy_builder *b, const gy_step *step, int dim_count, gy_array src, gy_array dst) {
    gyre_dim dims[GY_MAX_DIMS];
    gy_batch loops[GY_MAX_DIMS] = {{0}};
    int count = gy_step_loops(step, dim_count, dims);
    for (int i = 0; i < count; i++) {
        loops[i] = (gy_batch){dims[i].n, dims[i].in_stride * b->real_size,
                              dims[i].out_stride * b->real_size};
    }
    copy c = {b, step, step->kind == GYRE_R2R, {1, b->real_size, b->real_size}};
    /* Rows that shift must each be one contiguous move. */
    const bool shifts = step->action != GY_COPY;
    if (count && (!shifts || (dims[count - 1].in_stride == 1 && dims[count - 1].out_stride == 1))) {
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
    gy_add_note(b, shifts ? "shift the real rows" : "copy");
    if (densest < 0) {
        emit_loops(&c, loops, count, src, dst);
    } else {
        emit_strips(c, loops, count, densest, src, dst);
    }
}
