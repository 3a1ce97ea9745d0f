/* Lists the schemes that can serve a batch of lines, and takes the cheapest. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/factor.h"
#include "cpu/cost.h"
#include "cpu/line/prefetch.h"

enum {
    /* Narrower vectors pay only where the wide ones' lanes cannot be filled. */
    NARROW_LENGTH = 2048,
    /* Convolution lengths tried beyond the shortest: planning time, against a better fit. */
    CONVOLUTION_CANDIDATES = 24
};

static const struct {
    double (*cycles)(gy_builder *, const gy_choice *, const gy_line *);
    void (*emit)(gy_builder *, const gy_choice *, const gy_line *);
} SPREADING[] = {[GY_ROW] = {gy_row_cycles, gy_emit_row},
                 [GY_TWO_SWEEPS] = {gy_two_sweeps_cycles, gy_emit_two_sweeps},
                 [GY_LONG_BLUESTEIN] = {gy_convolution_cycles, gy_emit_bluestein},
                 [GY_LONG_RADER] = {gy_convolution_cycles, gy_emit_rader},
                 [GY_LONG_HALVED] = {gy_halved_cycles, gy_emit_halved},
                 [GY_WIDENED] = {gy_widened_cycles, gy_emit_widened},
                 [GY_LONG_R2R] = {gy_r2r_cycles, gy_emit_r2r}};

typedef struct search {
    gy_builder *b;
    const gy_line *line;
    const gy_batch *batches;
    int batch_count;
    double transforms;
    gy_choice best;
    gy_choice hinted;  /* infinite unless a hint names a candidate */
    gy_rivals *rivals; /* or NULL */
} search;

static gy_batch taken_batch(const gy_choice *choice, const gy_batch *batches) {
    return choice->batch < 0 || !batches ? (gy_batch){1, 0, 0} : batches[choice->batch];
}

static gy_sweep sweep_of(gy_builder *b, const gy_choice *choice, const gy_line *line,
                         gy_batch lanes) {
    gy_sweep sweep = {.line = *line, .lanes = lanes};
    gy_find_recipe(b, choice->kernels, &sweep);
    return sweep;
}

static gy_hint hint_for(const search *s, const gy_choice *choice) {
    return (gy_hint){s->line->kind,       s->line->n,     (int64_t)s->transforms,
                     s->line->src.stride, choice->scheme, choice->kernels->lanes,
                     choice->size,        choice->batch};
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
static void add_rival(gy_rivals *rivals, const gy_hint *hint, double cycles) {
    if (rivals->count < GY_MAX_RIVALS) {
        rivals->count++;
    } else if (cycles >= rivals->cycles[GY_MAX_RIVALS - 1]) {
        return;
    }
    int i = rivals->count - 1;
    for (; i > 0 && cycles < rivals->cycles[i - 1]; i--) {
        rivals->hints[i] = rivals->hints[i - 1];
        rivals->cycles[i] = rivals->cycles[i - 1];
    }
    rivals->hints[i] = *hint;
    rivals->cycles[i] = cycles;
}

static void consider(search *s, gy_scheme scheme, const gy_kernels *k, int64_t size, int batch) {
    gy_choice choice = {scheme, k, size, batch, INFINITY};
    const gy_batch taken = taken_batch(&choice, s->batches);
    if (scheme == GY_SWEEP) {
        const gy_sweep sweep = sweep_of(s->b, &choice, s->line, taken);
        choice.cycles = sweep.recipe ? gy_sweep_cycles(s->b, &sweep) : INFINITY;
    } else if (scheme < GY_ROW) {
        choice.cycles = gy_short_cycles(s->b, &choice, s->line, taken);
    } else {
        choice.cycles = SPREADING[scheme].cycles(s->b, &choice, s->line);
    }
    choice.cycles *= s->transforms / (double)taken.count;
    if (choice.cycles < s->best.cycles) {
        s->best = choice;
    }
    if (s->b->hints && !isinf(choice.cycles)) {
        const gy_hint hint = hint_for(s, &choice);
        if (is_hinted(s->b->hints, &hint)) {
            s->hinted = choice;
        }
        if (s->rivals) {
            add_rival(s->rivals, &hint, choice.cycles);
        }
    }
}

static bool allows_butterflies(gyre_algorithm algorithm) {
    return algorithm == GYRE_ALGORITHM_AUTO || algorithm == GYRE_ALGORITHM_BUTTERFLIES;
}

static bool allows_short_kernels(const gy_line *line) {
    const gyre_algorithm own =
        line->kind == GYRE_R2R ? GYRE_ALGORITHM_MATRIX : GYRE_ALGORITHM_BUTTERFLIES;
    return line->algorithm == GYRE_ALGORITHM_AUTO || line->algorithm == own;
}

static void consider_batches(search *s, const gy_kernels *k) {
    const gy_line *line = s->line;
    /* Long rows are better off one at a time than in tiles far beyond the cache. */
    const bool has_rows = labs(line->src.stride) <= s->b->complex_size &&
                          labs(line->dst.stride) <= s->b->complex_size;
    const int64_t longest = has_rows ? GY_L2_BYTES / gy_element_bytes(k) : GY_MAX_TILE_LENGTH;
    for (int batch = s->batch_count ? 0 : -1; batch < s->batch_count; batch++) {
        /* One long transform would leave most of a tile empty. */
        if (line->n <= (batch < 0 ? NARROW_LENGTH : longest)) {
            consider(s, GY_SWEEP, k, 0, batch);
        }
        if (allows_short_kernels(line)) {
            consider(s, GY_DIRECT, k, 0, batch);
            consider(s, GY_SMALL, k, 0, batch);
        }
        if (allows_butterflies(line->algorithm) && k == s->b->widths[s->b->width_count - 1]) {
            consider(s, GY_SINGLE, k, 0, batch);
        }
    }
}

static void consider_factors(search *s, const gy_kernels *k) {
    const gy_line *line = s->line;
    const int64_t n = line->n;
    if (line->kind == GYRE_C2C && allows_butterflies(line->algorithm)) {
        for (int radix = k->lanes; radix <= GY_MAX_RADIX; radix++) {
            if (n % radix == 0) {
                consider(s, GY_ROW, k, radix, -1);
            }
        }
        /* In cache, a front pass that fills its lanes always beats a whole sweep. */
        if (s->best.scheme == GY_ROW && s->best.size % k->lanes == 0 &&
            n * s->b->complex_size <= GY_L2_BYTES / 4) {
            return;
        }
    }
    const bool factorable =
        allows_butterflies(line->algorithm) || line->algorithm == GYRE_ALGORITHM_MATRIX;
    if (factorable && (line->kind == GYRE_C2C || (line->kind != GYRE_R2R && n % 2))) {
        int64_t divisors[GY_MAX_DIVISORS];
        const int count = gy_divisors(n, divisors);
        /* With many divisors, some are near enough to the square root. */
        const int64_t lopsided = count > 16 ? 32 : n;
        for (int i = 0; i < count; i++) {
            const int64_t n1 = divisors[i];
            const int64_t n2 = n / n1;
            if (n2 > 1 && n1 / n2 <= lopsided && n2 / n1 <= lopsided) {
                consider(s, GY_TWO_SWEEPS, k, n1, -1);
            }
        }
    }
}

static void consider_lengths(search *s, gy_scheme scheme, int64_t least) {
    int64_t length = gy_next_smooth(least);
    for (int tried = 0;
         tried < CONVOLUTION_CANDIDATES && (!tried || length <= least + least / 4 + 2);
         length = gy_next_smooth(length + 1)) {
        /* Lengths with few factors of two fill the lanes badly. */
        if (length < 64 || length % 16 == 0 || !tried) {
            consider(s, scheme, s->b->widths[0], length, -1);
            tried++;
        }
    }
}

static void consider_convolutions(search *s) {
    const gy_line *line = s->line;
    const int64_t n = line->n;
    const int64_t prime = gy_largest_prime_factor(n);
    const bool rough = line->algorithm == GYRE_ALGORITHM_AUTO && prime > GY_LARGEST_BUTTERFLY_PRIME;
    const bool forces_rader = line->algorithm == GYRE_ALGORITHM_RADER && n > 2;
    if (prime == n && (rough || forces_rader)) {
        if (gy_largest_prime_factor(n - 1) <= GY_LARGEST_BUTTERFLY_PRIME) {
            consider(s, GY_LONG_RADER, s->b->widths[0], n - 1, -1);
        } else if (forces_rader) {
            consider_lengths(s, GY_LONG_RADER, 2 * n - 3);
        }
    }
    /* This serves every length, also one whose factors no two tiles can hold. */
    if (rough || (line->algorithm == GYRE_ALGORITHM_BLUESTEIN && n > 2) ||
        (isinf(s->best.cycles) && n <= GYRE_MAX_LENGTH)) {
        consider_lengths(s, GY_LONG_BLUESTEIN,
                         line->in_length + (line->wanted ? line->wanted : n) - 1);
    }
}

static gy_choice choose(gy_builder *b, const gy_line *line, const gy_batch *batches,
                        int batch_count, gy_rivals *rivals) {
    search s = {b,     line, batches, batch_count, 1, {.cycles = INFINITY}, {.cycles = INFINITY},
                rivals};
    for (int i = 0; i < batch_count; i++) {
        s.transforms *= (double)batches[i].count;
    }
    for (int i = 0; i < b->width_count; i++) {
        const bool ragged = line->n % b->widths[0]->lanes != 0 && s.transforms < 64;
        if (i == 0 || line->n <= NARROW_LENGTH || batch_count > 0) {
            consider_batches(&s, b->widths[i]);
        }
        if (i == 0 || line->n <= NARROW_LENGTH || ragged) {
            consider_factors(&s, b->widths[i]);
        }
    }
    if (line->kind == GYRE_C2C) {
        consider_convolutions(&s);
    } else if (line->kind == GYRE_R2R) {
        consider(&s, GY_LONG_R2R, b->widths[0], 0, -1);
    } else if (line->n > 1) {
        consider(&s, line->n % 2 ? GY_WIDENED : GY_LONG_HALVED, b->widths[0], 0, -1);
    }
    return isinf(s.hinted.cycles) ? s.best : s.hinted;
}

gy_choice gy_estimate(gy_builder *b, const gy_line *line) {
    static char kind;
    const int64_t form = line->kind + 4 * line->algorithm + 32 * line->is_cold;
    /* Other strides are not in the key. */
    const bool contiguous = gy_is_contiguous(b, line->src) && gy_is_contiguous(b, line->dst);
    if (!contiguous || line->kind == GYRE_R2R) {
        return choose(b, line, NULL, 0, NULL);
    }
    void **known =
        gy_memo(b, (gy_key){&kind, NULL, {line->n, line->in_length, line->wanted, form}, 0});
    if (!*known) {
        gy_choice *choice = gy_temporary(b, sizeof *choice);
        *choice = choose(b, line, NULL, 0, NULL);
        *known = choice;
    }
    return *(gy_choice *)*known;
}

gy_choice gy_choose(gy_builder *b, const gy_line *line, const gy_batch *batches, int batch_count) {
    gy_rivals rivals = {0};
    gy_hints *hints = b->hints;
    const gy_choice choice = choose(b, line, batches, batch_count, hints ? &rivals : NULL);
    if (hints && hints->choice_count < GY_MAX_HINTS) {
        int i = 0;
        while (i < hints->choice_count && !gy_same_lines(hints->choices[i].hints, rivals.hints)) {
            i++;
        }
        if (i == hints->choice_count) {
            hints->choices[hints->choice_count++] = rivals;
        }
    }
    return choice;
}

void gy_emit_choice(gy_builder *b, const gy_choice *choice, gy_line line, const gy_batch *batches,
                    int batch_count) {
    const gy_batch taken = taken_batch(choice, batches);
    const ptrdiff_t scratch = b->scratch;
    gy_loop loops[2 * GYRE_MAX_RANK];
    for (int i = 0; i < batch_count; i++) {
        loops[i] = gy_loop_open(b, i == choice->batch ? 1 : batches[i].count, &line.src.at,
                                batches[i].src, &line.dst.at, batches[i].dst);
    }
    if (choice->scheme == GY_SWEEP) {
        const gy_sweep sweep = sweep_of(b, choice, &line, taken);
        gy_note_recipe(b, "one sweep in", sweep.recipe);
        gy_emit_sweep(b, &sweep);
    } else if (choice->scheme < GY_ROW) {
        gy_emit_short(b, choice, &line, taken);
    } else {
        const int first_op = b->op_count;
        SPREADING[choice->scheme].emit(b, choice, &line);
        if (line.is_cold && batch_count > 0) {
            const gy_batch next = batches[batch_count - 1];
            gy_prefetch_next_round(b, first_op, &line, (gy_batch){1, next.src, next.dst});
        }
    }
    for (int i = batch_count - 1; i >= 0; i--) {
        gy_loop_close(b, &loops[i]);
    }
    b->scratch = scratch;
}

void gy_emit_line(gy_builder *b, const gy_line *line) {
    const gy_choice choice = gy_choose(b, line, NULL, 0);
    b->note_depth++;
    gy_emit_choice(b, &choice, *line, NULL, 0);
    b->note_depth--;
}

void gy_note_recipe(gy_builder *b, const char *prefix, const gy_recipe *recipe) {
    if (b->next_note) {
        char passes[256] = "";
        gy_describe_recipe(recipe, &(gy_text){passes, sizeof passes, 0});
        gy_add_note(b, "%s %d lanes: %s", prefix, recipe->kernels->lanes, passes);
    }
}
