/* Compares the candidates of all schemes, and loops over the one that it takes. */
#include "cpu/schemes/choose.h"

#include <math.h>
#include <string.h>

#include "cpu/stages/prefetch.h"

static gy_hint hint_for(const gy_search *s, const gy_choice *choice) {
    return (gy_hint){.kind = s->line->kind,
                     .n = s->line->n,
                     .lines = (int64_t)s->lines,
                     .stride = s->line->src.stride,
                     .scheme = choice->number,
                     .lanes = choice->kernels->lanes,
                     .size = choice->size,
                     .batch = choice->batch};
}

static bool is_hinted(const gy_hints *hints, const gy_hint *hint) {
    for (int i = 0; i < hints->count; i++) {
        if (memcmp(hint, &hints->hints[i], sizeof *hint) == 0) {
            return true;
        }
    }
    return false;
}

/* Keeps the cheapest, in order. */
static void add_candidate(gy_candidates *candidates, const gy_hint *hint, double cycles) {
    if (candidates->count < GY_MAX_CANDIDATES) {
        candidates->count++;
    } else if (cycles >= candidates->cycles[GY_MAX_CANDIDATES - 1]) {
        return;
    }
    int i = candidates->count - 1;
    for (; i > 0 && cycles < candidates->cycles[i - 1]; i--) {
        candidates->hints[i] = candidates->hints[i - 1];
        candidates->cycles[i] = candidates->cycles[i - 1];
    }
    candidates->hints[i] = *hint;
    candidates->cycles[i] = cycles;
}

static void consider(gy_search *s, gy_choice choice) {
    choice.scheme = s->scheme;
    choice.lines = s->lines;
    choice.taken = choice.batch < 0 ? GY_ONE_LINE : s->batches[choice.batch];
    choice.cycles =
        s->scheme->cycles(s->b, &choice, s->line) * s->lines / (double)choice.taken.count;
    if (choice.cycles < s->best.cycles) {
        s->best = choice;
    }
    if (s->b->hints && !isinf(choice.cycles)) {
        const gy_hint hint = hint_for(s, &choice);
        if (is_hinted(s->b->hints, &hint)) {
            s->hinted = choice;
        }
        if (s->candidates) {
            add_candidate(s->candidates, &hint, choice.cycles);
        }
    }
}

void gy_consider(gy_search *s, gy_scheme_number number, const gy_kernels *k, int64_t size) {
    consider(s, (gy_choice){.number = number, .kernels = k, .size = size, .batch = -1});
}

void gy_consider_batches(gy_search *s, gy_scheme_number number, const gy_kernels *k, int64_t size) {
    for (int batch = s->batch_count ? 0 : -1; batch < s->batch_count; batch++) {
        consider(s, (gy_choice){.number = number, .kernels = k, .size = size, .batch = batch});
    }
}

int gy_spreading_widths(const gy_search *s) {
    enum { MANY_LINES = 64 }; /* enough for a sweep to be the better cure for idle lanes */
    const bool is_ragged = s->line->n % s->b->widths[0]->lanes != 0 && s->lines < MANY_LINES;
    return s->line->n <= GY_NARROW_LENGTH || is_ragged ? s->b->width_count : 1;
}

static gy_choice choose(gy_builder *b, const gy_line *line, const gy_batch *batches,
                        int batch_count, gy_candidates *candidates) {
    gy_search s = {.b = b,
                   .line = line,
                   .batches = batches,
                   .batch_count = batch_count,
                   .lines = 1,
                   .best.cycles = INFINITY,
                   .hinted.cycles = INFINITY,
                   .candidates = candidates};
    for (int i = 0; i < batch_count; i++) {
        s.lines *= (double)batches[i].count;
    }
    for (const gy_scheme *const *scheme = b->schemes; *scheme; scheme++) {
        s.scheme = *scheme;
        s.scheme->offer(&s);
        if (s.lines == 1 && !b->hints && s.best.scheme && s.best.scheme->settles &&
            !(scheme[1] && scheme[1]->settles)) {
            break;
        }
    }
    return isinf(s.hinted.cycles) ? s.best : s.hinted;
}

gy_choice gy_estimate(gy_builder *b, const gy_line *line, gy_batch batch) {
    static char kind;
    const int64_t form = line->kind + 4 * line->algorithm + 32 * line->is_cold +
                         64 * (line->aliased && line->n * b->complex_size > GY_L2_BYTES);
    /* Only for a long line does the placement decide anything, and other strides are not in the
     * key. */
    const bool contiguous = gy_is_row(b, line, GY_INPUT) && gy_is_row(b, line, GY_OUTPUT);
    if (!contiguous || line->mapped || batch.count > 1) {
        return choose(b, line, &batch, batch.count > 1, NULL);
    }
    void **known = gy_memo(b->tables, (gy_key){.kind = &kind,
                                               .numbers = {line->n, line->in_length,
                                                           line->out_length, form, line->sign}});
    if (!*known) {
        gy_choice *choice = gy_temporary(b->tables, sizeof *choice);
        *choice = choose(b, line, NULL, 0, NULL);
        *known = choice;
    }
    return *(gy_choice *)*known;
}

gy_choice gy_choose(gy_builder *b, const gy_line *line, const gy_batch *batches, int batch_count) {
    gy_hints *hints = b->hints;
    if (!hints) {
        return batch_count ? choose(b, line, batches, batch_count, NULL)
                           : gy_estimate(b, line, GY_ONE_LINE);
    }
    gy_candidates candidates = {0};
    const gy_choice choice = choose(b, line, batches, batch_count, &candidates);
    if (hints->choice_count < GY_MAX_HINTS) {
        int i = 0;
        while (i < hints->choice_count &&
               !gy_same_lines(hints->choices[i].hints, candidates.hints)) {
            i++;
        }
        if (i == hints->choice_count) {
            hints->choices[hints->choice_count++] = candidates;
        }
    }
    return choice;
}

void gy_emit_choice(gy_builder *b, const gy_choice *choice, gy_line line, const gy_batch *batches,
                    int batch_count) {
    const ptrdiff_t scratch = b->scratch;
    gy_loop loops[2 * GYRE_MAX_RANK];
    for (int i = 0; i < batch_count; i++) {
        loops[i] = gy_loop_open(b, i == choice->batch ? 1 : batches[i].count, &line.src.at,
                                batches[i].src, &line.dst.at, batches[i].dst);
    }
    const int first_op = b->op_count;
    b->note_depth++;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the last resort serves any line. */
    choice->scheme->emit(b, choice, &line);
    b->note_depth--;
    if (line.is_cold && batch_count > 0 && choice->batch < 0) {
        const gy_batch next = batches[batch_count - 1];
        gy_prefetch_next_round(b, first_op, &line, (gy_batch){1, next.src, next.dst});
    }
    for (int i = batch_count - 1; i >= 0; i--) {
        gy_loop_close(b, &loops[i]);
    }
    b->scratch = scratch;
}

void gy_emit_batch(gy_builder *b, const gy_line *line, gy_batch batch) {
    const gy_choice choice = gy_choose(b, line, &batch, batch.count > 1);
    gy_emit_choice(b, &choice, *line, &batch, batch.count > 1);
}
