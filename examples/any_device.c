/* Runs one plan on the device that the argument names: cpu, cuda, opencl:1 and so on. The upload,
 * the transform and the download are queued on a stream, and waited for once. */
#include <complex.h>
#include <math.h>

#include "check.h"

enum { N = 1000, ROWS = 8, BINS = N / 2 + 1, EXIT_NO_DEVICE = 77 };

int main(int argc, char **argv) {
    gyre_device device;
    int32_t count;
    check(gyre_parse_device(argc > 1 ? argv[1] : "cpu", &device));
    if (gyre_get_device_count(device.type, &count) == GYRE_ERROR_NO_DEVICE) {
        fprintf(stderr, "%s\n", gyre_last_error());
        return EXIT_NO_DEVICE;
    }

    /* Row r is a cosine of r + 1 periods. */
    static float signals[ROWS][N];
    static float complex spectra[ROWS][BINS];
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < N; i++)
            signals[row][i] = (float)cos(2 * acos(-1) * (row + 1) * i / N);

    gyre_options options = {
        .struct_size = sizeof options, .device = device, .scaling = GYRE_SCALE_BY_N};
    gyre_plan plan;
    gyre_stream stream;
    void *in, *out;
    check(gyre_plan_1d(&plan, GYRE_R2C, GYRE_F32, GYRE_FORWARD, N, ROWS, &options));
    check(gyre_stream_create(&stream, device));
    check(gyre_set_stream(plan, stream));
    check(gyre_alloc(device, sizeof signals, &in));
    check(gyre_alloc(device, sizeof spectra, &out));

    check(gyre_copy(device, GYRE_HOST_TO_DEVICE, in, 0, signals, 0, sizeof signals, stream));
    check(gyre_execute(plan, in, out));
    check(gyre_copy(device, GYRE_DEVICE_TO_HOST, spectra, 0, out, 0, sizeof spectra, stream));
    check(gyre_stream_synchronize(stream));

    check(gyre_destroy(plan));
    check(gyre_stream_destroy(stream));
    check(gyre_free(device, in));
    check(gyre_free(device, out));

    int right = 0;
    for (int row = 0; row < ROWS; row++)
        for (int bin = 0; bin < BINS; bin++)
            right += cabsf(spectra[row][bin] - (bin == row + 1 ? 0.5f : 0)) < 1e-6f;
    gyre_device_info info = {.struct_size = sizeof info};
    check(gyre_get_device_info(device, &info));
    printf("%s: %d of %d bins are right\n", info.name, right, ROWS * BINS);
    return right == ROWS * BINS ? EXIT_SUCCESS : EXIT_FAILURE;
}
