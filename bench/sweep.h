/* Sweeps over lengths, to find those that are unduly slow. */
#ifndef BENCH_SWEEP_H
#define BENCH_SWEEP_H

#include "measure.h"

/* In order of length. */
case_list sweep_cases(const bench_options *options);

void print_cliffs(const result *results, size_t count, const bench_options *options);

#endif
