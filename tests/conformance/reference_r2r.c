/* Each kind is the real part of a zero-padded DFT over its period, with a factor on each input and
 * on each output. The `reference` group holds this to the definitions and to SciPy. */
#include "reference_r2r.h"

#include <math.h>

#include "support/memory.h"

/* The terms of a cosine or sine kind have the angle 2 pi (2j + in)(2k + out) / 4 period. */
static const struct shift {
    int in, out;
} shifts[GYRE_DST4 + 1] = {
    [GYRE_DCT1] = {0, 0}, [GYRE_DCT2] = {1, 0}, [GYRE_DCT3] = {0, 1}, [GYRE_DCT4] = {1, 1},
    [GYRE_DST1] = {2, 2}, [GYRE_DST2] = {1, 2}, [GYRE_DST3] = {2, 1}, [GYRE_DST4] = {1, 1}};

gyre_r2r_kind r2r_directed(gyre_r2r_kind kind, gyre_direction direction) {
    static const gyre_r2r_kind pairs[][2] = {{GYRE_DCT2, GYRE_DCT3},
                                             {GYRE_DST2, GYRE_DST3},
                                             {GYRE_TO_HALFCOMPLEX, GYRE_FROM_HALFCOMPLEX}};
    for (int i = 0; i < COUNT(pairs) && direction == GYRE_INVERSE; i++)
        if (kind == pairs[i][0] || kind == pairs[i][1])
            return pairs[i][kind == pairs[i][0]];
    return kind;
}

int r2r_excess(gyre_r2r_kind kind) {
    return (kind == GYRE_DCT1) - (kind == GYRE_DST1);
}

int64_t r2r_period(gyre_r2r_kind kind, int64_t n) {
    return kind >= GYRE_DCT1 && kind <= GYRE_DST4 ? 2 * (n - r2r_excess(kind)) : n;
}

typedef struct r2r_axis {
    gyre_r2r_kind kind;
    int64_t period;
    long double end_weight;
    roots table; /* of 4 periods */
} r2r_axis;

/* A point on an axis of symmetry is its own mirror image. */
static bool is_end(const r2r_axis *a, int64_t twice_position) {
    return twice_position == 0 || twice_position == a->period;
}

static wide scaled(wide value, long double factor) {
    return (wide){value.re * factor, value.im * factor};
}

static wide input_factor(const r2r_axis *a, int64_t j) {
    if (a->kind == GYRE_FROM_HALFCOMPLEX)
        return 2 * j > a->period ? (wide){0, 2} : (wide){is_end(a, 2 * j) ? 1 : 2, 0};
    if (a->kind > GYRE_DST4)
        return (wide){1, 0};
    struct shift shift = shifts[a->kind];
    return scaled(root(&a->table, 2 * j * shift.out),
                  is_end(a, 2 * j + shift.in) ? a->end_weight : 2);
}

static wide output_factor(const r2r_axis *a, int64_t k) {
    if (a->kind == GYRE_TO_HALFCOMPLEX && 2 * k > a->period)
        return (wide){0, 1};
    if (a->kind > GYRE_DST4)
        return (wide){1, a->kind == GYRE_HARTLEY};
    struct shift shift = shifts[a->kind];
    int64_t to_sine = a->kind >= GYRE_DST1 ? 3 * a->period : 0;
    return scaled(root(&a->table, shift.in * (2 * k + shift.out) + to_sine),
                  is_end(a, 2 * k + shift.out) ? 1 / a->end_weight : 1);
}

void reference_r2r(wide *data, int64_t outer, int64_t n, int64_t inner, gyre_r2r_kind kind,
                   bool orthogonal) {
    int64_t period = r2r_period(kind, n);
    r2r_axis a = {kind, period, orthogonal ? sqrtl(2) : 1, roots_create(4 * period)};
    wide *padded = allocate_zeros(outer * period * inner, sizeof(wide));
    for (int64_t j = 0; j < n; j++) {
        wide factor = input_factor(&a, j);
        for (int64_t o = 0; o < outer; o++)
            for (int64_t i = 0; i < inner; i++)
                padded[(o * period + j) * inner + i] =
                    scaled(factor, data[(o * n + j) * inner + i].re);
    }
    reference_transform(padded, outer, period, inner);
    for (int64_t k = 0; k < n; k++) {
        wide factor = output_factor(&a, k);
        for (int64_t o = 0; o < outer; o++)
            for (int64_t i = 0; i < inner; i++)
                data[(o * n + k) * inner + i] =
                    (wide){wide_multiply(factor, padded[(o * period + k) * inner + i]).re, 0};
    }
    free(padded);
    roots_destroy(&a.table);
}
