/* A spectrum meter for an audio thread. Everything is allocated beforehand: with a workspace, a
 * one-thread plan takes no lock and makes no system call. */
#include <complex.h>
#include <math.h>

#include "check.h"

enum { BLOCK = 480, CHANNELS = 2, BINS = BLOCK / 2 + 1 };

typedef struct meter {
    gyre_plan plan;
    void *workspace;
    float complex spectra[CHANNELS][BINS];
} meter;

static void meter_open(meter *self) {
    /* The strides pick each channel out of the interleaved samples. */
    gyre_problem problem = {
        .struct_size = sizeof problem,
        .kind = GYRE_R2C,
        .precision = GYRE_F32,
        .rank = 1,
        .dims = {{.n = BLOCK, .in_stride = CHANNELS, .out_stride = 1}},
        .loop_rank = 1,
        .loops = {{.n = CHANNELS, .in_stride = 1, .out_stride = BINS}},
    };
    gyre_options options = {.struct_size = sizeof options,
                            .placement = GYRE_OUT_OF_PLACE,
                            .scaling = GYRE_SCALE_FACTOR,
                            .scale_factor = 2.0 / BLOCK};
    size_t bytes;
    check(gyre_plan_general(&self->plan, &problem, &options));
    check(gyre_get_workspace_size(self->plan, &bytes));
    check(gyre_alloc(options.device, bytes, &self->workspace));
    check(gyre_set_workspace(self->plan, self->workspace, bytes));
}

static gyre_status audio_callback(meter *self, const float *samples) {
    return gyre_execute(self->plan, samples, self->spectra);
}

static void meter_close(meter *self) {
    check(gyre_destroy(self->plan));
    check(gyre_free((gyre_device){GYRE_CPU, 0}, self->workspace));
}

int main(void) {
    float samples[BLOCK][CHANNELS];
    for (int i = 0; i < BLOCK; i++) {
        samples[i][0] = (float)(0.5 * sin(2 * M_PI * 10 * i / BLOCK));
        samples[i][1] = (float)(0.1 * sin(2 * M_PI * 30 * i / BLOCK));
    }

    meter levels;
    meter_open(&levels);
    check(audio_callback(&levels, &samples[0][0]));
    meter_close(&levels);

    double left = cabsf(levels.spectra[0][10]), right = cabsf(levels.spectra[1][30]);
    printf("left %.4f in bin 10, right %.4f in bin 30\n", left, right);
    return fabs(left - 0.5) < 1e-6 && fabs(right - 0.1) < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
