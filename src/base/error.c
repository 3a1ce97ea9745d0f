/* The calling thread's last failure, and the log. */
#include "base/error.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fork.h"
#include "base/threads.h"

static GY_PER_THREAD char last_error[GY_MESSAGE_BYTES];

/* The level is 0 while there is no callback, and can be read without the lock. */
static atomic_int callback_level;
static gyre_log_callback log_callback;
static void *log_context;

const char *gy_last_error(void) {
    return GY_OWN(last_error);
}

gyre_status gy_fail(gyre_status status, const char *format, ...) {
    /* A copy of its own, because an argument or the log callback may refer to the last error. */
    char message[GY_MESSAGE_BYTES] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(GY_OWN(last_error), message, sizeof message);
    gy_log(GYRE_LOG_ERROR, message);
    return status;
}

bool gy_log_enabled(gyre_log_level level) {
    int wanted = atomic_load(&callback_level);
    if (wanted) {
        return (int)level <= wanted;
    }
    const char *setting = getenv("GYRE_LOG");
    return setting && *setting && strcmp(setting, "0") != 0;
}

void gy_log(gyre_log_level level, const char *message) {
    if (!gy_log_enabled(level)) {
        return;
    }
    gy_lock(GY_LOCK_LOG);
    gyre_log_callback callback = log_callback;
    void *context = log_context;
    /* Asked again, as the callback may have changed since. */
    bool enabled = gy_log_enabled(level);
    gy_unlock(GY_LOCK_LOG);
    if (enabled && callback) {
        callback(context, level, message);
    } else if (enabled) {
        (void)fprintf(stderr, "gyre: %s\n", message);
    }
}

void gy_log_set_callback(gyre_log_callback callback, void *context, gyre_log_level level) {
    gy_lock(GY_LOCK_LOG);
    log_callback = callback;
    log_context = context;
    atomic_store(&callback_level, callback ? (int)level : 0);
    gy_unlock(GY_LOCK_LOG);
}
