/* Draws distributed problems. */
#ifndef GYRE_TESTS_MPI_GENERATE_H
#define GYRE_TESTS_MPI_GENERATE_H

#include "support.h"

/* The memory around a data pointer that a box takes with its ghost cells. */
typedef struct extent {
    size_t before, after; /* in bytes */
} extent;

/* One process's part of a problem. */
typedef struct trial {
    uint64_t seed;
    gyre_mpi_problem problem; /* with every stride written out */
    gyre_mpi_problem stated;  /* the same, with some defaults left at 0 */
    gyre_options options;
    bool is_in_place;
    bool is_batch_innermost;
    extent extents[2]; /* of the input and the output */
} trial;

/* All processes of `comm` get the same transform from the same seed. A big one has more than 1 MiB
 * for each process, from where the planner weighs memory. */
trial draw_trial(uint64_t seed, bool is_big, MPI_Comm comm);

/* Out of place, for a problem whose boxes are packed. */
trial packed_trial(const gyre_mpi_problem *problem);

#endif
