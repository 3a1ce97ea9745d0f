/* Times one case on a CUDA device, beside cuFFT and a copy. */
#ifndef BENCH_CUDA_MEASURE_H
#define BENCH_CUDA_MEASURE_H

#include "device.h"

/* Times are in seconds. One that is 0 was not reached, or belongs to wrong values. */
typedef struct gpu_result {
    bench_case subject;
    int sweeps;
    double gyre, cufft, matrix;
    double copy; /* of as many bytes, read and written, as the input and the output have */
    double first_planning, cached_planning;
    bool passed;
} gpu_result;

/* Multiplies the batch until the input and the output together have about `bytes`. */
void enlarge_batch(bench_case *subject, int64_t bytes);

/* Fills in the result for its subject step by step. Ends the program if a call fails. */
void measure_on_gpu(const workplace *at, gpu_result *result);

#endif
