/* NVRTC, which compiles a kernel's source to an image that CUDA's driver loads. */
#ifndef GYRE_GPU_RUNTIME_CUDA_COMPILER_H
#define GYRE_GPU_RUNTIME_CUDA_COMPILER_H

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/driver.h"
#include "gpu/runtime/libraries.h"

/* Kernels hold hexadecimal floats, which NVRTC 11's default dialect lacks. */
#define GY_NVRTC_DIALECT "-std=c++17"

typedef struct gy_nvrtc {
    GY_NVRTC_FUNCTIONS(GY_FUNCTION_POINTER)
} gy_nvrtc;

/* Fails unless some NVRTC suits the driver, whose version is as in 12040 for 12.4. */
gyre_status gy_nvrtc_require(int driver_version);

/* Finds the best NVRTC for a card, whose `sm` is as in sm_90. Sets the context's compiler, target
 * and identity, and whether it has tensor cores. */
gyre_status gy_nvrtc_choose(gy_context *context, int sm, int driver_version);

/* Those of the context's compiler. */
gyre_status gy_nvrtc_functions(const gy_context *context, gy_nvrtc *nvrtc);

/* The caller frees the image, even after a failure. */
gyre_status gy_nvrtc_compile(const gy_context *context, const char *source, gy_binary *image);

#endif
