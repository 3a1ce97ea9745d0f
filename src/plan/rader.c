/* With a generator g modulo p, and w as the root of order p:
 * X[g^m] = x[0] + sum_j x[g^j] w^(g^(j+m)). */
#include "plan/rader.h"

static const gy_walk ALL = {0, 1};

static int64_t term_count(gy_transform whole) {
    return 2 * whole.n - 3;
}

/* h[-t] = w^(g^t), which half a period later is its own conjugate. */
static void fill(gy_tables *tables, const gy_step *step, void *h) {
    const int64_t p = step->whole.n;
    const int64_t length = step->transform.n;
    const int64_t terms = length == p - 1 ? length : term_count(step->whole);
    const gy_roots *roots = gy_roots_of(tables, p);
    const uint32_t *powers = gy_generator_powers(tables, p);
    for (int64_t first = 0; first < p / 2; first++) {
        gy_complex w = gy_root(roots, powers[first], step->whole.sign);
        for (int64_t t = first; t < terms; t += p / 2) {
            gy_set_complex(tables, h, t ? length - t : 0, w);
            w.im = -w.im;
        }
    }
}

static gy_step begin(gy_tables *tables, const char *name, gy_transform whole, int64_t length) {
    gy_transform padded = gy_transform_of(GYRE_C2C, length, -1);
    padded.inputs = padded.outputs = whole.n - 1;
    return gy_begin_rewrite(tables, name, whole, padded);
}

static gy_step apply(gy_tables *tables, gy_transform whole, int64_t length) {
    gy_step step = begin(tables, gy_rader.name, whole, length);
    step.convolution = (gy_convolution){.fill = fill, .has_extra = true};
    const gy_segment permuted = {
        .count = whole.n - 1, .array = {ALL, ALL}, .numbers = {ALL, ALL}, .prime = whole.n};
    const gy_segment first = {
        .count = 1, .array = {ALL, ALL}, .numbers = {{length, 1}, {length, 1}}};
    for (int i = 0; i < 4; i++) {
        gy_add_segment(tables, i < 2 ? &step.load : &step.store, i % 2 ? first : permuted);
    }
    return step;
}

const gy_rewrite gy_rader = {.name = "Rader", .apply = apply, .least_length = term_count};

/* For real input, the sum is a real convolution with Hartley's kernel. Padded, it is a product
 * modulo z^(2 length) + 1, which real data lets us take modulo z^length - i alone. Twisting
 * number j by the j-th power of a root of i makes that a cyclic convolution. */

/* cos + sin at the angle of g^(-t). */
static double hartley_term(const gy_roots *roots, const uint32_t *powers, int64_t t) {
    const gy_complex w = gy_root(roots, powers[t > 0 ? roots->order - 1 - t : -t], 1);
    return w.re + w.im;
}

static void fill_twisted(gy_tables *tables, const gy_step *step, void *h) {
    const int64_t p = step->whole.n;
    const int64_t length = step->transform.n;
    const gy_roots *roots = gy_roots_of(tables, p);
    const uint32_t *powers = gy_generator_powers(tables, p);
    gy_factor_cursor twists = gy_first_factor(tables, &step->load.segments->factors, false);
    for (int64_t t = 0; t < length; t++) {
        const gy_complex term = {t < p - 1 ? hartley_term(roots, powers, t) : 0,
                                 length - t < p - 1 ? -hartley_term(roots, powers, t - length) : 0};
        gy_set_complex(tables, h, t, gy_product(term, gy_next_factor(&twists)));
    }
}

static gy_step apply_twisted(gy_tables *tables, gy_transform whole, int64_t length) {
    gy_step step = begin(tables, gy_real_rader.name, whole, length);
    step.convolution.fill = fill_twisted;
    gy_add_segment(tables, &step.load,
                   (gy_segment){.count = whole.n - 1,
                                .array = {ALL},
                                .numbers = {ALL, ALL},
                                .factors = {.sign = 1, .order = 4 * length, .power = ALL},
                                .prime = whole.n});
    return step;
}

static int64_t twisted_length(gy_transform whole) {
    return whole.n - 1;
}

const gy_rewrite gy_real_rader = {
    .name = "real Rader", .apply = apply_twisted, .least_length = twisted_length};

/* Result -m belongs to bin g^(-m), and result -(m + half) to its mirror image. */
const gy_rader_bin *gy_real_rader_bins(gy_tables *tables, const gy_step *step) {
    const int64_t p = step->whole.n;
    const int64_t length = step->transform.n;
    const int64_t half = p / 2;
    const uint32_t *powers = gy_generator_powers(tables, p);
    const gy_roots *twists = gy_roots_of(tables, 4 * length);
    gy_rader_bin *bins = gy_temporary(tables, (size_t)half * sizeof *bins);
    for (int64_t m = 0; m < half; m++) {
        const int64_t bin = powers[m ? p - 1 - m : 0];
        bins[m].bin = bin > half ? p - bin : bin;
        for (int i = 0; i < 2; i++) {
            const int64_t t = (bin > half) == i ? m + half : m;
            bins[m].results[i] = t ? length - t : 0;
            bins[m].factors[i] = gy_scaled(gy_root(twists, t, 1), 0.5);
        }
    }
    return bins;
}
