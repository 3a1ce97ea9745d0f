/* A stand-in for CUDA's driver. Queued work stays pending until something waits for it. */
#include <string.h>

#include "../check.h"
#include "mock.h"

struct CUctx_st {
    CUdevice device;
    struct CUstream_st *default_stream, *thread_stream;
};
struct CUstream_st {
    CUcontext context;
    int queued, done;
};
struct CUevent_st {
    CUcontext context;
    CUstream stream;
    int behind;
};
struct CUmod_st {
    CUcontext context;
    bool from_ptx;
    int shared_limit;
};

typedef struct block {
    CUdeviceptr start, end;
    CUdevice device;
} block;

mock_driver mock;

static const int SM[MOCK_DEVICES] = {90, 121, 70};
static struct CUctx_st contexts[16];
static struct CUstream_st streams[256]; /* never reused, so that an event may outlive its stream */
static CUcontext primary[MOCK_DEVICES], stack[8];
static int context_count, stream_count, depth;
static CUstream captured;
static CUdeviceptr next_address = 1 << 20;
static block blocks[1024]; /* a free one ends at 0 */

/* Stores an answer, and succeeds. */
#define ANSWER(pointer, value) (*(pointer) = (value), CUDA_SUCCESS)

static CUcontext current(void) {
    CHECK(depth > 0);
    return stack[depth - 1];
}

static CUstream new_stream(CUcontext context) {
    CHECK(stream_count < COUNT(streams));
    streams[stream_count].context = context;
    return &streams[stream_count++];
}

CUcontext mock_new_context(CUdevice device) {
    CHECK(context_count < COUNT(contexts));
    CUcontext context = &contexts[context_count++];
    *context = (struct CUctx_st){device, new_stream(context), new_stream(context)};
    return context;
}

void mock_capture(CUstream stream, bool capturing) {
    captured = capturing ? stream : NULL;
}

static CUstream stream_named(CUstream stream) {
    if (stream == CU_STREAM_PER_THREAD) {
        return current()->thread_stream;
    }
    return stream && stream != CU_STREAM_LEGACY ? stream : current()->default_stream;
}

static CUstream resolve(CUstream stream) {
    stream = stream_named(stream);
    CHECK(stream->context == current());
    return stream;
}

static CUresult created(void) {
    CHECK(!captured && current());
    mock.allocations++;
    mock.live_objects++;
    return CUDA_SUCCESS;
}

static CUresult destroyed(CUcontext context, void *object) {
    CHECK(!captured && context == current());
    free(object);
    mock.live_objects--;
    return CUDA_SUCCESS;
}

static CUresult enqueue(CUstream stream) {
    stream = resolve(stream);
    if (stream != captured) {
        mock.busy_streams += stream->queued++ == stream->done;
    }
    return CUDA_SUCCESS;
}

static CUresult wait_for(CUstream stream, int work) {
    CHECK(!captured);
    mock.waits++;
    if (stream && work > stream->done) {
        stream->done = work;
        mock.busy_streams -= work == stream->queued;
    }
    return CUDA_SUCCESS;
}

/* ---- Devices and contexts ---- */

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
    return ANSWER(bytes, (size_t)(dev + 1) << 30);
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
    switch (attrib) {
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
        return ANSWER(pi, 1024);
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
        return ANSWER(pi, 132);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        return ANSWER(pi, SM[dev] / 10);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        return ANSWER(pi, SM[dev] % 10);
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        return ANSWER(pi, MOCK_SHARED_BYTES);
    default:
        return CUDA_ERROR_INVALID_VALUE;
    }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev) {
    primary[dev] = primary[dev] ? primary[dev] : mock_new_context(dev);
    mock.live_objects++;
    return ANSWER(pctx, primary[dev]);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev) {
    CHECK(primary[dev]);
    mock.live_objects--;
    return CUDA_SUCCESS;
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

/* ---- Memory, which has addresses and no contents ---- */

static block *block_at(CUdeviceptr address) {
    for (int i = 0; i < COUNT(blocks); i++) {
        if (blocks[i].start <= address && address < blocks[i].end) {
            return &blocks[i];
        }
    }
    return NULL;
}

CUresult cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr ptr) {
    CHECK(attribute == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
    const block *found = block_at(ptr);
    return found ? ANSWER((int *)data, found->device) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize) {
    CHECK(bytesize > 0);
    if (mock.lacks_memory) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    int slot = 0;
    while (blocks[slot].end) {
        slot++;
        CHECK(slot < COUNT(blocks));
    }
    blocks[slot] = (block){next_address, next_address + bytesize, current()->device};
    *dptr = next_address;
    next_address += (bytesize + 255) / 256 * 256;
    return created();
}

CUresult cuMemFree(CUdeviceptr dptr) {
    block *found = block_at(dptr);
    CHECK(found && found->start == dptr);
    found->end = 0;
    return destroyed(current(), NULL);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                           CUstream hStream) {
    CHECK(srcHost && dstDevice + ByteCount <= next_address);
    mock.copies++;
    return enqueue(hStream);
}

CUresult cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    return cuMemcpyHtoDAsync(srcDevice, dstHost, ByteCount, hStream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    CHECK(dstDevice + ByteCount <= next_address && srcDevice + ByteCount <= next_address);
    mock.copies++;
    return enqueue(hStream);
}

/* ---- Kernels: a module is its own function ---- */

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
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
    return destroyed(hmod->context, hmod);
}

CUresult cuFuncGetAttribute(int *pi, CUfunction_attribute attrib, CUfunction hfunc) {
    const bool asks_threads = attrib == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
    CHECK(hfunc && (asks_threads || attrib == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    return ANSWER(pi, asks_threads ? 1024 : 0);
}

CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value) {
    CHECK(attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value <= MOCK_SHARED_BYTES);
    return ANSWER(&((CUmodule)hfunc)->shared_limit, value);
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra) {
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

/* ---- Streams and events ---- */

CUresult cuStreamCreate(CUstream *phStream, unsigned Flags) {
    CHECK(Flags == CU_STREAM_NON_BLOCKING);
    *phStream = new_stream(current());
    return created();
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx) {
    return ANSWER(pctx, stream_named(hStream)->context);
}

CUresult cuStreamIsCapturing(CUstream hStream, CUstreamCaptureStatus *captureStatus) {
    return ANSWER(captureStatus, captured && hStream == captured ? CU_STREAM_CAPTURE_STATUS_ACTIVE
                                                                 : CU_STREAM_CAPTURE_STATUS_NONE);
}

CUresult cuStreamSynchronize(CUstream hStream) {
    return wait_for(resolve(hStream), resolve(hStream)->queued);
}

CUresult cuStreamDestroy(CUstream hStream) {
    return destroyed(hStream->context, NULL);
}

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags) {
    *phEvent = malloc(sizeof **phEvent);
    CHECK(*phEvent && Flags == CU_EVENT_DISABLE_TIMING);
    **phEvent = (struct CUevent_st){.context = current()};
    return created();
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream) {
    CHECK(!captured && hEvent->context == current());
    hEvent->stream = resolve(hStream);
    return ANSWER(&hEvent->behind, hEvent->stream->queued);
}

CUresult cuEventQuery(CUevent hEvent) {
    CHECK(!captured);
    return hEvent->stream && hEvent->stream->done < hEvent->behind ? CUDA_ERROR_NOT_READY
                                                                   : CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent hEvent) {
    return wait_for(hEvent->stream, hEvent->behind);
}

CUresult cuEventDestroy(CUevent hEvent) {
    return destroyed(hEvent->context, hEvent);
}
