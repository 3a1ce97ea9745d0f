/* Rows that are one butterfly. See kernels/rows/tiny.h and tiny_real.h. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/rows.h"

static const gy_row_kernel *kernel_of(const gy_builder *b, const gy_kernels *k,
                                      const gy_line *line) {
    return gy_find_row_kernel(gy_row_set(b, k)->tiny, line, line->n);
}

static void offer(gy_search *s) {
    for (int i = 0; i < s->b->width_count && gy_has_rows(s->b, s->line); i++) {
        if (kernel_of(s->b, s->b->widths[i], s->line)) {
            gy_consider_batches(s, GY_TINY_NUMBER, s->b->widths[i], 0);
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const double factor = line->kind == GYRE_C2C ? k->tuning->tiny_complex : k->tuning->tiny_real;
    /* Moving one number at a time keeps fewer cache lines in flight than whole vectors do. */
    const bool leaves_cache = 2 * choice->lines * (double)(line->n * b->complex_size) > GY_L1_BYTES;
    return gy_rows_cycles(choice,
                          factor * gy_interleaved_work(k, (int)line->n) +
                              (leaves_cache ? k->tuning->adjacent_leg * (double)line->n : 0));
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    void *scales = gy_keep(b->tables, (size_t)k->vector_bytes);
    for (int lane = 0; lane < k->lanes; lane++) {
        gy_set_real(b->tables, scales, lane, line->scale);
    }
    GY_NOTE(b, "one butterfly of radix %d", (int)line->n);
    gy_emit_rows(b, choice, line,
                 (gy_rows_args){.kernel = kernel_of(b, k, line)->run, .table = scales}, 0);
}

const gy_scheme gy_tiny_scheme = {
    .name = "tiny", .offer = offer, .cycles = cycles, .emit = emit, .settles = true};
