/* Fills a case's input, runs it, and measures the error of its output. */
#include "check.h"

#include <inttypes.h>
#include <math.h>

#include "arrays.h"
#include "reference_r2r.h"
#include "signals.h"

enum { LARGEST_BUTTERFLY = 13 };

typedef struct trial {
    arrays arrays;
    const test_signal *signal;
    int64_t first_row; /* counted through all rounds */
    double error, energy;
    struct worst_element {
        double error;
        int64_t row, index;
        sample got, expected;
    } worst;
} trial;

/* A power of two for f32, and 29 random bits for f64, which fill up a pattern's 24. */
static double gain_of(const trial *t, int64_t row) {
    uint64_t bits = mix(t->signal->seed, t->arrays.sides[INPUT].overlaps ? 0 : (uint64_t)row);
    double gain = (bits & 1 ? -1.0 : 1.0) * (1 << (bits >> 1 & 7)) / 16;
    if (t->arrays.precision == GYRE_F64 && t->signal->type == SIGNAL_RANDOM)
        gain *= 1 + (double)(bits >> 36) * 0x1p-28;
    return gain;
}

static const poisoned_row *poison_of(const test_case *c, int64_t row) {
    for (int i = 0; i < c->poisoned_count; i++)
        if (c->poisoned[i].row == row)
            return &c->poisoned[i];
    return NULL;
}

static double imaginary_sign(const test_case *c) {
    return c->problem.direction == GYRE_FORWARD ? 1 : -1;
}

long double scale_of(const test_case *c) {
    long double size = 1;
    for (int d = 0; d < c->problem.rank; d++)
        size *= (long double)r2r_period(c->problem.r2r_kinds[d], c->problem.dims[d].n);
    switch (c->options.scaling) {
    case GYRE_SCALE_BY_N:
        return 1 / size;
    case GYRE_SCALE_BY_SQRT_N:
        return 1 / sqrtl(size);
    case GYRE_SCALE_FACTOR:
        return c->options.scale_factor;
    default:
        return 1;
    }
}

static void fill_input(const trial *t) {
    const arrays *a = &t->arrays;
    const footprint *in = &a->sides[INPUT];
    cursor row = {0};
    for (int64_t r = 0; r < in->rows.count; r++, advance(&row, &in->rows)) {
        const poisoned_row *poison = poison_of(a->c, r);
        double gain = poison ? poison->value : gain_of(t, t->first_row + r);
        double imaginary_gain = gain * imaginary_sign(a->c);
        int64_t pattern = (t->first_row + r) % t->signal->patterns;
        cursor at = {.offset = row.offset};
        for (int64_t j = 0; j < in->elements.count; j++, advance(&at, &in->elements)) {
            sample x = signal_input(t->signal, pattern, j);
            store_real(arrays_at(a, INPUT, 0, at.offset), a->precision, gain * x.re);
            if (in->is_complex)
                store_real(arrays_at(a, INPUT, 1, at.offset), a->precision, imaginary_gain * x.im);
        }
    }
}

static uint64_t add_to_digest(uint64_t digest, sample value) {
    uint64_t bits[2];
    memcpy(bits, &value, sizeof bits);
    return mix(digest ^ bits[0], bits[1]);
}

/* Adds the row's error and energy, both freed of its gain, and returns the digest of its bits. */
static uint64_t measure_row(trial *t, int64_t r, int64_t offset) {
    const arrays *a = &t->arrays;
    const footprint *out = &a->sides[OUTPUT];
    long double factor = scale_of(a->c) * gain_of(t, t->first_row + r);
    long double imaginary_factor = out->is_complex ? factor * imaginary_sign(a->c) : 0;
    double weight = 1 / (double)(factor * factor), error = 0, energy = 0;
    int64_t pattern = (t->first_row + r) % t->signal->patterns;
    uint64_t digest = 0;
    int sampled = 0;
    cursor at = {.offset = offset};
    for (int64_t k = 0; k < out->elements.count; k++, advance(&at, &out->elements)) {
        sample got = {load_real(arrays_at(a, OUTPUT, 0, at.offset), a->precision), 0};
        if (out->is_complex)
            got.im = load_real(arrays_at(a, OUTPUT, 1, at.offset), a->precision);
        digest = add_to_digest(digest, got);
        wide exact;
        if (!signal_result(t->signal, pattern, k, &sampled, &exact))
            continue;
        exact = (wide){exact.re * factor, exact.im * imaginary_factor};
        double miss = weight * (double)wide_norm(wide_subtract(exact, (wide){got.re, got.im}));
        if (!(miss <= t->worst.error) && !isnan(t->worst.error))
            t->worst =
                (struct worst_element){miss, r, k, got, {(double)exact.re, (double)exact.im}};
        error += miss;
        energy += weight * (double)wide_norm(exact);
    }
    t->error += error;
    t->energy += energy;
    return digest;
}

/* Runs the plan once, and sums the digests of all rows into `*all`. */
static verdict run_round(trial *t, uint64_t *digests, uint64_t *all) {
    const arrays *a = &t->arrays;
    arrays_blank(a);
    fill_input(t);
    verdict result = arrays_execute(a);
    if (result != PASSED)
        return result;
    const grid *rows = &a->sides[OUTPUT].rows;
    cursor row = {0};
    for (int64_t r = 0; r < rows->count; r++, advance(&row, rows)) {
        uint64_t digest = poison_of(a->c, r) ? 0 : measure_row(t, r, row.offset);
        *all += digest;
        if (digests)
            digests[r] = mix(t->first_row ? digests[r] : 0, digest);
    }
    return arrays_check_gaps(a);
}

static int64_t core_length(const test_case *c, int d) {
    return c->problem.dims[d].n - r2r_excess(c->problem.r2r_kinds[d]);
}

static int64_t largest_factor_of(const test_case *c) {
    int64_t largest = 1;
    for (int d = 0; d < c->problem.rank; d++)
        largest = max64(largest, largest_prime_factor(core_length(c, d)));
    return largest;
}

double bound_unit(const test_case *c) {
    return sqrt(fmax(2, log2((double)case_length(c))));
}

double bound_factor(const test_case *c) {
    return largest_factor_of(c) <= LARGEST_BUTTERFLY && c->problem.kind != GYRE_R2R ? 1 : 1.5;
}

static verdict hold_to_bound(const trial *t) {
    const test_case *c = t->arrays.c;
    bool smooth = largest_factor_of(c) <= LARGEST_BUTTERFLY;
    double bound = bound_factor(c);
    double seen = sqrt(t->error / t->energy) / (epsilon_of(c->problem.precision) * bound_unit(c));
    suite_record_error(c->problem.precision, smooth, seen);
    if (settings.verbose)
        printf("  c = %.3f\n", seen);
    if (seen <= bound)
        return PASSED;
    const struct worst_element *w = &t->worst;
    return suite_fail("c = %.4g, over %g; worst is element %" PRId64 " of row %" PRId64
                      ": %.9g%+.9gi for %.9g%+.9gi",
                      seen, bound, w->index, w->row, w->got.re, w->got.im, w->expected.re,
                      w->expected.im);
}

verdict check_values(const test_case *c, uint64_t *digests) {
    trial t = {0};
    verdict result = arrays_open(&t.arrays, c);
    if (result == PASSED)
        t.signal = signal_for(c, settings.seed);
    for (int64_t left = signal_rounds(c); left > 0 && result == PASSED; left--) {
        uint64_t first = 0, second = 0;
        result = run_round(&t, digests, &first);
        if (result == PASSED && c->run_twice) {
            result = run_round(&t, NULL, &second);
            if (result == PASSED && first != second)
                result = suite_fail("a second run of the plan gave other bits");
        }
        t.first_row += case_batch(c);
    }
    if (result == PASSED)
        result = hold_to_bound(&t);
    arrays_close(&t.arrays);
    return result;
}

bool is_servable(const test_case *c) {
    switch (c->options.algorithm) {
    case GYRE_ALGORITHM_BUTTERFLIES:
        return largest_factor_of(c) <= LARGEST_BUTTERFLY;
    case GYRE_ALGORITHM_RADER:
        for (int d = 0; d < c->problem.rank; d++)
            if (largest_prime_factor(core_length(c, d)) != core_length(c, d))
                return false;
        return true;
    default:
        return true;
    }
}

static verdict check_case(const test_case *c, const void *context) {
    (void)context;
    if (is_servable(c))
        return check_values(c, NULL);
    gyre_plan plan = 0;
    gyre_status status = gyre_plan_general(&plan, &c->problem, &c->options);
    if (status == GYRE_ERROR_UNSUPPORTED)
        return PASSED;
    if (status == GYRE_OK)
        gyre_destroy(plan);
    return suite_fail("the algorithm does not serve these lengths, but planning gave %s",
                      gyre_status_name(status));
}

void submit_case(const test_case *c) {
    suite_submit(c, check_case, NULL);
}
