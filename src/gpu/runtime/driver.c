/* What both drivers need: finding a library's functions, and reporting its compiler's log. */
#include "gpu/runtime/driver.h"

#include <dlfcn.h>
#include <string.h>

#include "base/error.h"

gyre_status gy_find_functions(void *library, const char *title, const char *const *names,
                              void *functions) {
    if (!library) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "%s is missing: %s", title, dlerror());
    }
    for (size_t i = 0; names[i]; i++) {
        void *function = dlsym(library, names[i]);
        if (!function) {
            return gy_fail(GYRE_ERROR_NO_DEVICE, "%s is too old: it lacks %s", title, names[i]);
        }
        memcpy((char *)functions + i * sizeof function, &function, sizeof function);
    }
    return GYRE_OK;
}

gyre_status gy_compile_failure(const gy_context *context, const char *log) {
    if (gy_log_enabled(GYRE_LOG_ERROR)) {
        gy_log(GYRE_LOG_ERROR, log); /* whole, as the last error has room only for its start */
    }
    return gy_fail(GYRE_ERROR_DEVICE, "cannot compile a kernel for %s: %s", context->info.name,
                   log);
}
