/* A context's compiled kernels, which its plans share. */
#ifndef GYRE_GPU_RUNTIME_KERNELS_H
#define GYRE_GPU_RUNTIME_KERNELS_H

#include "gpu/runtime/driver.h"

/* From memory, from disk, or from the compiler. Call both inside the context. */
gyre_status gy_kernel_acquire(gy_context *context, const char *source, gy_kernel **kernel);
void gy_kernel_release(gy_context *context, gy_kernel *kernel);

/* Once no plan is left. */
void gy_kernels_free(gy_context *context);

#endif
