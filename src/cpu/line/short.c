/* Complex transforms that are a single butterfly, run straight from the input to the output. */
#include <math.h>

#include "cpu/cost.h"
#include "cpu/line/line.h"
#include "cpu/tile/passes.h"

enum { BUTTERFLIES_PER_OP = 1024 }; /* longer runs become a loop, which threads can share */

static const gy_kernels *baseline(const gy_builder *b) {
    return b->widths[b->width_count - 1];
}

static double single_cycles(const gy_builder *b, int radix) {
    return gy_packed_cycles(baseline(b), radix) + 2.0 * radix;
}

double gy_short_cycles(const gy_builder *b, const gy_choice *choice, const gy_line *line,
                       gy_batch batch) {
    const gy_kernels *k = choice->kernels;
    const bool direct = choice->scheme == GY_DIRECT;
    if (line->kind != GYRE_C2C || line->n > GY_MAX_RADIX || line->in_length < line->n ||
        !(direct ? *k->direct : *k->single)[line->n]) {
        return INFINITY;
    }
    const int radix = (int)line->n;
    const int pairs = k->lanes / 2;
    if (!direct) {
        return (double)batch.count * single_cycles(b, radix) + GY_OP_CYCLES;
    }
    const bool adjacent = batch.src == b->complex_size && batch.dst == b->complex_size;
    if (!gy_is_interleaved(b, line->src.at) || !gy_is_interleaved(b, line->dst.at) ||
        (pairs > 1 && !adjacent) || batch.count < pairs) {
        return INFINITY;
    }
    const int64_t vectors = batch.count / pairs;
    return (double)vectors * (gy_packed_cycles(k, radix) + gy_vector_cycles(k, 1.5 * radix)) +
           (double)(batch.count % pairs) * single_cycles(b, radix) + GY_OP_CYCLES;
}

static void emit_butterflies(gy_builder *b, gy_kernel kernel, gy_line line, gy_batch each,
                             int64_t rounds) {
    if (rounds == 0 || each.count == 0) {
        return;
    }
    const gy_loop loop = gy_loop_open(b, rounds, &line.src.at, each.count * each.src, &line.dst.at,
                                      each.count * each.dst);
    gy_op *op = gy_emit_arrays(b, kernel, line.src.at, line.dst.at,
                               (double)each.count * single_cycles(b, (int)line.n));
    gy_set_loops(op, (gy_level){each.count, each.src, each.dst, 0}, (gy_level){.count = 1});
    op->pass.src_leg = -line.sign * line.src.stride;
    op->pass.wrap = line.sign < 0 ? 0 : line.n * line.src.stride;
    op->pass.dst_leg = line.dst.stride;
    op->pass.scale = line.scale;
    gy_loop_close(b, &loop);
}

static void skip(gy_line *line, gy_batch batch, int64_t count) {
    line->src.at = gy_array_plus(line->src.at, count * batch.src);
    line->dst.at = gy_array_plus(line->dst.at, count * batch.dst);
}

void gy_emit_short(gy_builder *b, const gy_choice *choice, const gy_line *line, gy_batch batch) {
    const bool direct = choice->scheme == GY_DIRECT;
    const int width = direct ? choice->kernels->lanes / 2 : 1;
    const gy_kernel single = (*baseline(b)->single)[line->n];
    const gy_kernel kernel = direct ? (*choice->kernels->direct)[line->n] : single;
    const int64_t count = batch.count / width;
    const int64_t rounds = count / BUTTERFLIES_PER_OP;
    gy_batch each = {BUTTERFLIES_PER_OP, width * batch.src, width * batch.dst};
    gy_line rest = *line;
    gy_add_note(b, "one butterfly of radix %d, %d at a time", (int)line->n, width);
    emit_butterflies(b, kernel, rest, each, rounds);
    skip(&rest, each, rounds * each.count);
    each.count = count % BUTTERFLIES_PER_OP;
    emit_butterflies(b, kernel, rest, each, 1);
    skip(&rest, each, each.count);
    batch.count %= width;
    emit_butterflies(b, single, rest, batch, 1);
}
