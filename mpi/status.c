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

void set_last_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(last.reason, sizeof last.reason, format, arguments);
    va_end(arguments);
}

gyre_status from_gyre(gyre_status status) {
    return status == GYRE_OK ? GYRE_OK : FAIL(status, "%s", gyre_last_error());
}

gyre_status from_mpi(int code) {
    if (code == MPI_SUCCESS) {
        return GYRE_OK;
    }
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(code, text, &length);
    return FAIL(GYRE_ERROR_DEVICE, "MPI failed: %s", text);
}

gyre_status check_record(const char *name, const void *record, size_t size, bool is_read) {
    enum { LARGEST_RECORD = 4096 }; /* a larger size is a field that was never set */
    TRY(check_pointer(name, record));
    const size_t stated = *(const size_t *)record;
    if (stated != 0 && (stated < size || stated > LARGEST_RECORD)) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "%s.struct_size is %zu, but must be %zu or 0",
                    name, stated, size);
    }
    for (size_t i = size; i < stated && is_read; i++) {
        if (((const char *)record)[i]) {
            return FAIL(GYRE_ERROR_UNSUPPORTED,
                        "%s sets a field at byte %zu, which this release does not have", name, i);
        }
    }
    return GYRE_OK;
}

gyre_status check_communicator(MPI_Comm comm) {
    int has_begun = 0;
    int has_ended = 0;
    int joins_two_groups = 0;
    MPI_Initialized(&has_begun);
    MPI_Finalized(&has_ended);
    if (!has_begun || has_ended) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "this call came %s",
                    has_ended ? "after MPI_Finalize" : "before MPI_Init");
    }
    if (comm == MPI_COMM_NULL) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "comm is MPI_COMM_NULL");
    }
    TRY(from_mpi(MPI_Comm_test_inter(comm, &joins_two_groups)));
    return joins_two_groups ? FAIL(GYRE_ERROR_UNSUPPORTED, "comm is an intercommunicator")
                            : GYRE_OK;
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
