/* A short step as a product with its whole matrix, which needs no transposition for rows. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/short.h"

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    const bool serves = line->mapped && line->mapped->entry && line->n <= GY_MAX_RADIX &&
                        line->in_length == line->n && gy_allows(line, GYRE_ALGORITHM_MATRIX);
    for (int i = 0; i < s->b->width_count && serves; i++) {
        gy_consider_batches(s, GY_COLUMNS_NUMBER, s->b->widths[i], 0);
        gy_consider_batches(s, GY_ROWS_NUMBER, s->b->widths[i], 0);
    }
}

static gy_short_kernel by_rows(const gy_builder *b, const gy_kernels *k, const gy_line *line) {
    const gy_tuning *t = k->tuning;
    const double n = (double)line->n;
    const int64_t vectors = (line->n + k->lanes - 1) / k->lanes;
    const double stores =
        line->dst.stride == b->real_size ? t->dense_store : t->dense_strided_store * n;
    return (gy_short_kernel){
        .kernel = (*k->dense_rows)[line->n],
        .width = 1,
        .cycles =
            gy_work_cycles(k, n * (t->dense_product * (double)vectors + t->dense_load) + stores)};
}

static gy_short_kernel kernel_of(const gy_builder *b, const gy_choice *choice,
                                 const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const gy_batch batch = choice->taken;
    const double n = (double)line->n;
    if (choice->number == GY_ROWS_NUMBER) {
        return by_rows(b, k, line);
    }
    if (batch.src != b->real_size || batch.dst != b->real_size || batch.count < k->lanes) {
        return (gy_short_kernel){0};
    }
    return (gy_short_kernel){
        .kernel = (*k->dense_columns)[line->n],
        .width = k->lanes,
        .cycles = gy_work_cycles(k, n * (k->tuning->dense_product * n + k->tuning->dense_store))};
}

/* The rows of the transposed matrix, each padded to whole vectors. */
static const void *dense_matrix(gy_builder *b, const gy_kernels *k, const gy_line *line) {
    static char kind;
    const int64_t n = line->n;
    void **known = gy_memo(b->tables, (gy_key){.kind = &kind,
                                               .object = k,
                                               .numbers = {n, gy_step_form(line->mapped)},
                                               .scale = line->scale});
    if (!*known) {
        const int64_t pitch = (n + k->lanes - 1) / k->lanes * k->lanes;
        *known = gy_keep(b->tables, (size_t)(n * pitch * b->real_size));
        for (int64_t i = 0; i < n * pitch; i++) {
            const double entry =
                i % pitch < n ? line->mapped->entry(b->tables, line->mapped, i % pitch, i / pitch)
                              : 0;
            gy_set_real(b->tables, *known, i, entry * line->scale);
        }
    }
    return *known;
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    return gy_short_cycles(b, kernel_of(b, choice, line), by_rows(b, choice->kernels, line),
                           choice->taken);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    gy_short_kernel usual = kernel_of(b, choice, line);
    gy_short_kernel rest = by_rows(b, choice->kernels, line);
    usual.table = rest.table = dense_matrix(b, choice->kernels, line);
    GY_NOTE(b, "one matrix in %d lanes, %d at a time", choice->kernels->lanes, usual.width);
    gy_emit_short(b, usual, rest, line, choice->taken);
}

const gy_scheme gy_dense_scheme = {.name = "dense", .offer = offer, .cycles = cycles, .emit = emit};
