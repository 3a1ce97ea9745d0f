/* Makes the three types of signal. C2R is throughout the real part of a complex transform in which
 * each bin that stands for a conjugate pair counts twice. */
#include "signals.h"

#include <math.h>
#include <string.h>

#include "reference_r2r.h"

enum {
    PATTERNS = 3,                  /* so that neighbouring rows differ in more than their gain */
    LONGEST_WITH_PATTERNS = 16384, /* past this, the reference's time matters more */
    MOST_REPEATED_ELEMENTS = 65536 /* the work spent on more rounds of a nearly constant input */
};

static double noise(uint64_t seed, int64_t index) {
    return (float)(2 * to_unit(mix(seed, (uint64_t)index)) - 1);
}

static sample noise_sample(const test_signal *s, uint64_t seed, int64_t index) {
    bool real = s->kind == GYRE_R2C || s->kind == GYRE_R2R;
    return (sample){noise(seed, 2 * index), real ? 0 : noise(seed, 2 * index + 1)};
}

static bool stands_for_pair(gyre_kind kind, int64_t j, int64_t n) {
    return kind == GYRE_C2R && j > 0 && 2 * j < n;
}

/* Zero padding and zero strides leave fewer independent values than there are outputs. */
int64_t signal_rounds(const test_case *c) {
    footprint in = case_footprint(c, INPUT);
    int64_t rows = in.rows.count;
    int64_t outputs = rows * case_footprint(c, OUTPUT).elements.count;
    int64_t inputs = min64(rows * in.elements.count, divide_up(in.high - in.low, 2));
    int64_t wanted = min64(divide_up(LEAST_VALUES, inputs), MOST_REPEATED_ELEMENTS / outputs);
    return max64(divide_up(LEAST_VALUES, outputs), wanted);
}

/* The same points, as offsets into a packed array of the full transformed lengths. */
static grid within_full_array(const test_case *c, grid g) {
    int64_t stride = 1;
    for (int d = g.rank - 1; d >= 0; d--) {
        g.stride[d] = stride;
        stride *= c->problem.dims[d].n;
    }
    return g;
}

static void draw_inputs(test_signal *s, const footprint *in, int64_t period) {
    s->inputs = allocate_zeros(s->patterns * s->in_count, sizeof(sample));
    cursor row = {0};
    for (int64_t p = 0; p < s->patterns; p++, advance(&row, &in->rows)) {
        /* Where elements share an address, the address decides the value. */
        uint64_t seed = mix(s->seed, (uint64_t)(in->overlaps ? p / in->rows.count : p));
        cursor at = {.offset = row.offset};
        for (int64_t j = 0; j < s->in_count; j++, advance(&at, &in->elements)) {
            int64_t index = in->overlaps ? at.offset : j;
            s->inputs[p * s->in_count + j] = noise_sample(s, seed, period ? index % period : index);
        }
    }
}

static gyre_r2r_kind computed_kind(const test_case *c, int d) {
    return r2r_directed(c->problem.r2r_kinds[d], c->problem.direction);
}

static void make_random(test_signal *s, const test_case *c, const footprint *in,
                        const footprint *out) {
    const gyre_problem *problem = &c->problem;
    draw_inputs(s, in, c->input_period * in->rows.stride[0]);

    wide *full = allocate_zeros(s->patterns * s->n, sizeof(wide));
    grid read = within_full_array(c, in->elements), written = within_full_array(c, out->elements);
    int last = problem->rank > 0 ? problem->rank - 1 : 0;
    for (int64_t p = 0; p < s->patterns; p++) {
        cursor at = {.offset = p * s->n};
        for (int64_t j = 0; j < s->in_count; j++, advance(&at, &read)) {
            sample x = s->inputs[p * s->in_count + j];
            double weight = stands_for_pair(s->kind, at.index[last], problem->dims[last].n) ? 2 : 1;
            full[at.offset] = (wide){weight * x.re, weight * x.im};
        }
    }
    int64_t outer = s->patterns;
    for (int d = 0; d < problem->rank; outer *= problem->dims[d++].n)
        if (s->kind == GYRE_R2R)
            reference_r2r(full, outer, problem->dims[d].n, read.stride[d], computed_kind(c, d),
                          c->options.orthogonal);
        else
            reference_transform(full, outer, problem->dims[d].n, read.stride[d]);

    /* Cropping moves each value towards the front, so it needs no second array. */
    for (int64_t p = 0; p < s->patterns; p++) {
        cursor at = {.offset = p * s->n};
        for (int64_t k = 0; k < s->out_count; k++, advance(&at, &written))
            full[p * s->out_count + k] = full[at.offset];
    }
    s->results = full;
}

static wide *draw_wide(const test_signal *s, uint64_t salt, int64_t count) {
    wide *values = allocate_zeros(count, sizeof(wide));
    for (int64_t j = 0; j < count; j++) {
        sample x = noise_sample(s, mix(s->seed, salt), j);
        values[j] = (wide){x.re, x.im};
    }
    return values;
}

/* The sum over a product factors into two short sums, so a bin costs sqrt(n) terms, not n. */
static wide product_result(const test_signal *s, int64_t k) {
    int64_t blocks = s->in_count / s->block, tail_start = blocks * s->block;
    wide body = wide_multiply(reference_bin(&s->table, s->slow, blocks, k * s->block % s->n),
                              reference_bin(&s->table, s->fast, s->block, k));
    wide tail = reference_bin(&s->table, s->tail, s->in_count - tail_start, k);
    wide sum = wide_add(body, wide_multiply(tail, root(&s->table, tail_start * k)));
    if (s->kind == GYRE_C2R) {
        sum.re = 2 * sum.re - analytic_input(s, 0).re;
        if (s->n % 2 == 0)
            sum.re -= (k % 2 ? -1 : 1) * analytic_input(s, s->n / 2).re;
    }
    return sum;
}

static void make_product(test_signal *s, rng *r) {
    s->block = (int64_t)sqrt((double)s->in_count) | 1;
    s->slow = draw_wide(s, 1, s->in_count / s->block);
    s->fast = draw_wide(s, 2, s->block);
    s->tail = draw_wide(s, 3, s->block);
    s->results = allocate_zeros(SAMPLED_BINS, sizeof(wide));
    for (int i = 0; i < SAMPLED_BINS; i++)
        s->bins[i] = draw(r, (int)(i * s->out_count / SAMPLED_BINS),
                          (int)((i + 1) * s->out_count / SAMPLED_BINS) - 1);
    s->bins[0] = 0;
    s->bins[SAMPLED_BINS - 1] = s->out_count - 1;
    for (int i = 0; i < SAMPLED_BINS; i++)
        s->results[i] = product_result(s, s->bins[i]);
}

/* The tone gives every input a part in the result, and the impulse, of like energy, every bin. */
static void make_tone(test_signal *s, rng *r) {
    s->tone_bin = draw(r, (int)(s->n / 8), (int)(s->n / 3)) | 1;
    s->impulse_at = draw(r, (int)(s->n / 8), (int)(s->n / 3)) | 1;
    s->impulse_height = sqrtl((long double)s->n);
}

sample analytic_input(const test_signal *s, int64_t j) {
    wide x;
    if (s->type == SIGNAL_TONE) {
        x = wide_conjugate(root(&s->table, j * s->tone_bin));
        x.re += j == s->impulse_at ? s->impulse_height : 0;
    } else if (j / s->block < s->in_count / s->block) {
        x = wide_multiply(s->slow[j / s->block], s->fast[j % s->block]);
    } else {
        x = s->tail[j % s->block];
    }
    return (sample){(double)x.re, (double)x.im};
}

wide tone_result(const test_signal *s, int64_t k) {
    wide height = {s->impulse_height * (s->kind == GYRE_C2R ? 2 : 1), 0};
    wide result = wide_multiply(height, root(&s->table, k * s->impulse_at));
    if (k == s->tone_bin)
        result.re += (long double)s->n / (s->kind == GYRE_R2C ? 2 : 1);
    return result;
}

/* All that a signal depends on. */
typedef struct signal_key {
    int64_t type, kind, patterns, period, orthogonal;
    int64_t n[GYRE_MAX_RANK], read[GYRE_MAX_RANK], r2r_kinds[GYRE_MAX_RANK];
    int64_t overlapping[3][GYRE_MAX_RANK];
} signal_key;

static signal_key key_of(const test_case *c, const footprint *in) {
    signal_key key = {.type = c->signal,
                      .kind = c->problem.kind,
                      .period = c->input_period,
                      .orthogonal = c->options.orthogonal};
    for (int d = 0; d < c->problem.rank; d++) {
        key.n[d] = c->problem.dims[d].n;
        key.r2r_kinds[d] = computed_kind(c, d);
        key.read[d] = in->elements.n[d];
    }
    if (in->overlaps) {
        key.patterns = c->input_period ? c->input_period : in->rows.count * signal_rounds(c);
        memcpy(key.overlapping[0], in->elements.stride, sizeof key.overlapping[0]);
        memcpy(key.overlapping[1], in->rows.stride, sizeof key.overlapping[1]);
        memcpy(key.overlapping[2], in->rows.n, sizeof key.overlapping[2]);
    } else {
        int64_t least = case_length(c) <= LONGEST_WITH_PATTERNS ? PATTERNS : 1;
        int64_t values = min64(in->elements.count, case_footprint(c, OUTPUT).elements.count);
        int64_t affordable = max64(MOST_REPEATED_ELEMENTS / case_length(c), 1);
        key.patterns = max64(least, min64(divide_up(LEAST_VALUES, values), affordable));
    }
    return key;
}

const test_signal *signal_for(const test_case *c, uint64_t seed) {
    static test_signal s;
    static signal_key kept;
    footprint in = case_footprint(c, INPUT), out = case_footprint(c, OUTPUT);
    signal_key key = key_of(c, &in);
    if (memcmp(&key, &kept, sizeof key) == 0)
        return &s;
    kept = key;

    void *owned[] = {s.inputs, s.results, s.slow, s.fast, s.tail};
    for (int i = 0; i < COUNT(owned); i++)
        free(owned[i]);
    roots_destroy(&s.table);
    s = (test_signal){.type = c->signal,
                      .kind = c->problem.kind,
                      .seed = mix(seed, (uint64_t)case_length(c)),
                      .n = case_length(c),
                      .in_count = in.elements.count,
                      .out_count = out.elements.count,
                      .patterns = key.patterns};
    if (s.type == SIGNAL_RANDOM) {
        make_random(&s, c, &in, &out);
    } else {
        rng r = {.seed = s.seed};
        s.table = roots_create(s.n);
        (s.type == SIGNAL_PRODUCT ? make_product : make_tone)(&s, &r);
    }
    return &s;
}
