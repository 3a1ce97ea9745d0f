/* The page's WebAssembly: the power spectrum of the newest samples, by Welch's method. */
#include <gyre.h>

enum { SAMPLES = 2048, N = 1024, BINS = 256 }; /* as in spectrogram.js */

static gyre_plan plan;
static float samples[SAMPLES];
static float powers[BINS];

float *sample_array(void) {
    return samples;
}

/* NULL on failure, whose reason gyre_last_error gives. */
const float *measure_powers(void) {
    const gyre_frames frames = {
        .struct_size = sizeof frames, .samples = SAMPLES, .n = N, .hop = N / 2, .bins = BINS};
    if (!plan && gyre_plan_welch(&plan, &frames, NULL) != GYRE_OK)
        return NULL;
    return gyre_execute(plan, samples, powers) == GYRE_OK ? powers : NULL;
}
