/* One line at a time by a rewrite, whose step is staged. `size` is a convolution's length. */
#include <math.h>

#include "cpu/schemes/staged.h"
#include "math/factor.h"
#include "plan/algorithm.h"
#include "plan/bluestein.h"
#include "plan/rader.h"
#include "plan/real.h"

static const gy_rewrite *const REWRITES[] = {[GY_BLUESTEIN_NUMBER] = &gy_bluestein,
                                             [GY_RADER_NUMBER] = &gy_rader,
                                             [GY_HALVING_NUMBER] = &gy_halving,
                                             [GY_WIDENING_NUMBER] = &gy_widening};

static gy_transform whole_of(const gy_line *line) {
    return (gy_transform){.kind = line->kind,
                          .sign = line->sign,
                          .n = line->n,
                          .inputs = line->in_length,
                          .outputs = line->out_length};
}

static void offer_lengths(gy_search *s, gy_scheme_number number) {
    /* Lengths with few factors of two fill the lanes badly, and each costs planning time. */
    const gy_length_rule rule = {.stretch = 1.25, .aligned_from = 64, .most = 24};
    int64_t lengths[GY_MAX_LENGTHS];
    const int count = gy_convolution_lengths(REWRITES[number], whole_of(s->line), rule, lengths);
    for (int i = 0; i < count; i++) {
        gy_consider(s, number, s->b->widths[0], lengths[i]);
    }
}

static void offer_convolutions(gy_search *s) {
    const gy_line *line = s->line;
    const int64_t n = line->n;
    const int64_t prime = gy_largest_prime_factor(n);
    const bool rough = line->algorithm == GYRE_ALGORITHM_AUTO && prime > GY_LARGEST_BUTTERFLY_PRIME;
    const bool forces_rader = line->algorithm == GYRE_ALGORITHM_RADER && n > 2;
    if (prime == n && (rough || forces_rader)) {
        if (gy_largest_prime_factor(n - 1) <= GY_LARGEST_BUTTERFLY_PRIME) {
            gy_consider(s, GY_RADER_NUMBER, s->b->widths[0], n - 1);
        } else if (forces_rader) {
            offer_lengths(s, GY_RADER_NUMBER);
        }
    }
    /* This serves every length, also one whose factors no two tiles can hold. */
    if (rough || (line->algorithm == GYRE_ALGORITHM_BLUESTEIN && n > 2) ||
        (isinf(s->best.cycles) && n <= GYRE_MAX_LENGTH)) {
        offer_lengths(s, GY_BLUESTEIN_NUMBER);
    }
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    if (!line->mapped && line->kind == GYRE_C2C) {
        offer_convolutions(s);
    } else if (!line->mapped && line->n > 1) {
        gy_consider(s, line->n % 2 ? GY_WIDENING_NUMBER : GY_HALVING_NUMBER, s->b->widths[0], 0);
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_step step = REWRITES[choice->number]->apply(b->tables, whole_of(line), choice->size);
    gy_choice inner;
    const double total = gy_staged_cycles(b, &step, line, &inner);
    /* A long smooth transform must not take this much scratch. */
    const bool is_wasteful = choice->number == GY_WIDENING_NUMBER &&
                             inner.number == GY_TWO_SWEEPS_NUMBER &&
                             line->n * b->complex_size > GY_L2_BYTES;
    return is_wasteful ? 2 * inner.cycles : total;
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_step step = REWRITES[choice->number]->apply(b->tables, whole_of(line), choice->size);
    gy_line scaled = *line;
    scaled.scale *= gy_step_scale(&step);
    gy_emit_staged(b, &step, scaled);
}

const gy_scheme gy_rewritten_scheme = {
    .name = "rewritten", .offer = offer, .cycles = cycles, .emit = emit};
