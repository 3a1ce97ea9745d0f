/* Failures, and how all processes come to share one. */
#ifndef GYRE_MPI_STATUS_H
#define GYRE_MPI_STATUS_H

#include <stdbool.h>

#include "gyre_mpi.h"
#include "private_names.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const gyre_status tried = (call);                                                          \
        if (tried != GYRE_OK) {                                                                    \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Returns `status`. */
gyre_status set_last_error(gyre_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The same, in a way that shows a static analyser what is returned. */
#define FAIL(status, ...) (set_last_error(status, __VA_ARGS__), (status))

/* These take over the reason for a failure of a call of gyre.h, and of MPI. */
gyre_status from_gyre(gyre_status status);
gyre_status from_mpi_with(const char *preface, int code);

static inline gyre_status from_mpi(int code) {
    return from_mpi_with("MPI failed", code);
}

static inline gyre_status check_pointer(const char *name, const void *pointer) {
    return pointer ? GYRE_OK : FAIL(GYRE_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
}

static inline gyre_status check_allocated(const void *memory, const char *purpose) {
    return memory ? GYRE_OK : FAIL(GYRE_ERROR_OUT_OF_MEMORY, "no memory for %s", purpose);
}

gyre_status first_failure(MPI_Comm comm, gyre_status own);

/* Collective: gives every process the status and the reason of the first one that failed. Whatever
 * can fail on one process alone must pass through here before the next collective call. */
static inline gyre_status agree(MPI_Comm comm, gyre_status own) {
    const gyre_status first = first_failure(comm, own);
    return first != GYRE_OK ? first : own;
}

#endif
