/* With the chirp c[t] = exp(sign pi i t^2 / n): X[m] = conj c[m] sum_j (conj c[j] x[j]) c[j+m]. */
#include "plan/bluestein.h"

static gy_factors chirp(int64_t n, int sign) {
    return (gy_factors){
        .constant = {1, 0}, .sign = sign, .order = 2 * n, .power = {0, 1}, .curve = 2};
}

static int64_t term_count(gy_transform whole) {
    return whole.inputs + whole.outputs - 1;
}

/* h[-t] = c[t], and c[n - t] = c[n + t] = (-1)^n c[t]. */
static void fill(gy_tables *tables, const gy_step *step, void *h) {
    const int64_t n = step->whole.n;
    const int64_t terms = term_count(step->whole);
    const gy_factors factors = chirp(n, step->whole.sign);
    gy_factor_cursor at = gy_first_factor(tables, &factors, false);
    for (int64_t t = 0; 2 * t <= n && t < terms; t++) {
        const gy_complex c = gy_next_factor(&at);
        const int64_t places[4] = {t, n - t, n + t, 2 * n - t};
        for (int i = 0; i < 4; i++) {
            if (places[i] < terms) {
                gy_set_complex(tables, h, places[i] ? step->transform.n - places[i] : 0,
                               gy_scaled(c, i % 3 && n % 2 ? -1 : 1));
            }
        }
    }
}

static gy_step apply(gy_tables *tables, gy_transform whole, int64_t length) {
    gy_transform padded = whole;
    padded.n = length;
    padded.sign = -1;
    gy_step step = gy_begin_rewrite(tables, gy_bluestein.name, whole, padded);
    step.convolution.fill = fill;
    gy_segment chirped = {.count = whole.inputs,
                          .array = {{0, 1}, {0, 1}},
                          .numbers = {{0, 1}, {0, 1}},
                          .factors = chirp(whole.n, -whole.sign)};
    gy_add_segment(tables, &step.load, chirped);
    chirped.count = whole.outputs;
    gy_add_segment(tables, &step.store, chirped);
    return step;
}

const gy_rewrite gy_bluestein = {.name = "Bluestein", .apply = apply, .least_length = term_count};
