/* Finds a tone in an averaged spectrum, and then its exact frequency by zooming in on that bin. */
#include <complex.h>
#include <math.h>

#include "check.h"

enum { RATE = 8000, SAMPLES = 2 * RATE, N = 1000, BINS = N / 2 + 1, ZOOMED = 160 };

static int peak_of(const float *values, int count) {
    int peak = 0;
    for (int i = 1; i < count; i++)
        if (values[i] > values[peak])
            peak = i;
    return peak;
}

int main(void) {
    static float signal[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        signal[i] = (float)(0.25 * sin(2 * M_PI * 442.3 * i / RATE));

    gyre_frames frames = {.struct_size = sizeof frames, .samples = SAMPLES, .n = N, .hop = N / 2};
    gyre_plan plan;
    float sizes[BINS];
    check(gyre_plan_welch(&plan, &frames, NULL));
    check(gyre_execute(plan, signal, sizes));
    check(gyre_destroy(plan));
    int bin = peak_of(sizes, BINS);

    gyre_chirp_z zoom = {.struct_size = sizeof zoom,
                         .samples = SAMPLES,
                         .bins = ZOOMED,
                         .start = (bin - 1.0) / N,
                         .step = 2.0 / N / ZOOMED};
    float complex spectrum[ZOOMED];
    check(gyre_plan_chirp_z(&plan, &zoom, NULL));
    check(gyre_execute(plan, signal, spectrum));
    check(gyre_destroy(plan));
    for (int k = 0; k < ZOOMED; k++)
        sizes[k] = cabsf(spectrum[k]);
    int peak = peak_of(sizes, ZOOMED);

    double frequency = RATE * (zoom.start + peak * zoom.step);
    double amplitude = 2.0 * sizes[peak] / SAMPLES;
    printf("near %d Hz: %.1f Hz, amplitude %.4f\n", bin * RATE / N, frequency, amplitude);
    return fabs(frequency - 442.3) < 0.01 && fabs(amplitude - 0.25) < 1e-4 ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE;
}
