/* The stand-in driver's devices and contexts, and its count of objects. */
#include <pthread.h>

#include "private.h"

mock_driver mock;

typedef struct device_model {
    int sm, shared_bytes;
} device_model;

static const device_model RECORDERS[MOCK_DEVICES] = {
    {90, MOCK_SHARED_BYTES}, {121, MOCK_SHARED_BYTES}, {70, MOCK_SHARED_BYTES}};
/* An H100, an A100 and a T4, each numbered one too high, so that NVRTC gives them PTX. */
static const device_model INTERPRETERS[MOCK_DEVICES] = {
    {91, MOCK_SHARED_BYTES}, {81, 163 << 10}, {76, 64 << 10}};
static const device_model *const models = MOCK_COMPUTES ? INTERPRETERS : RECORDERS;

static struct CUctx_st contexts[16];
static CUcontext primary[MOCK_DEVICES];
static int context_count;
static _Thread_local CUcontext stack[8];
static _Thread_local int depth, locks_held;
static pthread_mutex_t driver_lock = PTHREAD_MUTEX_INITIALIZER;

int lock_driver(void) {
    CHECK(locks_held > 0 || pthread_mutex_lock(&driver_lock) == 0);
    return ++locks_held;
}

void unlock_driver(const int *locked) {
    locks_held = *locked - 1;
    CHECK(locks_held > 0 || pthread_mutex_unlock(&driver_lock) == 0);
}

CUcontext current(void) {
    CHECK(depth > 0);
    return stack[depth - 1];
}

CUcontext mock_new_context(CUdevice device) {
    EXCLUSIVE;
    CHECK(context_count < COUNT(contexts));
    CUcontext context = &contexts[context_count++];
    *context = (struct CUctx_st){device, new_stream(context)};
    return context;
}

CUresult created(void) {
    CHECK(may_call_unsafely() && current());
    mock.allocations++;
    mock.live_objects++;
    return CUDA_SUCCESS;
}

CUresult destroyed(CUcontext context, void *object) {
    CHECK(may_call_unsafely() && context == current());
    free(object);
    mock.live_objects--;
    return CUDA_SUCCESS;
}

CUresult cuInit(unsigned Flags) {
    return Flags ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **pStr) {
    return ANSWER(pStr, error == CUDA_SUCCESS ? "CUDA_SUCCESS" : "CUDA_ERROR_MOCK");
}

CUresult cuDriverGetVersion(int *driverVersion) {
    return ANSWER(driverVersion, CUDA_VERSION);
}

CUresult cuDeviceGetCount(int *count) {
    return ANSWER(count, MOCK_DEVICES);
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    CHECK(ordinal < MOCK_DEVICES);
    return ANSWER(device, ordinal);
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev) {
    snprintf(name, (size_t)len, "Mock %d", dev);
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev) {
    return ANSWER(bytes, memory_bytes(dev));
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
    switch (attrib) {
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
        return ANSWER(pi, 1024);
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
        return ANSWER(pi, 132);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        return ANSWER(pi, models[dev].sm / 10);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        return ANSWER(pi, models[dev].sm % 10);
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        return ANSWER(pi, models[dev].shared_bytes);
    default:
        return CUDA_ERROR_INVALID_VALUE;
    }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev) {
    EXCLUSIVE;
    CHECK(may_call_unsafely());
    primary[dev] = primary[dev] ? primary[dev] : mock_new_context(dev);
    mock.live_objects++;
    return ANSWER(pctx, primary[dev]);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev) {
    EXCLUSIVE;
    CHECK(primary[dev]);
    mock.live_objects--;
    return CUDA_SUCCESS;
}

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *pctx, CUctxCreateParams *ctxCreateParams, unsigned flags,
                     CUdevice dev) {
    CHECK(!ctxCreateParams || !ctxCreateParams->numExecAffinityParams);
#else
CUresult cuCtxCreate(CUcontext *pctx, unsigned flags, CUdevice dev) {
#endif
    EXCLUSIVE;
    CHECK(flags == 0);
    *pctx = mock_new_context(dev);
    cuCtxPushCurrent(*pctx);
    return created();
}

CUresult cuCtxDestroy(CUcontext ctx) {
    EXCLUSIVE;
    CHECK(ctx != primary[ctx->device]);
    destroyed(ctx, NULL);
    return cuCtxPopCurrent(&ctx);
}

CUresult cuCtxGetCurrent(CUcontext *pctx) {
    return ANSWER(pctx, depth ? current() : NULL);
}

CUresult cuCtxGetDevice(CUdevice *device) {
    return ANSWER(device, current()->device);
}

CUresult cuCtxPushCurrent(CUcontext ctx) {
    CHECK(ctx && depth < COUNT(stack));
    return ANSWER(&stack[depth++], ctx);
}

CUresult cuCtxPopCurrent(CUcontext *pctx) {
    *pctx = current();
    depth--;
    return CUDA_SUCCESS;
}

/* NVRTC asks any driver that it finds for private functions, and does without them. */
CUresult cuGetExportTable(const void **ppExportTable, const CUuuid *pExportTableId) {
    (void)pExportTableId;
    *ppExportTable = NULL;
    return CUDA_ERROR_NOT_SUPPORTED;
}
