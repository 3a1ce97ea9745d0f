/* Reads a stretch of a signal, beyond its ends too. */
#ifndef GYRE_CPU_JOBS_SIGNAL_H
#define GYRE_CPU_JOBS_SIGNAL_H

#include "cpu/jobs/runner.h"

typedef enum gy_extension { GY_BY_ZEROS, GY_BY_REFLECTION, GY_BY_REPETITION } gy_extension;

typedef struct gy_signal {
    const gy_storage_kernels *kernels;
    gy_format format;
    int64_t samples;
    ptrdiff_t stride;
    gy_extension extension;
    ptrdiff_t element_bytes; /* once it is read */
} gy_signal;

gy_signal gy_signal_of(const gy_job_builder *b, gy_format format, int64_t samples, ptrdiff_t stride,
                       gy_extension extension);

/* Whether the samples from `first` on can serve where they lie. */
static inline bool gy_lies_ready(const gy_signal *signal, int64_t first, int64_t count) {
    return gy_is_native(&signal->format) && signal->stride == signal->element_bytes && first >= 0 &&
           first + count <= signal->samples;
}

/* Reads `size.count` samples from `first` on, of each of some signals that lie `pitch` apart. */
void gy_read_signal(const gy_signal *signal, gy_place place, ptrdiff_t pitch, int64_t first,
                    gy_block to, gy_size size);

#endif
