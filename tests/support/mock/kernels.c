/* The stand-in driver's modules and launches. A module is its own function. */
#include <string.h>

#include "private.h"

struct CUmod_st {
    CUcontext context;
    bool from_ptx;
    int shared_limit;
};

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    EXCLUSIVE;
    *module = malloc(sizeof **module);
    CHECK(*module);
    **module = (struct CUmod_st){current(), strcmp(image, "ptx") == 0, 48 << 10};
    CHECK((*module)->from_ptx || strcmp(image, "cubin") == 0);
    return created();
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name) {
    CHECK(strcmp(name, "gyre_kernel") == 0);
    return ANSWER(hfunc, (CUfunction)hmod);
}

CUresult cuModuleUnload(CUmodule hmod) {
    EXCLUSIVE;
    return destroyed(hmod->context, hmod);
}

CUresult cuFuncGetAttribute(int *pi, CUfunction_attribute attrib, CUfunction hfunc) {
    const bool asks_threads = attrib == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
    CHECK(hfunc && (asks_threads || attrib == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    return ANSWER(pi, asks_threads ? 1024 : 0);
}

CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value) {
    EXCLUSIVE;
    CHECK(attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value <= MOCK_SHARED_BYTES);
    return ANSWER(&((CUmodule)hfunc)->shared_limit, value);
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra) {
    EXCLUSIVE;
    CUmodule module = (CUmodule)f;
    CHECK(module->context == current() && !extra);
    CHECK(gridDimX >= 1 && gridDimX <= INT32_MAX && gridDimY == 1 && gridDimZ == 1);
    CHECK(blockDimX >= 1 && blockDimX <= 1024 && blockDimY == 1 && blockDimZ == 1);
    CHECK(sharedMemBytes <= (unsigned)module->shared_limit);
    mock.launches++;
    mock.before_last = mock.last;
    mock.last = (mock_launch){.context = current(),
                              .stream = hStream,
                              .first_group = ((const int64_t *)kernelParams[6])[5],
                              .groups = gridDimX,
                              .shared_bytes = sharedMemBytes,
                              .from_ptx = module->from_ptx};
    memcpy(&mock.last.src, kernelParams[0], sizeof(CUdeviceptr));
    memcpy(&mock.last.dst, kernelParams[2], sizeof(CUdeviceptr));
    memcpy(&mock.last.work, kernelParams[4], sizeof(CUdeviceptr));
    return enqueue(hStream);
}
