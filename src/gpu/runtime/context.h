/* The devices of a driver, and the contexts that they work in. */
#ifndef GYRE_GPU_RUNTIME_CONTEXT_H
#define GYRE_GPU_RUNTIME_CONTEXT_H

#include "core/fork.h"
#include "gpu/runtime/driver.h"

gyre_status gy_gpu_device_count(gyre_device_type type, int32_t *count);
gyre_status gy_gpu_device_info(gyre_device device, gyre_device_info *info);
gyre_status gy_gpu_device_wrap(gyre_device_type type, void *native, int32_t *index);
void gy_gpu_shutdown(gyre_device_type type);

/* The context in which a checked device works for this thread. It stays until shutdown, and only
 * its first use takes a lock. */
gyre_status gy_context_find(gyre_device device, gy_context **context);

/* Enters the context in order to release something. If that is impossible, as after a fork, what
 * the driver held is gone already. */
static inline bool gy_enter_to_release(const gy_context *context) {
    return context->epoch == gy_epoch && context->driver->enter(context) == GYRE_OK;
}

#endif
