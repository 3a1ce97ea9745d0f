/* The calling thread's last failure, and the log. */
#ifndef GYRE_BASE_ERROR_H
#define GYRE_BASE_ERROR_H

#include <stdbool.h>

#include "gyre.h"

enum { GY_MESSAGE_BYTES = 512 };

/* Records and logs the message, and returns `status`. Allocates nothing. */
gyre_status gy_fail(gyre_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));
const char *gy_last_error(void);

/* Returns a failure to the caller. Only for code that holds nothing which it must release. */
#define GY_TRY(call)                                                                               \
    do {                                                                                           \
        gyre_status gy_try_status = (call);                                                        \
        if (gy_try_status != GYRE_OK) {                                                            \
            return gy_try_status;                                                                  \
        }                                                                                          \
    } while (0)

/* The refusals below return constants, so that a static analyser sees that they are failures. */

static inline gyre_status gy_check_pointer(const char *name, const void *pointer) {
    if (pointer) {
        return GYRE_OK;
    }
    gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
    return GYRE_ERROR_INVALID_ARGUMENT;
}

/* For enums, ranks and reserved fields. */
static inline gyre_status gy_check_range(const char *name, int value, int low, int high) {
    if (value >= low && value <= high) {
        return GYRE_OK;
    }
    if (low == high) {
        gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is %d, but must be %d", name, value, low);
    } else {
        gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is %d, but must be from %d to %d", name, value,
                low, high);
    }
    return GYRE_ERROR_INVALID_ARGUMENT;
}

static inline gyre_status gy_out_of_memory(const char *purpose, size_t bytes) {
    gy_fail(GYRE_ERROR_OUT_OF_MEMORY, "out of memory: %zu bytes for %s", bytes, purpose);
    return GYRE_ERROR_OUT_OF_MEMORY;
}

bool gy_log_enabled(gyre_log_level level);
void gy_log(gyre_log_level level, const char *message);
void gy_log_set_callback(gyre_log_callback callback, void *context, gyre_log_level level);

#endif
