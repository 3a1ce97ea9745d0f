/* Keeps the reason for a thread's last failure, and spreads it over a communicator. */
#include "status.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct failure {
    gyre_status status;
    char reason[512];
} failure;

static _Thread_local failure last;

const char *gyre_mpi_last_error(void) {
    return last.reason;
}

gyre_status set_last_error(gyre_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(last.reason, sizeof last.reason, format, arguments);
    va_end(arguments);
    return status;
}

gyre_status from_gyre(gyre_status status) {
    return status == GYRE_OK ? GYRE_OK : FAIL(status, "%s", gyre_last_error());
}

gyre_status from_mpi_with(const char *preface, int code) {
    if (code == MPI_SUCCESS) {
        return GYRE_OK;
    }
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(code, text, &length);
    return FAIL(GYRE_ERROR_DEVICE, "%s: %s", preface, text);
}

gyre_status first_failure(MPI_Comm comm, gyre_status own) {
    int process = 0;
    TRY(from_mpi(MPI_Comm_rank(comm, &process)));
    int first = own == GYRE_OK ? INT_MAX : process;
    TRY(from_mpi(MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, comm)));
    if (first == INT_MAX) {
        return GYRE_OK;
    }
    failure shared = last;
    shared.status = own;
    TRY(from_mpi(MPI_Bcast(&shared, sizeof shared, MPI_BYTE, first, comm)));
    return FAIL(shared.status, "on process %d: %s", first, shared.reason);
}
