/* The parts of the CUDA benchmarks' tables. */
#ifndef BENCH_CUDA_TABLE_H
#define BENCH_CUDA_TABLE_H

#include <stdbool.h>

#include "support.h"

enum { LABEL_WIDTH = 40 };

void print_title(gyre_device device);

/* A dash unless the value is positive. */
void print_number(double value, int decimals);

/* Start from no_spread. A term that is NaN is left out. */
typedef struct spread {
    double least, mean, most; /* the mean is geometric */
    double logarithms;
    int terms;
} spread;

extern const spread no_spread;
void add_to_spread(spread *to, double term);

/* scripts/gpu-check.sh repeats these lines in its summary. NaN was not measured. */
void print_target(const char *what, double value, double target, bool is_ceiling);

/* Returns the program's exit status. Cases that were not begun are neither passed nor failed. */
int print_tally(size_t passed, size_t begun, size_t count);

#endif
