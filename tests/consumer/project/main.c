/* A user's program: one small transform, checked. */
#include <gyre.h>
#include <stdio.h>

int main(void) {
    const double signal[4] = {1, 2, 3, 4}, expected[6] = {10, 0, -2, 2, -2, 0};
    double spectrum[6];
    gyre_plan plan;
    if (gyre_plan_1d(&plan, GYRE_R2C, GYRE_F64, GYRE_FORWARD, 4, 1, NULL) != GYRE_OK ||
        gyre_execute(plan, signal, spectrum) != GYRE_OK || gyre_destroy(plan) != GYRE_OK) {
        fprintf(stderr, "%s\n", gyre_last_error());
        return 1;
    }
    for (int i = 0; i < 6; i++) {
        double error = spectrum[i] - expected[i];
        if (!(error > -1e-14 && error < 1e-14)) {
            fprintf(stderr, "value %d is %.17g, not %g\n", i, spectrum[i], expected[i]);
            return 1;
        }
    }
    return 0;
}
