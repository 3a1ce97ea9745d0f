/* Reads one process's arguments into a problem. */
#ifndef GYRE_MPI_ARGUMENTS_H
#define GYRE_MPI_ARGUMENTS_H

#include "problem.h"

/* Reads only what the suggested boxes depend on. */
gyre_status problem_read_shape(problem *p, const gyre_mpi_problem *given);

/* Checks all that one process can judge alone. */
gyre_status problem_read(problem *p, const gyre_mpi_problem *given, const gyre_options *options);

#endif
