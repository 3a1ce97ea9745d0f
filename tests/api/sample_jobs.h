/* One plan for each way in which stages and jobs run, for the promises that hold for them all. */
#ifndef GYRE_TESTS_API_SAMPLE_JOBS_H
#define GYRE_TESTS_API_SAMPLE_JOBS_H

#include "support.h"

enum {
    SAMPLE_STFT,
    SAMPLE_BANDS,
    SAMPLE_INVERSE,
    SAMPLE_WELCH,
    SAMPLE_LONG_WELCH,
    SAMPLE_DIRECT,
    SAMPLE_OVERLAP_SAVE,
    SAMPLE_ONE_TRANSFORM,
    SAMPLE_VOLUME,
    SAMPLE_ZOOM,
    SAMPLE_STEEP_SPIRAL,
    SAMPLE_WIDE_ZOOM,
    SAMPLE_STORED_ROWS, /* from here on they are problems with stages */
    SAMPLE_PADDED,
    SAMPLE_OVERLAP_ADD,
    SAMPLE_JOBS
};

enum { JOB_BYTES = 1 << 20 }; /* more than any of their arrays */

/* JOB_BYTES of f32 from -1 to 1, which also serve as windows, filters and weights. */
const float *noise(void);

/* All are f32, and most are worth a second thread. */
gyre_status plan_sample_job(gyre_plan *plan, int which, const gyre_options *options);

/* A filter from the noise, for convolutions and convolvers. */
gyre_convolution noisy_filter(int64_t length, int64_t taps);

/* Runs the plan on the noise, and returns JOB_BYTES that were dirty before. */
void *result_of(gyre_plan plan);

/* Whether a result has the expected bits. Frees it. */
bool take_result(void *result, const void *expected);

#endif
