/* The input of a case, and the exact result of its unscaled forward transform.
 *
 * One signal serves both precisions and directions, and every layout of a shape. Its few patterns
 * hold floats. Each row is a pattern times a gain of its own, chosen so that the product is exact.
 * An inverse transform gets the conjugate input, and must give the conjugate result. R2R has only
 * the random signal, whose result is that of the case's own direction. */
#ifndef CONFORMANCE_SIGNALS_H
#define CONFORMANCE_SIGNALS_H

#include "case.h"
#include "reference.h"

enum { LEAST_VALUES = 256, SAMPLED_BINS = 512 };

typedef struct sample {
    double re, im;
} sample;

typedef struct test_signal {
    signal_type type;
    gyre_kind kind;
    uint64_t seed;
    int64_t n, in_count, out_count; /* of one row */
    int64_t patterns;

    /* SIGNAL_RANDOM: every pattern's input and result. */
    sample *inputs;
    wide *results;

    /* SIGNAL_PRODUCT: x[i * block + j] = slow[i] * fast[j], and then a tail shorter than a block.
     * Its `results` are those of the sampled `bins`, which rise. */
    int64_t block;
    wide *slow, *fast, *tail;
    int64_t bins[SAMPLED_BINS];

    /* SIGNAL_TONE */
    int64_t tone_bin, impulse_at;
    long double impulse_height;
    roots table;
} test_signal;

/* The signal stays valid until the next call, which reuses it if it can. */
const test_signal *signal_for(const test_case *c, uint64_t seed);

/* How many runs, on new patterns, it takes to see enough values for the error bound. */
int64_t signal_rounds(const test_case *c);

sample analytic_input(const test_signal *s, int64_t j);
wide tone_result(const test_signal *s, int64_t k);

static inline sample signal_input(const test_signal *s, int64_t pattern, int64_t j) {
    return s->type == SIGNAL_RANDOM ? s->inputs[pattern * s->in_count + j] : analytic_input(s, j);
}

/* For calls with k rising from 0, and `*sampled` starting at 0. False for a bin not sampled. */
static inline bool signal_result(const test_signal *s, int64_t pattern, int64_t k, int *sampled,
                                 wide *result) {
    if (s->type == SIGNAL_RANDOM)
        *result = s->results[pattern * s->out_count + k];
    else if (s->type == SIGNAL_TONE)
        *result = tone_result(s, k);
    else if (*sampled < SAMPLED_BINS && s->bins[*sampled] == k)
        *result = s->results[(*sampled)++];
    else
        return false;
    return true;
}

#endif
