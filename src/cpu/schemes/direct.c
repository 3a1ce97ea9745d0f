/* Interleaved lines that are one butterfly, as many at a time as a vector holds numbers. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/short.h"

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    const bool serves = line->kind == GYRE_C2C && line->n <= GY_MAX_RADIX &&
                        gy_suits_butterflies(line) && gy_is_interleaved(s->b, line->src.at) &&
                        gy_is_interleaved(s->b, line->dst.at);
    for (int i = 0; i < s->b->width_count && serves; i++) {
        gy_consider_batches(s, GY_COLUMNS_NUMBER, s->b->widths[i], 0);
    }
}

static gy_short_kernel kernel_of(const gy_builder *b, const gy_choice *choice, int radix) {
    const gy_kernels *k = choice->kernels;
    const gy_tuning *t = k->tuning;
    const gy_batch batch = choice->taken;
    const int pairs = k->lanes / 2;
    const bool adjacent =
        pairs == 1 || (batch.src == b->complex_size && batch.dst == b->complex_size);
    const gy_kernel kernel = (adjacent ? *k->direct : *k->strided)[radix];
    if (!kernel || batch.count < pairs) {
        return (gy_short_kernel){0};
    }
    const double moves =
        radix * (adjacent ? t->adjacent_leg : t->strided_pair * pairs + t->strided_leg);
    return (gy_short_kernel){.kernel = kernel,
                             .width = pairs,
                             .cycles = gy_interleaved_cycles(k, radix) + gy_work_cycles(k, moves)};
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    return gy_short_cycles(b, kernel_of(b, choice, (int)line->n), gy_single_kernel(b, line),
                           choice->taken);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_short_kernel usual = kernel_of(b, choice, (int)line->n);
    GY_NOTE(b, "one butterfly of radix %d, %d at a time", (int)line->n, usual.width);
    gy_emit_short(b, usual, gy_single_kernel(b, line), line, choice->taken);
}

const gy_scheme gy_direct_scheme = {
    .name = "direct", .offer = offer, .cycles = cycles, .emit = emit};
