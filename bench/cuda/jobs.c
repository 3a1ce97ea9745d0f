/* Each job's plan, and the steps that do the same around cuFFT. */
#include "jobs.h"

#include <string.h>

enum { MEL_RATE = 16000, WELCH_PARTS = 256 };

int64_t count_samples(const job_sizes *sizes) {
    return (sizes->frames - 1) * sizes->hop + sizes->n;
}

static int64_t count_bins(const job_sizes *sizes) {
    return sizes->n / 2 + 1;
}

static float *zeros(int64_t count) {
    return memset(resize_array(NULL, (size_t)count, sizeof(float)), 0,
                  (size_t)count * sizeof(float));
}

static CUdeviceptr add_spectra(pipeline *line) {
    return add_buffer(line, NULL, line->sizes.frames * 2 * count_bins(&line->sizes));
}

static gyre_options options_for(const pipeline *line) {
    return (gyre_options){.struct_size = sizeof(gyre_options), .device = line->at->device};
}

/* ---- Jobs on windowed frames ---- */

static float *hann_window(int64_t n) {
    float *window = zeros(n);
    require(gyre_fill_window(window, GYRE_F32, n, GYRE_HANN, 0));
    return window;
}

/* Adds the steps from the signal to its spectra, and describes the same frames to Gyre. */
static gyre_frames add_short_time(pipeline *line, CUdeviceptr signal, CUdeviceptr spectra) {
    const job_sizes *sizes = &line->sizes;
    float *window = hann_window(sizes->n);
    CUdeviceptr frames = add_buffer(line, NULL, sizes->frames * sizes->n);
    add_kernel(line, WINDOW_FRAMES, signal, add_buffer(line, window, sizes->n), frames);
    add_transform(line, CUFFT_R2C, sizes->n, frames, spectra);
    free(window);
    return (gyre_frames){.struct_size = sizeof(gyre_frames),
                         .precision = GYRE_F32,
                         .samples = count_samples(sizes),
                         .n = sizes->n,
                         .hop = sizes->hop};
}

static gyre_plan plan_stft(const pipeline *line, const gyre_frames *frames) {
    gyre_options options = options_for(line);
    gyre_plan plan;
    require(gyre_plan_stft(&plan, frames, GYRE_FORWARD, &options));
    return plan;
}

static gyre_plan prepare_stft(pipeline *line, const device_arrays *data) {
    gyre_frames frames = add_short_time(line, data->in, data->out);
    return plan_stft(line, &frames);
}

/* Leaves out the zeros around each band's weights. */
static CUdeviceptr add_band_table(pipeline *line, const float *weights) {
    int64_t bands = line->sizes.bands, bins = count_bins(&line->sizes);
    float *table = zeros((2 + bins) * bands);
    for (int64_t band = 0; band < bands; band++) {
        const float *row = weights + band * bins;
        int64_t first = 0, end = bins;
        while (first < end && row[first] == 0)
            first++;
        while (first < end && row[end - 1] == 0)
            end--;
        table[band] = (float)first;
        table[bands + band] = (float)(end - first);
        for (int64_t bin = first; bin < end; bin++)
            table[(2 + bin - first) * bands + band] = row[bin];
    }
    CUdeviceptr buffer = add_buffer(line, table, (2 + bins) * bands);
    free(table);
    return buffer;
}

static gyre_plan prepare_mel(pipeline *line, const device_arrays *data) {
    const job_sizes *sizes = &line->sizes;
    float *weights = zeros(sizes->bands * count_bins(sizes));
    require(gyre_fill_mel_bands(weights, GYRE_F32, sizes->bands, sizes->n, MEL_RATE, 0, 0,
                                GYRE_MEL_SLANEY));
    CUdeviceptr spectra = add_spectra(line);
    gyre_frames frames = add_short_time(line, data->in, spectra);
    add_kernel(line, BAND_POWERS, spectra, add_band_table(line, weights), data->out);

    frames.output = GYRE_POWER;
    frames.bands = (gyre_bands){sizes->bands, weights};
    gyre_plan plan = plan_stft(line, &frames);
    free(weights);
    return plan;
}

/* They turn sums of powers into a one-sided density, for a sample rate of 1. */
static CUdeviceptr add_density_factors(pipeline *line) {
    int64_t bins = count_bins(&line->sizes);
    float *window = hann_window(line->sizes.n), *factors = zeros(bins);
    double energy = 0;
    for (int64_t j = 0; j < line->sizes.n; j++)
        energy += (double)window[j] * window[j];
    for (int64_t k = 0; k < bins; k++)
        factors[k] =
            (float)((k == 0 || k == bins - 1 ? 1 : 2) / energy / (double)line->sizes.frames);
    CUdeviceptr buffer = add_buffer(line, factors, bins);
    free(window);
    free(factors);
    return buffer;
}

static gyre_plan prepare_welch(pipeline *line, const device_arrays *data) {
    job_sizes *sizes = &line->sizes;
    sizes->parts = sizes->frames / 2 < WELCH_PARTS ? sizes->frames / 2 : WELCH_PARTS;
    CUdeviceptr spectra = add_spectra(line);
    CUdeviceptr sums = add_buffer(line, NULL, sizes->parts * count_bins(sizes));
    gyre_frames frames = add_short_time(line, data->in, spectra);
    add_kernel(line, SUM_POWERS, spectra, 0, sums);
    add_kernel(line, SCALE_SUMS, sums, add_density_factors(line), data->out);

    frames.sample_rate = 1;
    gyre_options options = options_for(line);
    gyre_plan plan;
    require(gyre_plan_welch(&plan, &frames, &options));
    return plan;
}

/* ---- Convolution ---- */

/* It is made once, and takes up the inverse transform's factor. */
static CUdeviceptr add_filter_spectrum(pipeline *line, const float *filter, int64_t taps) {
    int64_t n = line->sizes.n;
    float *padded = zeros(n);
    for (int64_t j = 0; j < taps; j++)
        padded[j] = filter[j] / (float)n;
    CUdeviceptr spectrum = add_buffer(line, NULL, 2 * count_bins(&line->sizes));
    pipeline once = {.at = line->at, .sizes = {.frames = 1, .n = n}};
    add_transform(&once, CUFFT_R2C, n, add_buffer(&once, padded, n), spectrum);
    run_pipeline(&once);
    destroy_pipeline(&once);
    free(padded);
    return spectrum;
}

/* Overlap-save. With no window to apply, cuFFT reads the overlapping frames from the signal. */
static gyre_plan prepare_convolution(pipeline *line, const device_arrays *data) {
    const job_sizes *sizes = &line->sizes;
    int64_t taps = sizes->n - sizes->hop + 1;
    float *filter = zeros(taps);
    uint64_t state = 2;
    for (int64_t j = 0; j < taps; j++)
        filter[j] = (float)(random_fraction(&state) - 0.5);
    CUdeviceptr spectra = add_spectra(line);
    CUdeviceptr frames = add_buffer(line, NULL, sizes->frames * sizes->n);
    add_transform(line, CUFFT_R2C, sizes->hop, data->in, spectra);
    add_kernel(line, MULTIPLY_BINS, spectra, add_filter_spectrum(line, filter, taps), spectra);
    add_transform(line, CUFFT_C2R, sizes->n, spectra, frames);
    add_kernel(line, KEEP_HOPS, frames, 0, data->out);

    gyre_convolution convolution = {.struct_size = sizeof convolution,
                                    .precision = GYRE_F32,
                                    .mode = GYRE_VALID,
                                    .lengths = {count_samples(sizes)},
                                    .taps = {taps},
                                    .filter = filter};
    gyre_options options = options_for(line);
    gyre_plan plan;
    require(gyre_plan_convolution(&plan, &convolution, &options));
    free(filter);
    return plan;
}

const gpu_job gpu_jobs[] = {
    {"stft 1024, hop 256", {.n = 1024, .hop = 256}, 1024 + 2, 0, prepare_stft},
    {"mel 400, hop 160, 80 bands", {.n = 400, .hop = 160, .bands = 80}, 80, 0, prepare_mel},
    {"welch 4096, hop 2048", {.n = 4096, .hop = 2048}, 0, 4096 / 2 + 1, prepare_welch},
    {"convolution, 257 taps", {.n = 2048, .hop = 2048 - 256}, 2048 - 256, 0, prepare_convolution}};
const size_t gpu_job_count = COUNT_OF(gpu_jobs);
