/* The driver for CUDA. */
#include "core/error.h"
#include "gpu/runtime/driver.h"

static gyre_status open_runtime(int32_t *count) {
    *count = 0;
    return gy_fail(GYRE_ERROR_NO_DEVICE, "this version of Gyre has no back end for CUDA");
}

const gy_driver gy_cuda_driver = {.name = "cuda", .open = open_runtime};
