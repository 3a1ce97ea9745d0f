/* A job as a user of cuFFT has it: real transforms and kernels that follow each other on a stream.
 */
#ifndef BENCH_CUDA_PIPELINE_H
#define BENCH_CUDA_PIPELINE_H

#include "cufft_calls.h"
#include "kernels.h"

enum { MAX_STEPS = 4, MAX_BUFFERS = 6 };

typedef struct pipeline_step {
    kernel code; /* a transform has none */
    cufftHandle transform;
    int direction;
    CUdeviceptr in, table, out;
} pipeline_step;

/* Start with `at` and `sizes` alone. */
typedef struct pipeline {
    const workplace *at;
    job_sizes sizes;
    pipeline_step steps[MAX_STEPS];
    CUdeviceptr buffers[MAX_BUFFERS];
    int step_count, buffer_count;
} pipeline;

/* The pipeline owns it. `values` is a host array, or NULL. */
CUdeviceptr add_buffer(pipeline *line, const float *values, int64_t floats);

void add_kernel(pipeline *line, kernel_kind kind, CUdeviceptr in, CUdeviceptr table,
                CUdeviceptr out);

/* CUFFT_R2C or CUFFT_C2R of each frame. The real frames start `distance` apart. */
void add_transform(pipeline *line, cufftType type, int64_t distance, CUdeviceptr in,
                   CUdeviceptr out);

/* Queues the steps of a pipeline. */
void run_pipeline(const void *state);

/* Waits for the stream first. */
void destroy_pipeline(const pipeline *line);

#endif
