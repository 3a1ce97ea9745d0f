/* Facts about the transforms from real to real. A kind of 0 stands for a plain Fourier transform.
 */
#ifndef GYRE_PLAN_R2R_KIND_H
#define GYRE_PLAN_R2R_KIND_H

#include <stdbool.h>

#include "gyre.h"

/* A forward transform. Being orthogonal multiplies by sqrt 2 the inputs that the plain sum counts
 * once where it counts the others twice, and divides the matching outputs by it:
 *   DCT1: x[0] and x[n-1], y[0] and y[n-1]
 *   DCT2: y[0]     DST2: y[n-1]
 *   DCT3: x[0]     DST3: x[n-1] */
typedef struct gy_r2r {
    gyre_r2r_kind kind;
    int32_t orthogonal; /* 1 only for those kinds */
} gy_r2r;

gy_r2r gy_r2r_normal(gyre_r2r_kind kind, gyre_direction direction, bool orthogonal);

/* The length of the Fourier transform of which this is a symmetric case. */
int64_t gy_r2r_period(gyre_r2r_kind kind, int64_t n);

/* The length whose prime factors decide the algorithm: n, but n-1 for DCT1 and n+1 for DST1. */
int64_t gy_r2r_core_length(gyre_r2r_kind kind, int64_t n);

/* The square of the factor to which the transform of one value comes down. */
int gy_r2r_energy_of_one(gy_r2r r2r);

/* Such as "dct2". Wisdom files hold these names. */
const char *gy_r2r_name(gyre_r2r_kind kind);

#endif
