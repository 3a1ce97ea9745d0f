/* Multiplies two polynomials by convolution. The forward plan pads its input with zeros, and the
 * inverse plan scales by 1/N. */
#include <complex.h>
#include <math.h>

#include "check.h"

enum { TERMS = 6, PRODUCT_TERMS = 2 * TERMS - 1, CAPACITY = 2 * PRODUCT_TERMS };

int main(void) {
    /* (1 + x)^5 (1 - x)^5 = (1 - x^2)^5 */
    const double factors[2][TERMS] = {{1, 5, 10, 10, 5, 1}, {1, -5, 10, -10, 5, -1}};
    const double expected[PRODUCT_TERMS] = {1, 0, -5, 0, 10, 0, -10, 0, 5, 0, -1};

    int64_t n;
    check(gyre_next_fast_length(PRODUCT_TERMS, GYRE_R2C, &n));
    gyre_problem both_factors = {
        .struct_size = sizeof both_factors,
        .kind = GYRE_R2C,
        .precision = GYRE_F64,
        .rank = 1,
        .dims = {{.n = n, .in_stride = 1, .out_stride = 1}},
        .in_lengths = {TERMS},
        .loop_rank = 1,
        .loops = {{.n = 2, .in_stride = TERMS, .out_stride = CAPACITY}},
    };
    gyre_options scaled = {.struct_size = sizeof scaled, .scaling = GYRE_SCALE_BY_N};
    gyre_plan forward, inverse;
    check(gyre_plan_general(&forward, &both_factors, NULL));
    check(gyre_plan_1d(&inverse, GYRE_C2R, GYRE_F64, GYRE_INVERSE, n, 1, &scaled));

    double complex spectra[2][CAPACITY];
    double product[CAPACITY];
    check(gyre_execute(forward, factors, spectra));
    for (int64_t bin = 0; bin <= n / 2; bin++)
        spectra[0][bin] *= spectra[1][bin];
    check(gyre_execute(inverse, spectra[0], product));
    check(gyre_destroy(forward));
    check(gyre_destroy(inverse));

    int right = 0;
    for (int i = 0; i < PRODUCT_TERMS; i++) {
        printf("x^%-2d %3ld\n", i, lround(product[i]));
        right += fabs(product[i] - expected[i]) < 1e-12;
    }
    return right == PRODUCT_TERMS ? EXIT_SUCCESS : EXIT_FAILURE;
}
