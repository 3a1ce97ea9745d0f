/* The calling thread's last failure, and the log. */
#ifndef GYRE_CORE_ERROR_H
#define GYRE_CORE_ERROR_H

#include <stdbool.h>

#include "gyre.h"

/* Records and logs the message, and returns `status`. Allocates nothing. */
gyre_status gy_fail(gyre_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));

bool gy_log_enabled(gyre_log_level level);
void gy_log(gyre_log_level level, const char *message);

#endif
