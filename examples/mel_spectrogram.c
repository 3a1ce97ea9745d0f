/* A speech recogniser's front end: 80 mel bands of 16-bit samples, every 10 ms. */
#include <math.h>

#include "check.h"

enum { RATE = 16000, SAMPLES = RATE, N = 400, HOP = 160, BANDS = 80 };

int main(void) {
    static int16_t rising[SAMPLES]; /* from 0 to 4 kHz */
    for (int i = 0; i < SAMPLES; i++)
        rising[i] = (int16_t)(20000 * sin(M_PI * 4000 * i / RATE * i / SAMPLES));

    static float weights[BANDS][N / 2 + 1];
    check(gyre_fill_mel_bands(weights, GYRE_F32, BANDS, N, RATE, 0, 0, GYRE_MEL_SLANEY));
    gyre_frames frames = {.struct_size = sizeof frames,
                          .samples = SAMPLES,
                          .storage = GYRE_STORAGE_I16,
                          .n = N,
                          .hop = HOP,
                          .centring = GYRE_CENTRED_REFLECTION,
                          .output = GYRE_POWER,
                          .bands = {BANDS, weights}};
    gyre_options options = {
        .struct_size = sizeof options, .scaling = GYRE_SCALE_FACTOR, .scale_factor = 1.0 / 32768};
    gyre_plan plan;
    check(gyre_plan_stft(&plan, &frames, GYRE_FORWARD, &options));

    int64_t shape[GYRE_MAX_TENSOR_RANK]; /* channels, frames, bands */
    check(gyre_get_output_shape(plan, shape, NULL));
    void *memory;
    check(gyre_alloc(options.device, (size_t)shape[1] * sizeof(float[BANDS]), &memory));
    float(*mels)[BANDS] = memory;
    check(gyre_execute(plan, rising, mels));
    check(gyre_destroy(plan));

    int falls = 0;
    for (int frame = 10, last = 0; frame < shape[1]; frame += 10) {
        int loudest = 0;
        for (int band = 1; band < BANDS; band++)
            loudest = mels[frame][band] > mels[frame][loudest] ? band : loudest;
        printf("%4d ms: band %d\n", frame * HOP * 1000 / RATE, loudest);
        falls += loudest <= last;
        last = loudest;
    }
    check(gyre_free(options.device, memory));
    return falls == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
