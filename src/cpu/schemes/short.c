/* Runs a short kernel over a batch. */
#include "cpu/schemes/short.h"

#include <math.h>
#include <stdlib.h>

#include "cpu/cost.h"
#include "cpu/tile/passes.h"

enum {
    BYTES_PER_OP = 16 << 10, /* longer runs become a loop, which threads can divide */
    PREFETCH_BYTES = 2 << 10
};

gy_short_kernel gy_single_kernel(const gy_builder *b, const gy_line *line) {
    const gy_kernels *k = b->widths[b->width_count - 1];
    if (line->n > GY_MAX_RADIX || !(*k->single[line->kind])[line->n]) {
        return (gy_short_kernel){0};
    }
    const int radix = (int)line->n;
    const double moves =
        line->kind == GYRE_C2C ? k->tuning->single_complex : k->tuning->single_real;
    return (gy_short_kernel){.kernel = (*k->single[line->kind])[radix],
                             .width = 1,
                             .cycles = gy_interleaved_cycles(k, radix) + moves * radix};
}

double gy_short_cycles(const gy_builder *b, gy_short_kernel usual, gy_short_kernel rest,
                       gy_batch batch) {
    if (!usual.kernel) {
        return INFINITY;
    }
    const int64_t iterations = batch.count / usual.width;
    const int64_t left = batch.count % usual.width;
    return (double)iterations * usual.cycles + (double)left * rest.cycles +
           b->widths[0]->tuning->op_cycles * (left ? 3 : 1.5);
}

/* `rounds` ops of `iterations` each. Moves the line past them. */
static void emit_ops(gy_builder *b, const gy_short_kernel *r, gy_line *rest, gy_batch batch,
                     int64_t iterations, int64_t rounds) {
    const int64_t lines = iterations * r->width;
    gy_line line = *rest;
    if (lines * rounds == 0) {
        return;
    }
    const gy_loop loop =
        gy_loop_open(b, rounds, &line.src.at, lines * batch.src, &line.dst.at, lines * batch.dst);
    gy_op *op =
        gy_emit_arrays(b, r->kernel, line.src.at, line.dst.at, (double)iterations * r->cycles);
    gy_set_loops(op, (gy_level){iterations, r->width * batch.src, r->width * batch.dst, 0},
                 (gy_level){.count = 1});
    op->table = r->table;
    op->pass.src_leg = line.kind == GYRE_C2C ? -line.sign * line.src.stride : line.src.stride;
    op->pass.wrap = line.sign < 0 ? 0 : line.n * line.src.stride;
    op->pass.is_inverse = line.sign > 0;
    op->pass.dst_leg = line.dst.stride;
    op->pass.scale = line.scale;
    if (line.is_cold && batch.src == batch.dst && batch.src != 0) {
        op->pass.prefetch = (PREFETCH_BYTES / llabs(batch.src) + 1) * batch.src;
    }
    gy_loop_close(b, &loop);
    rest->src.at = gy_array_plus(rest->src.at, rounds * lines * batch.src);
    rest->dst.at = gy_array_plus(rest->dst.at, rounds * lines * batch.dst);
}

void gy_emit_short(gy_builder *b, gy_short_kernel usual, gy_short_kernel rest, const gy_line *line,
                   gy_batch batch) {
    const int64_t iterations = batch.count / usual.width;
    const int64_t fitting = BYTES_PER_OP / (line->n * usual.width * b->complex_size);
    const int64_t per_op = fitting ? fitting : 1;
    gy_line left = *line;
    emit_ops(b, &usual, &left, batch, per_op, iterations / per_op);
    emit_ops(b, &usual, &left, batch, iterations % per_op, 1);
    emit_ops(b, &rest, &left, batch, batch.count % usual.width, 1);
}
