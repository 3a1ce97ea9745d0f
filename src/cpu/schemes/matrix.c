/* Short rows of any kind as a product with their whole matrix. See kernels/rows/matrix.c. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/rows.h"

enum {
    /* A shorter butterfly is as quick, and takes its differences first, which cancel exactly. */
    SHORTEST = 4,
    /* Longer sums would be slower than passes, and near the error bound. */
    MOST_INPUTS = 64
};

/* C2R has no use for the imaginary parts of its real bins. */
static int64_t input_reals(const gy_line *line) {
    return line->kind == GYRE_C2C ? 2 * line->n : line->n;
}

static int64_t output_reals(const gy_line *line) {
    return gy_output_count(line) * (gy_writes_reals(line) ? 1 : 2);
}

static int64_t vectors_of(const gy_kernels *k, const gy_line *line) {
    return (output_reals(line) + k->lanes - 1) / k->lanes;
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    if (line->n < (line->mapped ? 2 : SHORTEST) || input_reals(line) > MOST_INPUTS ||
        (line->mapped && !line->mapped->entry) || !gy_has_rows(s->b, line) ||
        !gy_allows(line, GYRE_ALGORITHM_MATRIX)) {
        return;
    }
    for (int i = 0; i < s->b->width_count; i++) {
        const gy_kernels *k = s->b->widths[i];
        if (output_reals(line) >= k->lanes && vectors_of(k, line) <= GY_MAX_MATRIX_VECTORS) {
            gy_consider_batches(s, GY_MATRIX_NUMBER, k, 0);
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)b;
    const gy_tuning *t = choice->kernels->tuning;
    const double vectors = (double)vectors_of(choice->kernels, line);
    return gy_rows_cycles(choice,
                          (double)input_reals(line) * (t->dense_product * vectors + t->dense_loop) +
                              t->dense_store * vectors + t->dense_start);
}

/* The factor of the j-th input that is used in output real k. */
static double entry(gy_builder *b, const gy_line *line, const gy_roots *roots, int k, int j) {
    if (line->mapped) {
        return line->mapped->entry(b->tables, line->mapped, k, j);
    }
    const int n = (int)line->n;
    const int from = line->kind == GYRE_R2C ? 2 * j : j + (line->kind == GYRE_C2R && j > 0);
    const int to = line->kind == GYRE_C2R ? 2 * k : k;
    const gy_complex w = gy_root(roots, from / 2 * (to / 2) % n, line->sign);
    const double weight = line->kind == GYRE_C2R && from / 2 * 2 % n != 0 ? 2 : 1;
    return weight * (from % 2 == to % 2 ? w.re : to % 2 ? w.im : -w.im);
}

static const void *matrix_of(gy_builder *b, const gy_kernels *k, const gy_line *line) {
    static char kind;
    const int pitch = (int)vectors_of(k, line) * k->lanes;
    const int64_t form = line->mapped ? gy_step_form(line->mapped) : 0;
    void *table = NULL;
    if (gy_new_table(b->tables,
                     (gy_key){.kind = &kind,
                              .object = k,
                              .numbers = {line->n, line->kind, line->sign, form},
                              .scale = line->scale},
                     input_reals(line) * pitch * b->real_size, &table)) {
        const gy_roots *roots = gy_roots_of(b->tables, line->n);
        const int overlap = pitch - (int)output_reals(line);
        for (int j = 0; j < input_reals(line); j++) {
            for (int i = 0; i < pitch; i++) {
                gy_set_real(b->tables, table, j * pitch + i,
                            line->scale *
                                entry(b, line, roots, i < pitch - k->lanes ? i : i - overlap, j));
            }
        }
    }
    return table;
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const int64_t skipped = line->kind == GYRE_C2R;
    GY_NOTE(b, "one matrix in %d lanes", k->lanes);
    gy_emit_rows(b, choice, line,
                 (gy_rows_args){.kernel = gy_row_set(b, k)->matrix[vectors_of(k, line)],
                                .table = matrix_of(b, k, line),
                                .second_input = (1 + skipped) * b->real_size,
                                .input_end = (input_reals(line) + skipped) * b->real_size,
                                .last_output = (output_reals(line) - k->lanes) * b->real_size},
                 0);
}

const gy_scheme gy_matrix_scheme = {
    .name = "matrix", .offer = offer, .cycles = cycles, .emit = emit};
