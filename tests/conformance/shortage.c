/* Stands between the suite and the library, and makes a device short of memory. SHORT_IN names the
 * function that reports a lack, and DEVICE_BYTES replaces the size of the device's memory. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "gyre.h"

static bool is_short_in(const char *function) {
    const char *named = getenv("SHORT_IN");
    return named && strcmp(named, function) == 0;
}

__typeof__(gyre_get_device_info) __real_gyre_get_device_info;
__typeof__(gyre_alloc) __real_gyre_alloc;
__typeof__(gyre_plan_general) __real_gyre_plan_general;
__typeof__(gyre_execute_call) __real_gyre_execute_call;

gyre_status __wrap_gyre_get_device_info(gyre_device device, gyre_device_info *info) {
    gyre_status status = __real_gyre_get_device_info(device, info);
    const char *bytes = getenv("DEVICE_BYTES");
    if (bytes)
        info->memory_bytes = strtoull(bytes, NULL, 10);
    return status;
}

gyre_status __wrap_gyre_alloc(gyre_device device, size_t bytes, void **memory) {
    return is_short_in("gyre_alloc") ? GYRE_ERROR_OUT_OF_MEMORY
                                     : __real_gyre_alloc(device, bytes, memory);
}

gyre_status __wrap_gyre_plan_general(gyre_plan *plan, const gyre_problem *problem,
                                     const gyre_options *options) {
    return is_short_in("gyre_plan_general") ? GYRE_ERROR_OUT_OF_MEMORY
                                            : __real_gyre_plan_general(plan, problem, options);
}

gyre_status __wrap_gyre_execute_call(gyre_plan plan, const gyre_call *call) {
    return is_short_in("gyre_execute_call") ? GYRE_ERROR_OUT_OF_MEMORY
                                            : __real_gyre_execute_call(plan, call);
}
