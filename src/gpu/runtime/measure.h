/* Timed planning. */
#ifndef GYRE_GPU_RUNTIME_MEASURE_H
#define GYRE_GPU_RUNTIME_MEASURE_H

#include "gpu/runtime/executable.h"

/* As gy_executable_create, for GYRE_EFFORT_MEASURE. */
gyre_status gy_executable_measure(gy_context *context, const gy_gpu_request *request,
                                  gy_executable **executable);

#endif
