/* All that this library does with a caller's communicator. */
#ifndef GYRE_MPI_COMMUNICATOR_H
#define GYRE_MPI_COMMUNICATOR_H

#include "status.h"

gyre_status check_mpi_is_running(void);

gyre_status locate_process(MPI_Comm comm, int *process, int *processes);

/* Collective. MPI returns the errors of calls on `own`. */
gyre_status duplicate_communicator(MPI_Comm comm, MPI_Comm *own);

#endif
