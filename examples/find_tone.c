/* Finds the frequency and the amplitude of a tone with a real-to-complex plan. */
#include <complex.h>
#include <math.h>

#include "check.h"

enum { RATE = 8000, N = 1000, BINS = N / 2 + 1 };

int main(void) {
    float signal[N];
    for (int i = 0; i < N; i++)
        signal[i] = (float)(0.25 * sin(2 * M_PI * 440 * i / RATE));

    float complex spectrum[BINS];
    gyre_plan plan;
    check(gyre_plan_1d(&plan, GYRE_R2C, GYRE_F32, GYRE_FORWARD, N, 1, NULL));
    check(gyre_execute(plan, signal, spectrum));
    check(gyre_destroy(plan));

    int peak = 0;
    for (int bin = 1; bin < BINS; bin++)
        if (cabsf(spectrum[bin]) > cabsf(spectrum[peak]))
            peak = bin;
    int frequency = peak * RATE / N;
    double amplitude = 2.0 * cabsf(spectrum[peak]) / N;
    printf("%d Hz, amplitude %.4f\n", frequency, amplitude);
    return frequency == 440 && fabs(amplitude - 0.25) < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
