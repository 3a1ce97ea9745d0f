/* What both drivers need: reporting a compiler's log. */
#include "gpu/runtime/driver.h"

#include "base/error.h"

gyre_status gy_compile_failure(const gy_context *context, const char *log) {
    if (gy_log_enabled(GYRE_LOG_ERROR)) {
        gy_log(GYRE_LOG_ERROR, log); /* whole, as the last error has room only for its start */
    }
    return gy_fail(GYRE_ERROR_DEVICE, "cannot compile a kernel for %s: %s", context->info.name,
                   log);
}
