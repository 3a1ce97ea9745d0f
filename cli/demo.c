/* The demo: transforms a whole recording, then checks every bin against a direct DFT. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/audio.h"
#include "commands.h"
#include "files.h"
#include "progress.h"
#include "report.h"
#include "stopwatch.h"

enum { MAX_SAMPLES = 1 << 17 }; /* the direct DFT's time grows as the square of this */

typedef struct complex_double {
    double real, imag;
} complex_double;

/* The relative L2 error of `spectrum` against X[k] = sum of x[j] exp(-2 pi i jk/n). */
static double error_against_direct_dft(const float *signal, const float *spectrum, int64_t n) {
    static complex_double roots[MAX_SAMPLES];
    for (int64_t j = 0; j < n; j++) {
        double angle = -2 * M_PI * (double)j / (double)n;
        roots[j] = (complex_double){cos(angle), sin(angle)};
    }
    double error = 0, norm = 0;
    for (int64_t k = 0; k <= n / 2; k++) {
        complex_double sum = {0, 0};
        for (int64_t j = 0, power = 0; j < n; j++) {
            sum.real += signal[j] * roots[power].real;
            sum.imag += signal[j] * roots[power].imag;
            power += power + k < n ? k : k - n;
        }
        error += pow(spectrum[2 * k] - sum.real, 2) + pow(spectrum[2 * k + 1] - sum.imag, 2);
        norm += pow(sum.real, 2) + pow(sum.imag, 2);
    }
    return error > 0 ? sqrt(error / norm) : error;
}

static bool transform_and_check(const float *signal, int64_t n) {
    static float spectrum[MAX_SAMPLES + 2];
    gyre_device_info cpu = {.struct_size = sizeof cpu};
    gyre_plan plan;
    if (!succeeded(gyre_get_device_info((gyre_device){0}, &cpu), "demo") ||
        !succeeded(gyre_plan_1d(&plan, GYRE_R2C, GYRE_F32, GYRE_FORWARD, n, 1, NULL), "demo"))
        return false;
    timing times;
    char steps[4096];
    bool ran = succeeded(time_plan(plan, signal, spectrum, &times), "demo") &&
               succeeded(gyre_describe(plan, steps, sizeof steps, NULL), "demo");
    gyre_destroy(plan);
    if (!ran)
        return false;
    printf("\n%s\n", steps);
    printf("Instruction set: %s (%s)\n", cpu.instruction_set, cpu.name);
    printf("Time:            %.3f ms for a real f32 transform of %" PRId64 " samples\n",
           1e3 * times.median, n);
    fflush(stdout);

    double start = seconds_now();
    double error = error_against_direct_dft(signal, spectrum, n);
    double bound = 1.5 * FLT_EPSILON * sqrt(fmax(2, log2((double)n)));
    printf("Direct DFT:      %.0f ms, in f64\n", 1e3 * (seconds_now() - start));
    printf("Error:           %.2e relative to the direct DFT (the bound is %.2e)\n", error, bound);
    return error <= bound || FAIL("demo: the error is above the bound");
}

int main(int argc, char **argv) {
    if (argc != 2) {
        report("Usage: gyre_demo MONO.wav");
        return EXIT_USAGE;
    }
    static float signal[MAX_SAMPLES];
    FILE *file = open_seekable_input(argv[1]);
    if (!file)
        return EXIT_FAILURE;
    audio recording;
    bool done = audio_open(&recording, file, argv[1]) &&
                (recording.channels == 1 || FAIL("%s: has %d channels, and the demo takes one",
                                                 argv[1], recording.channels)) &&
                audio_read(&recording, signal, MAX_SAMPLES);
    audio_close(&recording);
    fclose(file);
    clear_progress();
    if (!done)
        return EXIT_FAILURE;
    printf("Recording:       %s (%.2f s at %d Hz)\n", argv[1],
           (double)recording.length / recording.rate, recording.rate);
    return transform_and_check(signal, recording.position) ? EXIT_SUCCESS : EXIT_FAILURE;
}
