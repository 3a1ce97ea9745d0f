/* Lines that are not rows, as rows in scratch: a few are copied in, transformed by the best scheme
 * for rows, and copied out. A side that has rows already is used as it is. Interleaved channels go
 * together, and are taken apart by shuffles. */
#include <math.h>

#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/rows.h"
#include "cpu/stages/move.h"
#include "math/factor.h"
#include "plan/algorithm.h"

/* A group's rows stay in the first cache, beside the rooms of their transform. */
enum { GROUP_BYTES = GY_L1_BYTES / 8 };

typedef struct side {
    gy_view view;
    ptrdiff_t step; /* between lines */
    int64_t count;
    bool is_complex, is_buffered;
    const gy_kernels *shuffler; /* if it is channels */
} side;

typedef struct buffering {
    side sides[2];
    int64_t group;
    ptrdiff_t pitch;
} buffering;

static side side_of(const gy_builder *b, const gy_line *line, gy_batch batch, gy_side which) {
    const bool is_input = which == GY_INPUT;
    const ptrdiff_t size = gy_element_size(b, line, which);
    side s = {.view = is_input ? line->src : line->dst,
              .step = is_input ? batch.src : batch.dst,
              .count = is_input ? line->in_length : gy_output_count(line),
              .is_complex = size == b->complex_size};
    s.is_buffered = !gy_is_row(b, line, which) || (is_input && s.count < gy_input_count(line));
    const bool is_channels = batch.count > 1 && batch.count <= GY_MAX_CHANNELS && s.step == size &&
                             s.view.stride == batch.count * size &&
                             (!s.is_complex || gy_is_interleaved(b, s.view.at));
    for (int i = b->width_count - 1; i >= 0 && is_channels; i--) {
        s.shuffler = s.count * size >= b->widths[i]->vector_bytes ? b->widths[i] : s.shuffler;
    }
    return s;
}

static buffering buffering_of(const gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_batch batch = choice->taken;
    const ptrdiff_t bytes = (line->kind == GYRE_C2C ? line->n : line->n / 2 + 1) * b->complex_size;
    buffering g = {.sides = {side_of(b, line, batch, GY_INPUT), side_of(b, line, batch, GY_OUTPUT)},
                   /* An odd number of cache lines keeps the rows out of each other's sets. */
                   .pitch = ((bytes + GY_CACHE_LINE - 1) / GY_CACHE_LINE | 1) * GY_CACHE_LINE};
    const int64_t fitting = g.pitch < GROUP_BYTES ? GROUP_BYTES / g.pitch : 1;
    g.group =
        g.sides[0].shuffler || g.sides[1].shuffler || batch.count < fitting ? batch.count : fitting;
    return g;
}

/* Changes the line and the batch to what is transformed. */
static void use_rows(const gy_builder *b, const buffering *g, gy_ref rows, gy_line *line,
                     gy_batch *batch) {
    const bool loads = g->sides[GY_INPUT].is_buffered;
    const bool stores = g->sides[GY_OUTPUT].is_buffered;
    if (loads) {
        line->src = (gy_view){gy_interleaved(b, rows), gy_element_size(b, line, GY_INPUT)};
        line->in_length = gy_input_count(line);
        line->disposable = true;
        batch->src = g->pitch;
    }
    if (stores) {
        line->dst = (gy_view){gy_interleaved(b, rows), gy_element_size(b, line, GY_OUTPUT)};
        batch->dst = g->pitch;
    }
    line->aliased = loads && stores;
    line->has_room = false;
    line->is_cold = batch->count * g->pitch > GY_L2_BYTES;
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    if (gy_may_buffer(s->b, line) && !gy_has_rows(s->b, line)) {
        gy_consider_batches(s, GY_BUFFERED_NUMBER, s->b->widths[0], 0);
    }
}

static double side_cycles(const gy_builder *b, const side *s, int64_t lines) {
    if (!s->shuffler) {
        return s->is_buffered
                   ? (double)lines * (gy_copy_cycles(b, s->view, s->count, !s->is_complex) +
                                      b->widths[0]->tuning->op_cycles)
                   : 0;
    }
    const gy_kernels *k = s->shuffler;
    const double bytes = (double)(s->count * s->view.stride);
    const int64_t odd = lines / (lines & -lines);
    const double work = k->tuning->channel * (2 + __builtin_ctzll((unsigned long long)lines) +
                                              (double)(odd > 1 ? odd : 0));
    return gy_work_cycles(k, work * bytes / k->vector_bytes) +
           gy_memory_cycles(k, bytes, 2 * bytes) + k->tuning->op_cycles;
}

/* Channels that fill whole vectors are a tile as they lie, so shuffling them into rows only adds
 * work. */
static bool fills_tiles(const gy_builder *b, const gy_line *line, const buffering *g) {
    const gy_kernels *k = b->widths[0];
    return (g->sides[0].shuffler || g->sides[1].shuffler) && g->group % k->lanes == 0 &&
           line->n * gy_element_bytes(k) <= GY_L2_BYTES &&
           gy_largest_prime_factor(line->n) <= GY_LARGEST_BUTTERFLY_PRIME;
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const buffering g = buffering_of(b, choice, line);
    if (!b->hints && fills_tiles(b, line, &g)) {
        return INFINITY;
    }
    gy_line inner = *line;
    gy_batch batch = {g.group, choice->taken.src, choice->taken.dst};
    use_rows(b, &g, (gy_ref){0, GY_SCRATCH}, &inner, &batch);
    const double group =
        gy_estimate(b, &inner, batch).cycles + side_cycles(b, &g.sides[0], g.group) +
        side_cycles(b, &g.sides[1], g.group) + choice->kernels->tuning->group_cycles;
    return group * (double)choice->taken.count / (double)g.group;
}

static void emit_side(gy_builder *b, const side *s, gy_side which, gy_view rows, ptrdiff_t pitch,
                      int64_t lines, int64_t padded) {
    const bool is_input = which == GY_INPUT;
    gy_view views[2] = {is_input ? s->view : rows, is_input ? rows : s->view};
    if (s->shuffler) {
        const gy_channel_kernels *k = s->shuffler->channels;
        gy_emit_arrays(b, (is_input ? k->separate : k->interleave)[s->is_complex][lines],
                       views[0].at, views[1].at, side_cycles(b, s, lines))
            ->line =
            (gy_line_args){.count = s->count, .src_strides = {pitch}, .dst_strides = {pitch}};
    }
    if (s->is_buffered && (!s->shuffler || s->count < padded)) {
        const gy_loop loop = gy_loop_open(b, lines, &views[0].at, is_input ? s->step : pitch,
                                          &views[1].at, is_input ? pitch : s->step);
        if (!s->shuffler) {
            gy_emit_copy(b, views[0], views[1], s->count, !s->is_complex, 1);
        }
        gy_emit_zeros(b, views[1], s->count, padded);
        gy_loop_close(b, &loop);
    }
}

static void emit_group(gy_builder *b, buffering g, gy_line line, gy_batch batch) {
    const gy_ref rows = gy_scratch(b, batch.count * g.pitch);
    g.sides[GY_INPUT].view = line.src;
    g.sides[GY_OUTPUT].view = line.dst;
    use_rows(b, &g, rows, &line, &batch);
    emit_side(b, &g.sides[GY_INPUT], GY_INPUT, line.src, g.pitch, batch.count, line.in_length);
    gy_emit_batch(b, &line, batch);
    emit_side(b, &g.sides[GY_OUTPUT], GY_OUTPUT, line.dst, g.pitch, batch.count, 0);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const buffering g = buffering_of(b, choice, line);
    gy_batch batch = choice->taken;
    const int64_t rest = batch.count % g.group;
    gy_line each = *line;
    GY_NOTE(b, "%d at a time as rows%s", (int)g.group,
            g.sides[0].shuffler || g.sides[1].shuffler ? ", by shuffles" : "");
    gy_loop loop = gy_loop_open(b, batch.count / g.group + (rest > 0), &each.src.at,
                                g.group * batch.src, &each.dst.at, g.group * batch.dst);
    batch.count = g.group;
    emit_group(b, g, each, batch);
    if (rest) {
        gy_loop_begin_last(b, &loop);
        batch.count = rest;
        emit_group(b, g, each, batch);
    }
    gy_loop_close(b, &loop);
}

const gy_scheme gy_buffered_scheme = {
    .name = "buffered", .offer = offer, .cycles = cycles, .emit = emit};
