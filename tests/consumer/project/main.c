/* A user's program: one small transform and one job, checked. */
#include <gyre.h>
#include <stdio.h>

static const double SIGNAL[4] = {1, 2, 3, 4};

/* Runs the plan that `planned` reports on, and compares its six values. */
static int fails(gyre_status planned, const gyre_plan *plan, const double *expected) {
    double result[6];
    if (planned != GYRE_OK || gyre_execute(*plan, SIGNAL, result) != GYRE_OK ||
        gyre_destroy(*plan) != GYRE_OK) {
        fprintf(stderr, "%s\n", gyre_last_error());
        return 1;
    }
    for (int i = 0; i < 6; i++) {
        double error = result[i] - expected[i];
        if (!(error > -1e-14 && error < 1e-14)) {
            fprintf(stderr, "value %d is %.17g, not %g\n", i, result[i], expected[i]);
            return 1;
        }
    }
    return 0;
}

int main(void) {
    const double spectrum[6] = {10, 0, -2, 2, -2, 0};
    const double filter[3] = {1, 0, -1}, filtered[6] = {1, 2, 2, 2, -3, -4};
    const gyre_convolution job = {.struct_size = sizeof job,
                                  .precision = GYRE_F64,
                                  .channels = 1,
                                  .lengths = {4},
                                  .taps = {3},
                                  .filter = filter};
    gyre_plan plan;
    return fails(gyre_plan_1d(&plan, GYRE_R2C, GYRE_F64, GYRE_FORWARD, 4, 1, NULL), &plan,
                 spectrum) ||
           fails(gyre_plan_convolution(&plan, &job, NULL), &plan, filtered);
}
