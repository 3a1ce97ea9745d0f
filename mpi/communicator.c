/* Checks, asks and duplicates a caller's communicator, out of reach of its error handler. */
#include "communicator.h"

#include "error_handlers.h"

gyre_status check_mpi_is_running(void) {
    int has_begun = 0;
    int has_ended = 0;
    MPI_Initialized(&has_begun);
    MPI_Finalized(&has_ended);
    return has_begun && !has_ended ? GYRE_OK
                                   : FAIL(GYRE_ERROR_INVALID_ARGUMENT, "this call came %s",
                                          has_ended ? "after MPI_Finalize" : "before MPI_Init");
}

static gyre_status check_communicator(MPI_Comm comm) {
    if (comm == MPI_COMM_NULL) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "comm is MPI_COMM_NULL");
    }
    int joins_two_groups = 0;
    TRY(from_mpi(MPI_Comm_test_inter(comm, &joins_two_groups)));
    return joins_two_groups ? FAIL(GYRE_ERROR_UNSUPPORTED, "comm is an intercommunicator")
                            : GYRE_OK;
}

static gyre_status locate(MPI_Comm comm, int *process, int *processes) {
    TRY(check_communicator(comm));
    TRY(from_mpi(MPI_Comm_rank(comm, process)));
    return from_mpi(MPI_Comm_size(comm, processes));
}

gyre_status locate_process(MPI_Comm comm, int *process, int *processes) {
    TRY(check_mpi_is_running());
    held_handlers held;
    hold_handlers(&held, comm);
    const gyre_status status = locate(comm, process, processes);
    restore_handlers(&held);
    return status;
}

static gyre_status check_made(int code) {
    return from_mpi_with("MPI gave no new communicator, of which each plan holds one", code);
}

/* Makes and frees a communicator of this process alone. Where only some processes have run out,
 * Open MPI 4 leaves the others waiting in MPI_Comm_dup for good. */
static gyre_status check_one_is_left(MPI_Comm comm) {
    MPI_Group alone = MPI_GROUP_NULL;
    TRY(from_mpi(MPI_Comm_group(MPI_COMM_SELF, &alone)));
    MPI_Comm probe = MPI_COMM_NULL;
    const int code = MPI_Comm_create_group(comm, alone, 0, &probe);
    MPI_Group_free(&alone);
    TRY(check_made(code));
    return from_mpi(MPI_Comm_free(&probe));
}

/* The duplicate inherits MPI_ERRORS_RETURN. */
static gyre_status duplicate(MPI_Comm comm, MPI_Comm *own) {
    TRY(check_communicator(comm));
    TRY(agree(comm, check_one_is_left(comm)));
    const int code = MPI_Comm_dup(comm, own);
    const gyre_status status = agree(comm, check_made(code));
    if (status != GYRE_OK && code == MPI_SUCCESS) {
        MPI_Comm_free(own);
    }
    return status;
}

gyre_status duplicate_communicator(MPI_Comm comm, MPI_Comm *own) {
    TRY(check_mpi_is_running());
    held_handlers held;
    hold_handlers(&held, comm);
    const gyre_status status = duplicate(comm, own);
    restore_handlers(&held);
    return status;
}
