/* Rows that are two passes in one kernel. See kernels/small.h. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/short.h"

#define SHAPE(r, m) {r, m},
static const struct { int radix, columns; } SMALL_SHAPES[] = {GY_SMALL_SHAPES(SHAPE)};

static int small_shape(int64_t n) {
    for (int i = 0; i < (int)(sizeof SMALL_SHAPES / sizeof *SMALL_SHAPES); i++) {
        if ((int64_t)SMALL_SHAPES[i].radix * SMALL_SHAPES[i].columns == n) {
            return i;
        }
    }
    return -1;
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    const bool serves = line->kind == GYRE_C2C && gy_suits_butterflies(line) &&
                        small_shape(line->n) >= 0 && gy_is_contiguous(s->b, line->src) &&
                        gy_is_contiguous(s->b, line->dst);
    for (int i = 0; i < s->b->width_count && serves; i++) {
        gy_consider_batches(s, GY_ROWS_NUMBER, s->b->widths[i]);
    }
}

static gy_short_kernel kernel_of(const gy_kernels *k, const gy_line *line) {
    const int shape = small_shape(line->n);
    const int r = SMALL_SHAPES[shape].radix;
    const int m = SMALL_SHAPES[shape].columns;
    const double between = r * m * (k->tuning->small_twiddle + __builtin_ctz((unsigned)k->lanes));
    const double cycles = m * gy_interleaved_cycles(k, r) + r * gy_interleaved_cycles(k, m) +
                          gy_work_cycles(k, between);
    return (gy_short_kernel){.kernel = k->small[line->sign > 0][shape],
                             .width = 1,
                             .cycles = k->tuning->small_gain * cycles * 2 / k->lanes};
}

static const void *small_twiddles(gy_builder *b, const gy_kernels *k, const gy_line *line) {
    static char kind;
    void **known = gy_memo(b->tables, (gy_key){.kind = &kind,
                                               .object = k,
                                               .numbers = {line->n, line->sign},
                                               .scale = line->scale});
    if (!*known) {
        const int r = SMALL_SHAPES[small_shape(line->n)].radix;
        const int pairs = k->lanes / 2;
        const gy_roots *roots = gy_roots_of(b->tables, line->n);
        *known = gy_keep(b->tables, (size_t)(2 * line->n * b->complex_size));
        for (int64_t j = 0; j < line->n / r; j++) {
            for (int64_t leg = 0; leg < r; leg++) {
                const gy_complex w = gy_scaled(gy_root(roots, j * leg, line->sign), line->scale);
                const int64_t at = (j / pairs * r + leg) * k->lanes + j % pairs;
                gy_set_complex(b->tables, *known, at, (gy_complex){w.re, w.re});
                gy_set_complex(b->tables, *known, at + pairs, (gy_complex){-w.im, w.im});
            }
        }
    }
    return *known;
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    return gy_short_cycles(b, kernel_of(choice->kernels, line), (gy_short_kernel){0},
                           choice->taken);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const int shape = small_shape(line->n);
    gy_short_kernel usual = kernel_of(choice->kernels, line);
    usual.table = small_twiddles(b, choice->kernels, line);
    gy_add_note(b, "one kernel in %d lanes: radix %d, radix %d", choice->kernels->lanes,
                SMALL_SHAPES[shape].radix, SMALL_SHAPES[shape].columns);
    gy_emit_short(b, usual, (gy_short_kernel){0}, line, choice->taken);
}

const gy_scheme gy_small_scheme = {.name = "small", .offer = offer, .cycles = cycles, .emit = emit};
