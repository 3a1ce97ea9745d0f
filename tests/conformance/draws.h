/* The random choices that several groups make. */
#ifndef CONFORMANCE_DRAWS_H
#define CONFORMANCE_DRAWS_H

#include "suite.h"

enum { MAX_AXES = 2 * GYRE_MAX_RANK };

int64_t draw_size(rng *r, int64_t low, int64_t high); /* even on a logarithmic scale */

/* A power of two, a smooth number, a prime or any number, not above `n`. */
int64_t draw_length_near(rng *r, int64_t n);

void shuffle(rng *r, int *order, int count);

/* Nests the axes, from the last of `order` outwards, and at times leaves gaps or runs backwards. */
void draw_nested_strides(rng *r, int axes, const int *order, const int64_t *counts,
                         int64_t *strides);

void draw_threads(test_case *c, rng *r);

/* For stages and jobs: memory, threads, and which further runs check the bits. */
void draw_execution(test_case *c, rng *r);

void draw_in_storage(rng *r, gyre_storage *storage, double *bias);
gyre_storage draw_out_storage(rng *r);
int64_t draw_start(rng *r, int64_t extent);

/* Submits --count cases, each from a seed of its own. */
void submit_drawn(test_case (*draw_case)(rng *r), void (*submit)(const test_case *c));

#endif
