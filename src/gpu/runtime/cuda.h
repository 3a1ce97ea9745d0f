/* The driver for CUDA. */
#ifndef GYRE_GPU_RUNTIME_CUDA_H
#define GYRE_GPU_RUNTIME_CUDA_H

#include "gpu/runtime/driver.h"

extern const gy_driver gy_cuda_driver;

#endif
