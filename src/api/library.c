/* The calls that concern no plan: version, errors, the log, fast lengths and shutdown. */
#include "api/cache.h"
#include "api/convolver.h"
#include "api/device.h"
#include "api/handle.h"
#include "api/plan.h"
#include "api/stream.h"
#include "base/error.h"
#include "math/factor.h"

#define QUOTE(number) #number
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *gyre_version(void) {
    return VERSION_TEXT(GYRE_VERSION_MAJOR, GYRE_VERSION_MINOR, GYRE_VERSION_PATCH);
}

const char *gyre_last_error(void) {
    return gy_last_error();
}

const char *gyre_status_name(gyre_status status) {
#define NAME(enumerator) [enumerator] = #enumerator
    static const char *const names[] = {
        NAME(GYRE_OK),
        NAME(GYRE_ERROR_INVALID_ARGUMENT),
        NAME(GYRE_ERROR_INVALID_HANDLE),
        NAME(GYRE_ERROR_OUT_OF_MEMORY),
        NAME(GYRE_ERROR_TOO_LARGE),
        NAME(GYRE_ERROR_UNSUPPORTED),
        NAME(GYRE_ERROR_WORKSPACE),
        NAME(GYRE_ERROR_MISMATCH),
        NAME(GYRE_ERROR_NO_DEVICE),
        NAME(GYRE_ERROR_DEVICE),
        NAME(GYRE_ERROR_WISDOM),
        NAME(GYRE_ERROR_FILE),
    };
#undef NAME
    return (size_t)status < sizeof names / sizeof names[0] ? names[status] : "unknown status";
}

gyre_status gyre_set_log_callback(gyre_log_callback callback, void *context, gyre_log_level level) {
    if (callback) {
        GY_TRY(gy_check_range("level", (int)level, GYRE_LOG_ERROR, GYRE_LOG_PLAN));
    }
    gy_log_set_callback(callback, context, level);
    return GYRE_OK;
}

gyre_status gyre_next_fast_length(int64_t n, gyre_kind kind, int64_t *length) {
    GY_TRY(gy_check_pointer("length", length));
    GY_TRY(gy_check_range("kind", (int)kind, GYRE_C2C, GYRE_R2R));
    GY_TRY(gy_check_length("n", n)); /* the limit is itself fast, so no answer passes it */
    bool even = kind != GYRE_C2C && n > 1;
    *length = even ? 2 * gy_next_smooth((n + 1) / 2) : gy_next_smooth(n);
    return GYRE_OK;
}

gyre_status gyre_shutdown(void) {
    /* Streams first: once they have run dry, no plan is busy. */
    gy_handles_destroy_all(GY_HANDLE_STREAM, gy_stream_destroy);
    gy_handles_destroy_all(GY_HANDLE_PLAN, gy_plan_destroy);
    gy_handles_destroy_all(GY_HANDLE_CONVOLVER, gy_destroy_convolver);
    gy_handles_free();
    gyre_wisdom_clear();
    gy_cache_shutdown();
    gy_devices_shutdown();
    return GYRE_OK;
}
