/* A distributed transform or transposition, as FFTW's MPI planners state it. */
#ifndef GYRE_FFTW_MPI_REQUEST_H
#define GYRE_FFTW_MPI_REQUEST_H

#include <gyre_mpi.h>

#include "../problem.h"

#pragma GCC visibility push(default)
#include "fftw3-mpi.h"
#pragma GCC visibility pop

/* As in private_names.h. */
#define plan_request X(gyre_plan_request)
#define slab_of X(gyre_slab_of)
#define state_problem X(gyre_state_problem)
#define stored_length X(gyre_stored_length)

typedef enum side { INPUT, OUTPUT, SIDES } side;

typedef struct request {
    gyre_kind kind;
    bool is_inverse;
    bool is_transposition; /* of the kind GYRE_R2R, with no kinds */
    int rank;
    const ptrdiff_t *n;
    const api_kind *kinds;
    ptrdiff_t howmany;
    ptrdiff_t blocks[SIDES];
    real *in, *out;
    MPI_Comm comm;
    unsigned flags;
} request;

/* Collective. NULL on all processes, or on none. */
api_plan plan_request(const request *r);

#endif
