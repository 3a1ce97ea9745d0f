/* What a gyre_mpi_plan stands for. */
#ifndef GYRE_MPI_PLAN_H
#define GYRE_MPI_PLAN_H

#include "exchange.h"
#include "storage.h"

typedef struct distributed_plan {
    problem problem;
    route route;
    storage places[MAX_STAGES];
    gyre_plan transforms[MAX_STAGES][MAX_PIECES];   /* 0 where this process has nothing to do */
    exchange exchanges[MAX_STAGES - 1][MAX_PIECES]; /* the rounds after each stage */
    /* A transform's workspace is the part of this that its stage leaves free. */
    char *buffer;
    size_t buffer_bytes;
} distributed_plan;

#endif
