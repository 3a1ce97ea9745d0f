/* Rows that are two passes on interleaved vectors. See kernels/rows/small.h. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/rows.h"

static const gy_row_kernel *kernel_of(const gy_builder *b, const gy_kernels *k,
                                      const gy_line *line) {
    return gy_find_row_kernel(gy_row_set(b, k)->small, line, gy_pair_count(line));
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
    const double between =
        r * m *
        (k->tuning->small_twiddle + (line->kind == GYRE_C2C ? 0 : k->tuning->small_mirror) +
         __builtin_ctz((unsigned)k->lanes));
    const double work = m * gy_interleaved_work(k, r) + r * gy_interleaved_work(k, m) + between;
    return gy_rows_cycles(choice, k->tuning->small_gain * work * 2 / k->lanes);
}

/* As a vector of real parts and one of imaginary parts, signed for the product. */
static void set_factor(gy_builder *b, const gy_kernels *k, void *table, int64_t element,
                       int64_t pair, gy_complex w) {
    const int64_t at = element * k->lanes + pair;
    gy_set_complex(b->tables, table, at, (gy_complex){w.re, w.re});
    gy_set_complex(b->tables, table, at + k->lanes / 2, (gy_complex){-w.im, w.im});
}

static const void *small_twiddles(gy_builder *b, const gy_kernels *k, const gy_line *line, int r) {
    static char kind;
    const gy_key key = {.kind = &kind,
                        .object = k,
                        .numbers = {line->n, line->sign, line->kind},
                        .scale = line->scale};
    void *table = NULL;
    if (!gy_new_table(b->tables, key, 2 * line->n * b->complex_size, &table)) {
        return table;
    }
    const int pairs = k->lanes / 2;
    const int64_t n = gy_pair_count(line);
    const gy_roots *roots = gy_roots_of(b->tables, line->n);
    gy_mirror_step mirror = gy_mirror_step_of(b, line);
    for (int64_t j = 0; j < n / r; j++) {
        for (int64_t leg = 0; leg < r; leg++) {
            set_factor(b, k, table, j / pairs * r + leg, j % pairs,
                       gy_scaled(gy_root(roots, line->n / n * j * leg, line->sign), mirror.scale));
        }
    }
    for (int64_t j = n; j < line->n; j++) {
        set_factor(b, k, table, j / pairs, j % pairs, gy_next_mirror_factor(&mirror));
    }
    return table;
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const gy_row_kernel *kernel = kernel_of(b, k, line);
    GY_NOTE(b, "one kernel in %d lanes: radix %d, radix %d", k->lanes, kernel->radices[0],
            kernel->radices[1]);
    gy_emit_rows(b, choice, line,
                 (gy_rows_args){.kernel = kernel->run,
                                .table = small_twiddles(b, k, line, kernel->radices[0])},
                 0);
}

const gy_scheme gy_small_scheme = {
    .name = "small", .offer = offer, .cycles = cycles, .emit = emit, .settles = true};
