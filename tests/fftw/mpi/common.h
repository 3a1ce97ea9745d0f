/* The precision under test, and the accuracy that it owes. */
#ifndef GYRE_TESTS_FFTW_MPI_COMMON_H
#define GYRE_TESTS_FFTW_MPI_COMMON_H

#include <fftw3-mpi.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "support/check.h"

#ifdef SINGLE
#define X(name) fftwf_##name
#define EPSILON FLT_EPSILON
typedef float real;
#else
#define X(name) fftw_##name
#define EPSILON DBL_EPSILON
typedef double real;
#endif

static inline bool is_gyre(void) {
    return strstr(X(version), "gyre") != NULL;
}

/* The documented error bound, once for each of two transforms of so many elements. */
static inline double allowed_distance(double elements) {
    return 2 * 1.5 * EPSILON * sqrt(fmax(2, log2(elements)));
}

#endif
