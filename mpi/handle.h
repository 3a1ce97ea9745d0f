/* The handles of this library's plans. */
#ifndef GYRE_MPI_HANDLE_H
#define GYRE_MPI_HANDLE_H

#include "status.h"

struct distributed_plan;

gyre_status add_handle(struct distributed_plan *plan, gyre_mpi_plan *handle);
gyre_status find_plan(gyre_mpi_plan handle, struct distributed_plan **plan);
gyre_status remove_handle(gyre_mpi_plan handle);

#endif
