/* A reverb and a spectrum meter for an audio thread. Everything is allocated beforehand: a
 * convolver, and a one-thread plan with a workspace, take no lock and make no system call. */
#include <math.h>

#include "check.h"

enum { BLOCK = 480, CHANNELS = 2, BINS = BLOCK / 2 + 1, ECHO = 20 * BLOCK };

typedef struct effect {
    gyre_convolver reverb;
    gyre_plan meter;
    void *workspace;
    float levels[CHANNELS][BINS];
} effect;

static void effect_open(effect *self) {
    static const float response[ECHO + 1] = {[0] = 1, [ECHO] = 0.5F};
    gyre_convolution reverb = {.struct_size = sizeof reverb,
                               .channels = CHANNELS,
                               .taps = {ECHO + 1},
                               .filter = response,
                               .in_strides = {1, CHANNELS}, /* interleaved */
                               .out_strides = {1, CHANNELS}};
    check(gyre_convolver_create(&self->reverb, &reverb));

    gyre_frames meter = {.struct_size = sizeof meter,
                         .channels = CHANNELS,
                         .samples = BLOCK,
                         .n = BLOCK,
                         .hop = BLOCK,
                         .output = GYRE_MAGNITUDE,
                         .signal_strides = {1, CHANNELS}};
    /* Under the Hann window, a tone of amplitude 1 sums to BLOCK / 4. */
    gyre_options options = {
        .struct_size = sizeof options, .scaling = GYRE_SCALE_FACTOR, .scale_factor = 4.0 / BLOCK};
    size_t bytes;
    check(gyre_plan_stft(&self->meter, &meter, GYRE_FORWARD, &options));
    check(gyre_get_workspace_size(self->meter, &bytes));
    check(gyre_alloc(options.device, bytes, &self->workspace));
    check(gyre_set_workspace(self->meter, self->workspace, bytes));
}

static gyre_status audio_callback(effect *self, float *samples) {
    gyre_status status = gyre_convolver_run(self->reverb, samples, samples, BLOCK);
    return status != GYRE_OK ? status : gyre_execute(self->meter, samples, self->levels);
}

static void effect_close(effect *self) {
    check(gyre_convolver_destroy(self->reverb));
    check(gyre_destroy(self->meter));
    check(gyre_free((gyre_device){GYRE_CPU, 0}, self->workspace));
}

int main(void) {
    effect chain;
    effect_open(&chain);
    for (int block = 0; block <= ECHO / BLOCK; block++) {
        float samples[BLOCK][CHANNELS];
        for (int i = 0; i < BLOCK; i++) {
            samples[i][0] = (float)(0.5 * sin(2 * M_PI * 10 * i / BLOCK));
            samples[i][1] = (float)(0.1 * sin(2 * M_PI * 30 * i / BLOCK));
        }
        check(audio_callback(&chain, &samples[0][0]));
    }
    effect_close(&chain);

    /* By now the echo has added half as much again. */
    double left = chain.levels[0][10], right = chain.levels[1][30];
    printf("left %.4f in bin 10, right %.4f in bin 30\n", left, right);
    return fabs(left - 0.75) < 1e-6 && fabs(right - 0.15) < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
