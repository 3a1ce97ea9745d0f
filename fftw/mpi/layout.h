/* Where FFTW's distribution puts the arrays of a request. */
#ifndef GYRE_FFTW_MPI_LAYOUT_H
#define GYRE_FFTW_MPI_LAYOUT_H

#include "request.h"

/* The calling process's indices along the dimension that divides a side. None start at 0. */
typedef struct slab {
    int dim;
    ptrdiff_t start, count;
} slab;

slab slab_of(const request *r, side which);

/* How many of a side's elements dimension `d` takes up, with any padding. */
ptrdiff_t stored_length(const request *r, side which, int d);

/* The request with the calling process's boxes. Its rank must be within gyre_mpi.h's. */
gyre_mpi_problem state_problem(const request *r);

#endif
