/* The devices of a driver, and the contexts that they work in. */
#ifndef GYRE_GPU_RUNTIME_CONTEXT_H
#define GYRE_GPU_RUNTIME_CONTEXT_H

#include "gpu/runtime/driver.h"

gyre_status gy_gpu_device_count(gyre_device_type type, int32_t *count);
gyre_status gy_gpu_device_info(gyre_device device, gyre_device_info *info);
gyre_status gy_gpu_device_wrap(gyre_device_type type, void *native, int32_t *index);
void gy_gpu_shutdown(gyre_device_type type);

/* The context in which a checked device works for this thread. It stays until shutdown, and only
 * its first use takes a lock. */
gyre_status gy_context_find(gyre_device device, gy_context **context);

#endif
