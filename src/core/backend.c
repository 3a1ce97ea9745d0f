/* The types of device that this version has no back end for. */
#include "core/backend.h"

#include "core/error.h"

static gyre_status count_none(const char *type, int32_t *count) {
    *count = 0;
    return gy_fail(GYRE_ERROR_NO_DEVICE, "this version of Gyre has no back end for %s", type);
}

static gyre_status count_cuda(int32_t *count) {
    return count_none("CUDA", count);
}

static gyre_status count_opencl(int32_t *count) {
    return count_none("OpenCL", count);
}

const gy_backend gy_cuda_backend = {.name = "cuda", .device_count = count_cuda};
const gy_backend gy_opencl_backend = {.name = "opencl", .device_count = count_opencl};
