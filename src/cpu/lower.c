/* Turns a problem's steps into ops. Neighbouring steps share their outer loops, so that a plane is
 * finished while it is in cache, and GY_WORK_ARRAY holds one transform rather than the batch. */
#include "cpu/lower.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "cpu/notes.h"
#include "cpu/schemes/choose.h"
#include "cpu/stages/copy.h"

/* Small transforms go together up to this size: more would fill the lanes no better. */
enum { PIECE_BYTES = GY_L1_BYTES / 2 };

typedef struct lowering {
    gy_builder *b;

    int dim_count, loop_count;
    gy_array arrays[GY_ROLES];
    bool has_work;
    bool is_cold; /* the next step's arrays are not in the second cache */
} lowering;

static void lower_step(const lowering *l, const gy_placed_step *placed) {
    static const char *const KINDS[] = {"c2c", "r2c", "c2r"};
    gy_builder *b = l->b;
    const gy_step *step = &placed->step;
    const gy_loops loops = gy_step_loops(placed, l->dim_count);
    gy_batch batches[GY_MAX_DIMS];
    int64_t lines = 1;
    for (int i = 0; i < loops.rank; i++) {
        const gyre_dim *dim = &loops.dims[i];
        batches[i] = (gy_batch){dim->n, dim->in_stride * step->load.real_bytes,
                                dim->out_stride * step->store.real_bytes};
        lines *= dim->n;
    }
    if (placed->action != GY_TRANSFORM) {
        gy_emit_copy_step(b, placed, batches, loops.rank, l->arrays[placed->src],
                          l->arrays[placed->dst]);
        return;
    }
    const gyre_dim axis = placed->dims[placed->axis];
    gy_line line = {.kind = step->whole.kind,
                    .n = axis.n,
                    .in_length = step->load.length,
                    .out_length = step->store.length,
                    .sign = step->whole.sign,
                    .scale = gy_step_scale(step),
                    .mapped = step->name ? step : NULL,
                    .algorithm = placed->algorithm,
                    .src = {l->arrays[placed->src], axis.in_stride * step->load.real_bytes},
                    .dst = {l->arrays[placed->dst], axis.out_stride * step->store.real_bytes},
                    .aliased = placed->aliased,
                    .disposable = placed->disposable,
                    .is_cold = l->is_cold};
    /* Lines that go backwards on both sides are taken from the other end, as vectors need them. */
    for (gy_batch *batch = batches; batch < batches + loops.rank; batch++) {
        if (batch->src < 0 && batch->dst < 0) {
            line.src.at = gy_array_plus(line.src.at, (batch->count - 1) * batch->src);
            line.dst.at = gy_array_plus(line.dst.at, (batch->count - 1) * batch->dst);
            *batch = (gy_batch){batch->count, -batch->src, -batch->dst};
        }
    }
    const gy_choice choice = gy_choose(b, &line, batches, loops.rank);
    GY_NOTE(b, "%" PRId64 " x %s of length %" PRId64 ", %s", lines,
            step->name ? step->name : KINDS[line.kind], axis.n, choice.scheme->name);
    gy_emit_choice(b, &choice, line, batches, loops.rank);
}

static int64_t step_bytes(const lowering *l, const gy_placed_step *step) {
    int64_t bytes = step->step.whole.kind == GYRE_C2C ? l->b->complex_size : l->b->real_size;
    for (int d = 0; d < l->dim_count; d++) {
        bytes *= step->dims[d].n;
    }
    return bytes;
}

static bool overflows_cache(const lowering *l, const gy_placed_step *step) {
    return step_bytes(l, step) * (step->aliased ? 1 : 2) > GY_L2_BYTES;
}

/* How many steps, from the first on, can run inside one loop over a dimension. */
static int steps_inside(const gy_placed_step *steps, int count, int dim) {
    int inside = 0;
    for (; inside < count; inside++) {
        const gy_placed_step *step = &steps[inside];
        if (step->action != GY_TRANSFORM || step->axis == dim ||
            llabs(step->dims[step->axis].out_stride) > llabs(step->dims[dim].out_stride)) {
            break;
        }
    }
    return inside;
}

static int outermost_dim(const lowering *l, const gy_placed_step *step) {
    int outermost = -1;
    for (int d = 0; d < l->dim_count; d++) {
        if (step->dims[d].n > 1 && d != step->axis &&
            (outermost < 0 ||
             llabs(step->dims[d].out_stride) > llabs(step->dims[outermost].out_stride))) {
            outermost = d;
        }
    }
    return outermost;
}

static void lower_steps(lowering l, const gy_placed_step *steps, int count);

/* Runs the steps on `rounds` pieces of a dimension, each `size` long, from index `first` on. */
static void lower_pieces(lowering l, const gy_placed_step *steps, int count, int dim, int64_t first,
                         int64_t size, int64_t rounds) {
    gy_builder *b = l.b;
    const gy_placed_step *last = &steps[count - 1];
    const ptrdiff_t src_step = steps->dims[dim].in_stride * steps->step.load.real_bytes;
    const ptrdiff_t dst_step = last->dims[dim].out_stride * last->step.store.real_bytes;
    gy_array src = gy_array_plus(l.arrays[steps->src], first * src_step);
    gy_array dst = gy_array_plus(l.arrays[last->dst], first * dst_step);
    gy_placed_step *pieces = gy_temporary(b->tables, (size_t)count * sizeof *pieces);
    for (int i = 0; i < count; i++) {
        pieces[i] = steps[i];
        pieces[i].dims[dim].n = size;
    }
    GY_NOTE(b, "%" PRId64 " %s of:", rounds, rounds == 1 ? "round" : "rounds");
    const gy_loop loop = gy_loop_open(b, rounds, &src, size * src_step, &dst, size * dst_step);
    l.arrays[steps->src] = src;
    l.arrays[last->dst] = dst;
    b->note_depth++;
    lower_steps(l, pieces, count);
    b->note_depth--;
    gy_loop_close(b, &loop);
}

static void lower_in_pieces(const lowering *l, const gy_placed_step *steps, int count, int dim) {
    const int64_t n = steps->dims[dim].n;
    const int64_t fitting = PIECE_BYTES / (step_bytes(l, &steps[count - 1]) / n);
    const int64_t size = fitting ? fitting : 1;
    lower_pieces(*l, steps, count, dim, 0, size, n / size);
    if (n % size) {
        lower_pieces(*l, steps, count, dim, n - n % size, n % size, 1);
    }
}

/* Reserves GY_WORK_ARRAY, unless it would hold much of a batch: then returns a loop to divide
 * first. */
static int reserve_work(lowering *l, const gy_placed_step *steps, int count) {
    const int64_t reals = gy_steps_work(steps, count, l->dim_count);
    const bool large = step_bytes(l, &steps[count - 1]) > PIECE_BYTES;
    for (int d = 0; d < l->loop_count && reals && large && steps->action == GY_TRANSFORM; d++) {
        /* Channels, which are neighbours there, stay together. */
        if (steps->dims[d].n > 1 && steps->dims[d].out_stride > 2) {
            return d;
        }
    }
    l->arrays[GY_WORK_ARRAY] = gy_interleaved(l->b, gy_scratch(l->b, reals * l->b->real_size));
    l->has_work = true;
    return -1;
}

static void lower_steps(lowering l, const gy_placed_step *steps, int count) {
    const ptrdiff_t scratch = l.b->scratch;
    const int batch = l.has_work ? -1 : reserve_work(&l, steps, count);
    if (batch >= 0) {
        lower_in_pieces(&l, steps, count, batch);
        return;
    }
    for (int i = 0, done = 0; i < count; i += done) {
        const gy_placed_step *step = &steps[i];
        const int dim = outermost_dim(&l, step);
        done = dim < 0 ? 0 : steps_inside(step, count - i, dim);
        if (done > 1 && step_bytes(&l, &step[done - 1]) > PIECE_BYTES) {
            lower_in_pieces(&l, step, done, dim);
        } else {
            done = 1;
            lower_step(&l, step);
        }
        l.is_cold = overflows_cache(&l, step);
    }
    l.b->scratch = scratch;
}

static gy_array caller_array(const gy_port *port, gy_slot re, gy_slot im) {
    return (gy_array){{0, re}, port->is_split ? (gy_ref){0, im} : (gy_ref){port->real_bytes, re}};
}

void gy_lower(gy_builder *b, const gy_steps *steps, bool is_cold) {
    const gy_placed_step *last = &steps->list[steps->count - 1];
    lowering l = {
        .b = b,
        .dim_count = steps->dim_count,
        .loop_count = steps->loop_count,
        .arrays = {[GY_IN_ARRAY] = caller_array(&steps->list->step.load, GY_SRC, GY_SRC_IMAG),
                   [GY_OUT_ARRAY] = caller_array(&last->step.store, GY_DST, GY_DST_IMAG)}};
    /* Tiles beyond the second cache must be small beside one transform. */
    double bytes = (double)b->complex_size;
    for (int i = 0; i < steps->count; i++) {
        bytes *= (double)steps->list[i].step.whole.n;
    }
    b->tile_budget = (int64_t)fmin(fmax(bytes / 8, GY_L2_BYTES), 8 * GY_L2_BYTES);
    l.is_cold = is_cold || overflows_cache(&l, steps->list);
    lower_steps(l, steps->list, steps->count);
}
