/* NVRTC, which compiles a kernel's source to an image that CUDA's driver loads. */
#ifndef GYRE_GPU_RUNTIME_CUDA_COMPILER_H
#define GYRE_GPU_RUNTIME_CUDA_COMPILER_H

#include "gpu/runtime/driver.h"

/* Opens an NVRTC whose images a driver of this major version of CUDA can load. */
gyre_status gy_nvrtc_open(int driver_major);

/* Sets the context's target and identity, and whether it has tensor cores. `sm` is as in sm_90. */
gyre_status gy_nvrtc_choose_target(gy_context *context, int sm);

/* The caller frees the image, even after a failure. */
gyre_status gy_nvrtc_compile(const gy_context *context, const char *source, gy_binary *image);

#endif
