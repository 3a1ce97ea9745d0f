/* A context's modules, which its plans share. */
#ifndef GYRE_GPU_RUNTIME_MODULES_H
#define GYRE_GPU_RUNTIME_MODULES_H

#include "gpu/runtime/driver.h"

/* From memory, from disk, or from the compiler. Call both inside the context. */
gyre_status gy_module_acquire(gy_context *context, const char *source, gy_module **module);
void gy_module_release(gy_context *context, gy_module *module);

/* Once no plan is left. */
void gy_modules_free(gy_context *context);

#endif
