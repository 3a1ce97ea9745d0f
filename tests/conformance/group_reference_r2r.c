/* Holds the real-to-real reference to the definitions' plain sums, and to values from SciPy. */
#include <float.h>
#include <math.h>

#include "reference_r2r.h"
#include "signals.h"
#include "suite.h"

/* Of pi * numerator / denominator. */
static long double angle(int64_t numerator, int64_t denominator) {
    return acosl(-1) * (long double)(numerator % (2 * denominator)) / (long double)denominator;
}

/* What x[j] adds to y[k]. */
static long double term(gyre_r2r_kind kind, bool orthogonal, int64_t n, int64_t j, int64_t k) {
    long double end = orthogonal ? sqrtl(2) : 1, turn = angle(2 * j * k, n);
    int64_t last = n - 1;
    switch (kind) {
    case GYRE_DCT1:
        return (j > 0 && j < last ? 2 : end) * cosl(angle(j * k, max64(last, 1))) /
               (k > 0 && k < last ? 1 : end);
    case GYRE_DCT2:
        return 2 * cosl(angle((2 * j + 1) * k, 2 * n)) / (k > 0 ? 1 : end);
    case GYRE_DCT3:
        return (j > 0 ? 2 : end) * cosl(angle(j * (2 * k + 1), 2 * n));
    case GYRE_DCT4:
        return 2 * cosl(angle((2 * j + 1) * (2 * k + 1), 4 * n));
    case GYRE_DST1:
        return 2 * sinl(angle((j + 1) * (k + 1), n + 1));
    case GYRE_DST2:
        return 2 * sinl(angle((2 * j + 1) * (k + 1), 2 * n)) / (k < last ? 1 : end);
    case GYRE_DST3:
        return (j < last ? 2 : end) * sinl(angle((j + 1) * (2 * k + 1), 2 * n));
    case GYRE_DST4:
        return 2 * sinl(angle((2 * j + 1) * (2 * k + 1), 4 * n));
    case GYRE_TO_HALFCOMPLEX:
        return k <= n - k ? cosl(turn) : -sinl(angle(2 * j * (n - k), n));
    case GYRE_FROM_HALFCOMPLEX:
        if (j > n - j)
            return -2 * sinl(angle(2 * (n - j) * k, n));
        return (j > 0 && j < n - j ? 2 : 1) * cosl(turn);
    default:
        return cosl(turn) + sinl(turn);
    }
}

/* On all patterns, as one short pattern may nearly cancel. */
static verdict check_plain_sum(const test_case *c, const void *context) {
    (void)context;
    const test_signal *s = signal_for(c, settings.seed);
    long double error = 0, energy = 0;
    long double *weights = allocate_zeros(s->n, sizeof *weights);
    for (int64_t k = 0; k < s->n; k += divide_up(s->n, 70)) {
        for (int64_t j = 0; j < s->n; j++)
            weights[j] = term(c->problem.r2r_kinds[0], c->options.orthogonal, s->n, j, k);
        for (int64_t p = 0; p < s->patterns; p++) {
            long double sum = 0;
            for (int64_t j = 0; j < s->n; j++)
                sum += weights[j] * signal_input(s, p, j).re;
            error += wide_norm(wide_subtract(s->results[p * s->n + k], (wide){sum, 0}));
            energy += sum * sum;
        }
    }
    free(weights);
    double relative = (double)sqrtl(error / energy) / DBL_EPSILON;
    return relative <= 0.1 ? PASSED
                           : suite_fail("the reference is %g eps from the plain sum", relative);
}

/* From scipy.fft 1.17: dct and dst, and rfft, irfft and fft for the last three. */
enum { KNOWN_LENGTH = 5 };
static const double known_input[KNOWN_LENGTH] = {1, 2, -1, 4, 0.5};

// clang-format off
static const struct known_output {
    gyre_r2r_kind kind;
    bool orthogonal;
    double values[KNOWN_LENGTH];
} known_outputs[] = {
    {GYRE_DCT1, false,
     {11.5, -2.32842712474619, 3.5, 3.32842712474619, -12.5}},
    {GYRE_DCT1, true,
     {8.57106781186548, -2.12132034355964, 4.12132034355964, 3.53553390593274, -8.39949493661167}},
    {GYRE_DCT2, false,
     {13, -1.40008449287474, 0.718847050625474, 4.39201131747309, -10.7811529493745}},
    {GYRE_DCT2, true,
     {9.19238815542512, -1.40008449287474, 0.718847050625474, 4.39201131747309, -10.7811529493745}},
    {GYRE_DCT3, false,
     {8.19749108914545, -4.44829412681639, 4, 6.06632811556628, -8.81552507789535}},
    {GYRE_DCT3, true,
     {8.61170465151855, -4.03408056444329, 4.41421356237309, 6.48054167793938, -8.40131151552225}},
    {GYRE_DCT4, false,
     {7.91354767852726, -4.53353275358989, 6.36396103067893, -4.09651672914107, -9.05767048416263}},
    {GYRE_DST1, false,
     {9.89230484541326, -2.59807621135332, 5, 4.33012701892219, -10.8923048454133}},
    {GYRE_DST2, false,
     {8.63525491562421, -3.21644081288814, 8.13525491562421, 3.30219752546505, -11}},
    {GYRE_DST2, true,
     {8.63525491562421, -3.21644081288814, 8.13525491562421, 3.30219752546505, -7.77817459305202}},
    {GYRE_DST3, false,
     {9.45959313953112, -0.398055953159171, 4.5, 1.39805595315917, -10.4595931395311}},
    {GYRE_DST3, true,
     {9.66669992071767, -0.605162734345719, 4.70710678118655, 1.19094917197262, -10.2524863583446}},
    {GYRE_DST4, false,
     {8.83035790076763, 1.30203855497633, 0.707106781186548, 10.0180049756105, -6.47835251081243}},
    {GYRE_TO_HALFCOMPLEX, false,
     {6.5, -0.654508497187474, -0.0954915028125263, -5.63696045991448, 1.51234148701964}},
    {GYRE_FROM_HALFCOMPLEX, false,
     {3, -1.79923656838525, 4.16656491181907, -9.87476884431844, 9.50744050088462}},
    {GYRE_HARTLEY, false,
     {6.5, -2.16684998420711, 5.54146895710195, -5.732451962727, 0.857832989832162}},
};
// clang-format on

static verdict check_known_output(const test_case *c, const void *context) {
    const struct known_output *known = context;
    wide data[KNOWN_LENGTH];
    for (int j = 0; j < KNOWN_LENGTH; j++)
        data[j] = (wide){known_input[j], 0};
    reference_r2r(data, 1, KNOWN_LENGTH, 1, c->problem.r2r_kinds[0], c->options.orthogonal);
    for (int k = 0; k < KNOWN_LENGTH; k++)
        if (!(fabsl(data[k].re - known->values[k]) <= 1e-13))
            return suite_fail("the reference has %.15Lg at %d, and SciPy %.15g", data[k].re, k,
                              known->values[k]);
    return PASSED;
}

static test_case line_of(gyre_r2r_kind kind, bool orthogonal, int64_t n) {
    test_case c = case_packed(variant_of(GYRE_R2R, GYRE_F64, GYRE_FORWARD), (shape){1, {n}, 1});
    case_set_r2r_kind(&c, 0, kind);
    c.options.orthogonal = orthogonal;
    return c;
}

void submit_r2r_references(void) {
    static const int64_t lengths[] = {1, 2, 3, 4, 5, 6, 7, 8, 15, 16, 17, 33, 34, 64, 511, 512};
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++)
        for (int orthogonal = 0; orthogonal <= 1; orthogonal++)
            for (int i = kind == GYRE_DCT1; i < COUNT(lengths); i++) {
                test_case c = line_of(kind, orthogonal, lengths[i]);
                suite_submit(&c, check_plain_sum, NULL);
            }
    for (int i = 0; i < COUNT(known_outputs); i++) {
        const struct known_output *known = &known_outputs[i];
        test_case c = line_of(known->kind, known->orthogonal, KNOWN_LENGTH);
        suite_submit(&c, check_known_output, known);
    }
}
