/* Runs a row kernel over a batch. */
#include "cpu/schemes/rows.h"

#include <stdlib.h>

#include "cpu/cost.h"
#include "cpu/loop.h"
#include "plan/real.h"

enum {
    BYTES_PER_OP = 16 << 10, /* longer runs become a loop, which threads can divide */
    PREFETCH_BYTES = 2 << 10
};

bool gy_has_rows(const gy_builder *b, const gy_line *line) {
    return line->in_length == gy_input_count(line) && gy_is_row(b, line, GY_INPUT) &&
           gy_is_row(b, line, GY_OUTPUT);
}

const gy_row_kernels *gy_row_set(const gy_builder *b, const gy_kernels *k) {
    const gy_kernels *wider = b->widths[b->width_count > 1 ? b->width_count - 2 : 0];
    return k == b->widths[b->width_count - 1] && wider->narrow_rows ? wider->narrow_rows : k->rows;
}

const gy_row_kernel *gy_find_row_kernel(const gy_row_kernel *const lists[GY_ROW_FORMS],
                                        const gy_line *line, int64_t n) {
    const bool is_inverse = line->sign > 0;
    if (line->mapped || !gy_allows(line, GYRE_ALGORITHM_BUTTERFLIES) ||
        (line->kind != GYRE_C2C && is_inverse != (line->kind == GYRE_C2R))) {
        return NULL;
    }
    const gy_row_kernel *kernel =
        lists[(line->kind == GYRE_C2C ? GY_FORWARD_ROWS : GY_R2C_ROWS) + is_inverse];
    while (kernel && kernel->n && kernel->n < n) {
        kernel++;
    }
    return kernel && kernel->n == n && kernel->run ? kernel : NULL;
}

gy_mirror_step gy_mirror_step_of(gy_builder *b, const gy_line *line) {
    if (line->kind == GYRE_C2C) {
        return (gy_mirror_step){.scale = line->scale};
    }
    const gy_step step =
        gy_halving.apply(b->tables, gy_transform_of(line->kind, line->n, line->sign), 0);
    const gy_port *port = line->kind == GYRE_R2C ? &step.store : &step.load;
    return (gy_mirror_step){.scale = line->scale * gy_step_scale(&step),
                            .at = gy_first_factor(b->tables, &port->segments->factors, false)};
}

double gy_rows_cycles(const gy_choice *choice, double work) {
    const gy_kernels *k = choice->kernels;
    return (double)choice->taken.count * gy_work_cycles(k, work + k->tuning->next_row) +
           k->tuning->op_cycles / 2;
}

static void emit_ops(gy_builder *b, const gy_line *line, gy_rows_args args, int64_t first,
                     int64_t ops, ptrdiff_t room, double cycles) {
    if (args.count * ops == 0) {
        return;
    }
    gy_array src = gy_array_plus(line->src.at, first * args.src_step);
    gy_array dst = gy_array_plus(line->dst.at, first * args.dst_step);
    const gy_loop loop =
        gy_loop_open(b, ops, &src, args.count * args.src_step, &dst, args.count * args.dst_step);
    dst.im = room ? gy_scratch(b, room) : dst.re;
    gy_emit_arrays(b, gy_run_rows, src, dst, cycles * (double)args.count)->rows = args;
    b->scratch = room ? dst.im.offset : b->scratch;
    gy_loop_close(b, &loop);
}

void gy_emit_rows(gy_builder *b, const gy_choice *choice, const gy_line *line, gy_rows_args args,
                  ptrdiff_t room) {
    const gy_batch batch = choice->taken;
    const double cycles = choice->cycles / choice->lines;
    args.src_step = batch.src;
    args.dst_step = batch.dst;
    if (line->is_cold && batch.src) {
        const int64_t rows = (PREFETCH_BYTES + llabs(batch.src) - 1) / llabs(batch.src);
        args.src_ahead = rows * batch.src;
        args.dst_ahead = rows * batch.dst;
    }
    const int64_t fitting = BYTES_PER_OP / (line->n * b->complex_size);
    args.count = b->threads == 1 ? batch.count : fitting ? fitting : 1;
    const int64_t rest = batch.count % args.count;
    emit_ops(b, line, args, 0, batch.count / args.count, room, cycles);
    args.count = rest;
    emit_ops(b, line, args, batch.count - rest, 1, room, cycles);
}
