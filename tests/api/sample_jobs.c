/* Plans the sample jobs. */
#include "sample_jobs.h"

#include "support/random.h"

enum { SAMPLES = 60000 };

static float noise_values[JOB_BYTES / sizeof(float)];

static void fill_noise(void) {
    for (int i = 0; i < COUNT(noise_values); i++) {
        noise_values[i] = (float)(2 * to_unit(mix(1, (uint64_t)i)) - 1);
    }
}

const float *noise(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    CHECK(pthread_once(&once, fill_noise) == 0);
    return noise_values;
}

gyre_convolution noisy_filter(int64_t length, int64_t taps) {
    return (gyre_convolution){.lengths = {length}, .taps = {taps}, .filter = noise()};
}

static gyre_status plan_stages(gyre_plan *plan, int which, const gyre_options *options) {
    const gyre_problem problems[] = {
        /* Stored samples, with factors that must be gathered. */
        {.kind = GYRE_R2C,
         .dims = {{250, 1, 1}},
         .loops = {{300, 250, 126}},
         .in_storage = GYRE_STORAGE_I16,
         .in_factors = {GYRE_REAL_FACTORS, .values = noise(), .strides = {2}},
         .out_factors = {GYRE_COMPLEX_FACTORS, .values = noise(), .strides = {3}}},
        /* A spectrum that is padded in its middle, which is done by halves. */
        {.dims = {{48, 1024, 2304}, {48, 32, 48}, {48, 1, 1}},
         .in_lengths = {32, 32, 32},
         .in_starts = {GYRE_FFT_ORDER, GYRE_FFT_ORDER, GYRE_FFT_ORDER},
         .out_storage = GYRE_STORAGE_F16},
        /* Overlap-add in two dimensions. */
        {.kind = GYRE_R2R,
         .dims = {{16, 16, 200}, {16, 1, 1}},
         .r2r_kinds = {GYRE_DCT3, GYRE_DCT3},
         .loops = {{20, 5120, 1600}, {20, 256, 8}},
         .summed_loops = 3}};
    gyre_problem problem = problems[which];
    problem.struct_size = sizeof problem;
    while (problem.dims[problem.rank].n) {
        problem.rank++;
    }
    while (problem.loops[problem.loop_rank].n) {
        problem.loop_rank++;
    }
    return gyre_plan_general(plan, &problem, options);
}

gyre_status plan_sample_job(gyre_plan *plan, int which, const gyre_options *options) {
    gyre_frames frames = {.samples = SAMPLES, .n = 400, .hop = 160};
    gyre_convolution convolution = noisy_filter(SAMPLES, 7);
    gyre_chirp_z chirp_z = {.samples = 6000, .bins = 100, .channels = 10, .step = 1e-3};
    switch (which) {
    case SAMPLE_STFT:
        frames.centring = GYRE_CENTRED_REFLECTION;
        return gyre_plan_stft(plan, &frames, GYRE_FORWARD, options);
    case SAMPLE_BANDS:
        frames.output = GYRE_POWER;
        frames.bands = (gyre_bands){20, noise()};
        return gyre_plan_stft(plan, &frames, GYRE_FORWARD, options);
    case SAMPLE_INVERSE:
        frames.n = 1009;
        frames.hop = 300;
        return gyre_plan_stft(plan, &frames, GYRE_INVERSE, options);
    case SAMPLE_WELCH:
        frames.removes_mean = 1;
        return gyre_plan_welch(plan, &frames, options);
    case SAMPLE_LONG_WELCH:
        frames.two_sided = 1;
        frames.n = 32768;
        frames.hop = 20000;
        return gyre_plan_welch(plan, &frames, options);
    case SAMPLE_DIRECT:
        return gyre_plan_convolution(plan, &convolution, options);
    case SAMPLE_OVERLAP_SAVE:
        convolution.taps[0] = 500;
        return gyre_plan_convolution(plan, &convolution, options);
    case SAMPLE_ONE_TRANSFORM:
        convolution.mode = GYRE_CIRCULAR;
        convolution.taps[0] = SAMPLES;
        return gyre_plan_convolution(plan, &convolution, options);
    case SAMPLE_VOLUME:
        convolution = (gyre_convolution){.is_complex = 1,
                                         .rank = 3,
                                         .lengths = {30, 30, 30},
                                         .taps = {7, 7, 7},
                                         .filter = noise()};
        return gyre_plan_convolution(plan, &convolution, options);
    case SAMPLE_ZOOM:
        return gyre_plan_chirp_z(plan, &chirp_z, options);
    case SAMPLE_STEEP_SPIRAL:
        chirp_z.samples = 100;
        chirp_z.ratio = 1.001;
        return gyre_plan_chirp_z(plan, &chirp_z, options);
    case SAMPLE_WIDE_ZOOM:
        chirp_z.bins = 5000;
        return gyre_plan_chirp_z(plan, &chirp_z, options);
    default:
        return plan_stages(plan, which - SAMPLE_STORED_ROWS, options);
    }
}

void *result_of(gyre_plan plan) {
    void *out = dirty_memory(JOB_BYTES);
    OK(gyre_execute(plan, noise(), out));
    OK(gyre_synchronize(plan));
    CHECK(!is_dirty(out, JOB_BYTES));
    return out;
}

bool take_result(void *result, const void *expected) {
    bool same = memcmp(result, expected, JOB_BYTES) == 0;
    free(result);
    return same;
}
