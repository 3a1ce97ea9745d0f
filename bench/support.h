/* Small services for the whole benchmark: memory, the clock, random numbers and medians. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stddef.h>
#include <stdint.h>

#include <gyre.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_USAGE = 2 };

/* These two end the program on failure. */
void require(gyre_status status);
void *resize_array(void *array, size_t count, size_t element_bytes);

double seconds_now(void);

/* Uniform in [0, 1). Any state is a valid seed. */
double random_fraction(uint64_t *state);

/* In [low, high], each octave being equally likely. */
int64_t random_size(uint64_t *state, int64_t low, int64_t high);

/* Sorts the values, of which there is at least one. */
double median(double *values, size_t count);

int64_t largest_prime_factor(int64_t n);

/* Reads a decimal number in [1, limit] and advances *text past it; gives 0 if there is none. */
int64_t read_count(const char **text, int64_t limit);

#endif
