/* The driver for OpenCL. */
#ifndef GYRE_GPU_RUNTIME_OPENCL_H
#define GYRE_GPU_RUNTIME_OPENCL_H

#include "gpu/runtime/driver.h"

extern const gy_driver gy_opencl_driver;

#endif
