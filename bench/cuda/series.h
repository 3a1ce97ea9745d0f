/* Runs a benchmark's cases on the first CUDA device, going on past those that end their process. */
#ifndef BENCH_CUDA_SERIES_H
#define BENCH_CUDA_SERIES_H

#include "device.h"

typedef struct series {
    size_t count;
    void *results; /* from share_results */
    void (*print_heading)(gyre_device device);
    void (*measure)(const workplace *at, void *results, size_t index);
    void (*print)(const void *results, size_t index);
} series;

/* Zeroed memory that the processes of a series share. */
void *share_results(size_t count, size_t result_bytes);

/* Returns how many cases it has begun: all, unless SIGTERM came first. */
size_t run_series(const series *cases);

/* The bytes of a case's input and output together, from an argument in MiB, or NULL. */
int64_t read_case_bytes(const char *mib);

#endif
