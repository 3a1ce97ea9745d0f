/* The small kernels that a user of cuFFT writes around it. Each takes an input, a table and an
 * output, and is compiled for its sizes. */
#ifndef BENCH_CUDA_KERNELS_H
#define BENCH_CUDA_KERNELS_H

#include "device.h"

enum { GROUP_THREADS = 256, FRAMES_PER_GROUP = 16 };

/* `n` and `hop` are multiples of 4, so that a thread moves 16 bytes. */
typedef struct job_sizes {
    int64_t frames, n, hop;
    int64_t bands; /* of a mel spectrogram */
    int64_t parts; /* sums into which Welch's method first divides its frames */
} job_sizes;

typedef enum kernel_kind {
    WINDOW_FRAMES, /* the table is the window */
    BAND_POWERS,   /* rows of `bands`: their first bins, their widths, then their weights in turn */
    SUM_POWERS,    /* no table */
    SCALE_SUMS,    /* a factor for each bin */
    MULTIPLY_BINS, /* a complex factor for each bin; it may work in place */
    KEEP_HOPS      /* no table; it keeps the last `hop` values of each frame */
} kernel_kind;

typedef struct kernel {
    CUmodule module;
    CUfunction function;
    unsigned groups;
} kernel;

/* Compiles for the current context, and ends the program if that fails. */
kernel compile_kernel(kernel_kind kind, const job_sizes *sizes);

#endif
