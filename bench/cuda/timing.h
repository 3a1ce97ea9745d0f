/* What the CUDA benchmarks read off the device and off a plan. */
#ifndef BENCH_CUDA_TIMING_H
#define BENCH_CUDA_TIMING_H

#include "device.h"

/* The median time of `run`, which queues its work on the workplace's stream. */
double median_seconds(const workplace *at, void (*run)(const void *state), const void *state);

/* Checks the plan's values, times it, and destroys it. Gives 0 if the values are wrong. */
double measure_plan(const workplace *at, gyre_plan plan, const device_arrays *data,
                    const char *what);

int count_sweeps(gyre_plan plan);

#endif
