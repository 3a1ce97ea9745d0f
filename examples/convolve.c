/* Multiplies two polynomials by convolution. The plan keeps one of them as its filter. */
#include <math.h>

#include "check.h"

enum { TERMS = 6, PRODUCT_TERMS = 2 * TERMS - 1 };

int main(void) {
    /* (1 + x)^5 (1 - x)^5 = (1 - x^2)^5 */
    const double factors[2][TERMS] = {{1, 5, 10, 10, 5, 1}, {1, -5, 10, -10, 5, -1}};
    const double expected[PRODUCT_TERMS] = {1, 0, -5, 0, 10, 0, -10, 0, 5, 0, -1};

    gyre_convolution job = {.struct_size = sizeof job,
                            .precision = GYRE_F64,
                            .lengths = {TERMS},
                            .taps = {TERMS},
                            .filter = factors[1]};
    gyre_plan plan;
    double product[PRODUCT_TERMS];
    check(gyre_plan_convolution(&plan, &job, NULL));
    check(gyre_execute(plan, factors[0], product));
    check(gyre_destroy(plan));

    int right = 0;
    for (int i = 0; i < PRODUCT_TERMS; i++) {
        printf("x^%-2d %3ld\n", i, lround(product[i]));
        right += fabs(product[i] - expected[i]) < 1e-12;
    }
    return right == PRODUCT_TERMS ? EXIT_SUCCESS : EXIT_FAILURE;
}
