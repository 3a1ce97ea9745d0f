/* Lines that are one butterfly, one at a time. */
#include "cpu/notes.h"
#include "cpu/schemes/short.h"

static void offer(gy_search *s) {
    if (gy_suits_butterflies(s->line) && s->line->n <= GY_MAX_RADIX) {
        gy_consider_batches(s, GY_SINGLE_NUMBER, s->b->widths[s->b->width_count - 1], 0);
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    return gy_short_cycles(b, gy_single_kernel(b, line), (gy_short_kernel){0}, choice->taken);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    GY_NOTE(b, "one butterfly of radix %d, 1 at a time", (int)line->n);
    gy_emit_short(b, gy_single_kernel(b, line), (gy_short_kernel){0}, line, choice->taken);
}

const gy_scheme gy_single_scheme = {
    .name = "single", .offer = offer, .cycles = cycles, .emit = emit};
