/* Keeps the caller's error handlers, which abort by default, out of this library's calls to MPI. */
#ifndef GYRE_MPI_ERROR_HANDLERS_H
#define GYRE_MPI_ERROR_HANDLERS_H

#include <mpi.h>

#include "private_names.h"

typedef struct hold {
    struct hold *next;
    MPI_Comm comm;
    MPI_Errhandler handler; /* the caller's, unless another hold of `comm` has it */
} hold;

/* A call that names no communicator, or a bad one, fails on MPI_COMM_WORLD up to MPI 3 and on
 * MPI_COMM_SELF since. The third is the communicator that is named. */
enum { HOLDS = 3 };

typedef struct held_handlers {
    hold holds[HOLDS];
} held_handlers;

/* Between these two, MPI returns the errors of calls on `comm`, which may be MPI_COMM_NULL, and of
 * calls on no communicator. Other threads see that too, so keep the span short. */
void hold_handlers(held_handlers *held, MPI_Comm comm);
void restore_handlers(held_handlers *held);

#endif
