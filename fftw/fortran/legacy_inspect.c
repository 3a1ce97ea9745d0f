/* The legacy routines that describe a plan. In a file of their own, so that a static program can
 * define fftw_print_plan itself, as Quantum ESPRESSO does. */
#include "legacy.h"

GYRE_API void LEGACY(print_plan)(const api_plan *plan) {
    X(print_plan)(*plan);
    /* Fortran writes through a buffer of its own. */
    (void)fflush(stdout);
}

GYRE_API void LEGACY(flops)(const api_plan *plan, double *additions, double *products,
                            double *fused) {
    X(flops)(*plan, additions, products, fused);
}

GYRE_API void LEGACY(cost)(double *cost, const api_plan *plan) {
    *cost = X(cost)(*plan);
}

GYRE_API void LEGACY(estimate_cost)(double *cost, const api_plan *plan) {
    *cost = X(estimate_cost)(*plan);
}
