/* Makes the usual form of each job. */
#include "offline_jobs.h"

#include "support/calls.h"

#include <stdlib.h>
#include <string.h>

enum { MEL_BANDS = 80, SAMPLE_RATE = 16000, LONGEST = 1 << 16 };

static void make_frames(const char *name, gyre_precision precision, int64_t n,
                        const gyre_options *options, gy_job *job) {
    gyre_frames frames = {.precision = precision,
                          .samples = JOB_SAMPLES,
                          .channels = JOB_CHANNELS,
                          .n = n,
                          .hop = n / 4};
    if (strcmp(name, "welch") == 0) {
        frames.hop = n / 2;
        frames.removes_mean = 1;
        OK(gy_welch_job(job, &frames, options));
        return;
    }
    frames.centring = GYRE_CENTRED_REFLECTION;
    if (strcmp(name, "mel") == 0) {
        static double weights[(LONGEST / 2 + 1) * MEL_BANDS]; /* the planner reads them later */
        CHECK(n <= LONGEST);
        OK(gyre_fill_mel_bands(weights, precision, MEL_BANDS, n, SAMPLE_RATE, 0, 0,
                               GYRE_MEL_SLANEY));
        frames.output = GYRE_POWER;
        frames.bands = (gyre_bands){.count = MEL_BANDS, .weights = weights};
    }
    OK(gy_stft_job(job, &frames, strcmp(name, "istft") ? GYRE_FORWARD : GYRE_INVERSE, options));
}

static void make_stored_rows(gyre_storage storage, gyre_precision precision, int64_t n,
                             const gyre_options *options, gy_job *job) {
    gyre_problem problem = {.struct_size = sizeof problem,
                            .precision = precision,
                            .rank = 1,
                            .loop_rank = 1,
                            .dims = {{n, 1, 1}},
                            .loops = {{JOB_CHANNELS * JOB_SAMPLES / n, n, n}},
                            .in_storage = storage,
                            .out_storage = storage};
    const gy_loops loops = gy_problem_loops(&problem);
    OK(gy_staged_job(job, &problem, &loops, options));
}

bool parse_job(const char *text, const gyre_options *options, gy_job *job) {
    static const double zeros[LONGEST];
    char name[16] = "";
    char precision_name[4] = "";
    int used = 0;
    CHECK(sscanf(text, "%15s %3s %n", name, precision_name, &used) == 2);
    const gyre_precision precision = strcmp(precision_name, "f64") ? GYRE_F32 : GYRE_F64;
    const int64_t n = strtoll(text + used, NULL, 10);
    *job = (gy_job){.name = NULL};
    if (strstr(name, "stft") || strcmp(name, "mel") == 0 || strcmp(name, "welch") == 0) {
        make_frames(name, precision, n, options, job);
    } else if (strstr(name, "f16")) {
        make_stored_rows(*name == 'b' ? GYRE_STORAGE_BF16 : GYRE_STORAGE_F16, precision, n, options,
                         job);
    } else if (strcmp(name, "convolution") == 0) {
        CHECK(n <= LONGEST);
        const gyre_convolution convolution = {.precision = precision,
                                              .mode = GYRE_SAME,
                                              .channels = JOB_CHANNELS,
                                              .lengths = {JOB_SAMPLES},
                                              .taps = {n},
                                              .filter = zeros};
        OK(gy_convolution_job(job, &convolution, options));
    } else if (strcmp(name, "chirp-z") == 0) {
        const gyre_chirp_z chirp_z = {.precision = precision,
                                      .samples = n,
                                      .bins = n,
                                      .channels = JOB_CHANNELS * JOB_SAMPLES / n,
                                      .step = 0.1 / (double)n};
        OK(gy_chirp_z_job(job, &chirp_z, options));
    } else {
        return false;
    }
    return true;
}
