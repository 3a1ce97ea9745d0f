/* Compiled kernels on disk. */
#ifndef GYRE_GPU_RUNTIME_DISK_CACHE_H
#define GYRE_GPU_RUNTIME_DISK_CACHE_H

#include "gpu/runtime/driver.h"

/* Loads a module's binary from the cache, or else compiles it and tries to keep it there. */
gyre_status gy_module_build(const gy_context *context, gy_module *module);

#endif
