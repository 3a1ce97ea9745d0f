/* Rader's algorithm: a transform of a prime length p above 2 as a convolution. */
#ifndef GYRE_PLAN_RADER_H
#define GYRE_PLAN_RADER_H

#include "plan/step.h"

/* For C2C. A convolution of p - 1 serves too. */
extern const gy_rewrite gy_rader;

/* For forward R2C, with a convolution of half the length. The step's load is complete but for
 * x[0], and its store is given by gy_real_rader_bins. X[0] is the plain sum. */
extern const gy_rewrite gy_real_rader;

/* With u and v as the dot products of two results of the convolution with their factors, the bin
 * is x[0] + (u + v) + i (u - v). */
typedef struct gy_rader_bin {
    int64_t bin;
    int64_t results[2];
    gy_complex factors[2];
} gy_rader_bin;

/* The (p - 1) / 2 bins above DC, in no order. No two share a result. Temporary. */
const gy_rader_bin *gy_real_rader_bins(gy_tables *tables, const gy_step *step);

#endif
