/* One line at a time by a rewrite, whose step is staged. `size` is a convolution's length. */
#include <math.h>

#include "cpu/cost.h"
#include "cpu/schemes/rows.h"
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

/* A guess is good to about this factor. */
static const double NEAR = 1.1;

static gy_transform whole_of(const gy_line *line) {
    return (gy_transform){.kind = line->kind,
                          .sign = line->sign,
                          .n = line->n,
                          .inputs = line->in_length,
                          .outputs = line->out_length};
}

/* Few factors of two fill the lanes badly, and a power of two may have a kernel of its own. */
static double guess_of(const void *kernels, int64_t length) {
    const gy_kernels *k = kernels;
    const gy_tuning *t = k->tuning;
    const int64_t twos = length & -length;
    const double fit = twos == length                  ? t->whole_gain
                       : twos >= 2 * (int64_t)k->lanes ? 1
                       : twos >= k->lanes              ? t->partial_tile
                                                       : t->ragged_length;
    return fit *
           (gy_least_cycles(k, length) + gy_work_cycles(k, 2 * t->line_product * (double)length));
}

static void offer_lengths(gy_search *s, gy_scheme_number number) {
    /* Each costs planning time, which a short transform does not earn back. */
    const int most = s->b->hints ? 24 : s->line->n > GY_NARROW_LENGTH ? 6 : 2;
    const gy_length_rule rule = {
        .stretch = 1.34, .most = most, .cost = guess_of, .context = s->b->widths[0]};
    int64_t lengths[GY_MAX_LENGTHS];
    const int count = gy_convolution_lengths(REWRITES[number], whole_of(s->line), rule, lengths);
    const gy_kernels *k = s->b->widths[0];
    for (int i = 0; i < count; i++) {
        const double guess = guess_of(k, lengths[i]);
        const bool is_near = most > 2 || guess < NEAR * guess_of(k, lengths[0]);
        if (is_near && gy_may_win(s, 2 * s->lines * guess / k->lanes)) {
            gy_consider(s, number, k, lengths[i]);
        }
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
    if (rough || (line->algorithm == GYRE_ALGORITHM_BLUESTEIN && n > 2)) {
        offer_lengths(s, GY_BLUESTEIN_NUMBER);
    }
}

static bool is_strided(const gy_builder *b, gy_view view) {
    return view.stride != b->real_size && !gy_is_contiguous(b, view);
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    /* A port that goes number by number is slower than a copy. Wisdom may still name it. */
    if (!s->b->hints && gy_may_buffer(s->b, line) &&
        (is_strided(s->b, line->src) || is_strided(s->b, line->dst))) {
        return;
    }
    if (!line->mapped && line->kind == GYRE_C2C) {
        offer_convolutions(s);
    } else if (!line->mapped && line->n > 1 &&
               gy_may_win(
                   s, s->lines *
                          gy_least_cycles(s->b->widths[0], line->n % 2 ? line->n : line->n / 2) /
                          s->b->widths[0]->lanes)) {
        gy_consider(s, line->n % 2 ? GY_WIDENING_NUMBER : GY_HALVING_NUMBER, s->b->widths[0], 0);
    }
}

/* Bluestein's rewrite serves every length, also one whose factors no two tiles can hold. */
static void offer_last_resort(gy_search *s) {
    const gy_line *line = s->line;
    if (isinf(s->best.cycles) && !line->mapped && line->kind == GYRE_C2C &&
        line->n <= GYRE_MAX_LENGTH) {
        offer_lengths(s, GY_BLUESTEIN_NUMBER);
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
const gy_scheme gy_last_resort_scheme = {
    .name = "rewritten", .offer = offer_last_resort, .cycles = cycles, .emit = emit};
