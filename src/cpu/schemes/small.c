/* Complex rows that are two passes on interleaved vectors. See kernels/rows/small.h. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/rows.h"

static const gy_row_kernel *kernel_of(const gy_builder *b, const gy_kernels *k,
                                      const gy_line *line) {
    return gy_find_row_kernel(gy_row_set(b, k)->small, line, line->n);
}

static void offer(gy_search *s) {
    for (int i = 0; i < s->b->width_count && gy_has_rows(s->b, s->line); i++) {
        if (kernel_of(s->b, s->b->widths[i], s->line)) {
            gy_consider_batches(s, GY_ROWS_NUMBER, s->b->widths[i], 0);
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const gy_row_kernel *kernel = kernel_of(b, k, line);
    const int r = kernel->radices[0];
    const int m = kernel->radices[1];
    const double between = r * m * (k->tuning->small_twiddle + __builtin_ctz((unsigned)k->lanes));
    const double work = m * gy_interleaved_work(k, r) + r * gy_interleaved_work(k, m) + between;
    return gy_rows_cycles(choice, k->tuning->small_gain * work * 2 / k->lanes);
}

static const void *small_twiddles(gy_builder *b, const gy_kernels *k, const gy_line *line, int r) {
    static char kind;
    void *table = NULL;
    if (gy_new_table(
            b->tables,
            (gy_key){
                .kind = &kind, .object = k, .numbers = {line->n, line->sign}, .scale = line->scale},
            2 * line->n * b->complex_size, &table)) {
        const int pairs = k->lanes / 2;
        const gy_roots *roots = gy_roots_of(b->tables, line->n);
        for (int64_t j = 0; j < line->n / r; j++) {
            for (int64_t leg = 0; leg < r; leg++) {
                const gy_complex w = gy_scaled(gy_root(roots, j * leg, line->sign), line->scale);
                const int64_t at = (j / pairs * r + leg) * k->lanes + j % pairs;
                gy_set_complex(b->tables, table, at, (gy_complex){w.re, w.re});
                gy_set_complex(b->tables, table, at + pairs, (gy_complex){-w.im, w.im});
            }
        }
    }
    return table;
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const gy_row_kernel *kernel = kernel_of(b, k, line);
    gy_add_note(b, "one kernel in %d lanes: radix %d, radix %d", k->lanes, kernel->radices[0],
                kernel->radices[1]);
    gy_emit_rows(b, choice, line,
                 (gy_rows_args){.kernel = kernel->run,
                                .table = small_twiddles(b, k, line, kernel->radices[0])},
                 0);
}

const gy_scheme gy_small_scheme = {
    .name = "small", .offer = offer, .cycles = cycles, .emit = emit, .settles = true};
