/* The CUDA benchmark's output. */
#ifndef BENCH_CUDA_REPORT_H
#define BENCH_CUDA_REPORT_H

#include "measure.h"

void print_gpu_heading(gyre_device device);
void print_gpu_result(const gpu_result *result);

/* Geometric means by family and overall, then each target and whether it is met. */
void print_gpu_summary(const gpu_result *results, size_t count);

#endif
