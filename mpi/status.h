/* Failures, and how all processes come to share one. */
#ifndef GYRE_MPI_STATUS_H
#define GYRE_MPI_STATUS_H

#include <stdbool.h>

#include "gyre_mpi.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const gyre_status tried = (call);                                                          \
        if (tried != GYRE_OK) {                                                                    \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

void set_last_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define FAIL(status, ...) (set_last_error(__VA_ARGS__), (status))

/* These take over the reason for a failure of a call of gyre.h, and of MPI. */
gyre_status from_gyre(gyre_status status);
gyre_status from_mpi(int code);

static inline gyre_status check_pointer(const char *name, const void *pointer) {
    return pointer ? GYRE_OK : FAIL(GYRE_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
}

static inline gyre_status check_allocated(const void *memory, const char *purpose) {
    return memory ? GYRE_OK : FAIL(GYRE_ERROR_OUT_OF_MEMORY, "no memory for %s", purpose);
}

/* For a struct that starts with `struct_size`. One that is read may be longer than ours, from a
 * later release, as long as it asks for nothing new. */
gyre_status check_record(const char *name, const void *record, size_t size, bool is_read);

gyre_status check_communicator(MPI_Comm comm);

gyre_status first_failure(MPI_Comm comm, gyre_status own);

/* Collective: gives every process the status and the reason of the first one that failed. Whatever
 * can fail on one process alone must pass through here before the next collective call. */
static inline gyre_status agree(MPI_Comm comm, gyre_status own) {
    const gyre_status first = first_failure(comm, own);
    return first != GYRE_OK ? first : own;
}

#endif
