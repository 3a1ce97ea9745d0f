/* The jobs that are timed on a CUDA device, each as one plan and as a pipeline around cuFFT. */
#ifndef BENCH_CUDA_JOBS_H
#define BENCH_CUDA_JOBS_H

#include "pipeline.h"

/* All are in f32, on one real signal of (frames - 1) * hop + n samples. */
typedef struct gpu_job {
    const char *name;
    job_sizes sizes;                      /* without the frames */
    int64_t frame_outputs, other_outputs; /* floats, for each frame and besides */

    /* Adds the steps to a pipeline that has its sizes, and makes Gyre's plan for the same job. */
    gyre_plan (*prepare)(pipeline *line, const device_arrays *data);
} gpu_job;

extern const gpu_job gpu_jobs[];
extern const size_t gpu_job_count;

int64_t count_samples(const job_sizes *sizes);

#endif
