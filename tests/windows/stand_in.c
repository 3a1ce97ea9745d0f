/* One DLL that passes for OpenCL's loader with no platform, for CUDA 12.4's driver with one card,
 * and for an NVRTC that is too new for that driver. */
#include <string.h>

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/opencl_api.h"

static int answer(const char *function, int *first, int *second) {
    if (strcmp(function, "cuDeviceGetCount") == 0) {
        *first = 1;
    } else if (strcmp(function, "cuDriverGetVersion") == 0) {
        *first = 12040;
    } else if (strcmp(function, "nvrtcVersion") == 0) {
        *first = 99;
        *second = 1;
    }
    return 0;
}

/* The caller clears the arguments away, so the types need not match. */
#define DEFINE(result, name, parameters)                                                           \
    __declspec(dllexport) int name(int *first, int *second) {                                      \
        return answer(#name, first, second);                                                       \
    }

GY_OPENCL_FUNCTIONS(DEFINE)
GY_CUDA_FUNCTIONS(DEFINE)
GY_NVRTC_FUNCTIONS(DEFINE)
