/* The driver for CUDA. A context's handle is its CUcontext, and calls without a stream use CUDA's
 * default stream, so that they follow what the caller has done there. */
#include <stdatomic.h>
#include <stdio.h>

#include "base/error.h"
#include "base/threads.h"
#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/cuda_compiler.h"

static struct { GY_CUDA_FUNCTIONS(GY_FUNCTION_POINTER) } cuda;
/* These two are there from CUDA 12 on. */
static int (*get_context_id)(void *, unsigned long long *);
static int (*get_stream_id)(void *, unsigned long long *);
static int driver_version;

static const char *error_name(int code) {
    const char *name = NULL;
    return cuda.cuGetErrorName(code, &name) == 0 ? name : "an unknown error";
}

static gyre_status check(const char *function, int code) {
    if (code == 0) {
        return GYRE_OK;
    }
    return gy_fail(code == CUDA_ERROR_OUT_OF_MEMORY ? GYRE_ERROR_OUT_OF_MEMORY : GYRE_ERROR_DEVICE,
                   "%s failed with %s (%d)", function, error_name(code), code);
}

#define CALL(function, ...) check(#function, cuda.function(__VA_ARGS__))
#define ASK(device, what, answer)                                                                  \
    CALL(cuDeviceGetAttribute, &(answer), CU_DEVICE_ATTRIBUTE_##what, device)

/* ---- Captures ---- */

/* While any thread captures a graph, CUDA by default takes an allocation, a query or a wait for a
 * mistake, and spoils the capture. A graph depends on none of ours, so they run in the relaxed
 * mode. */
static GY_PER_THREAD int relaxed_depth, callers_mode;

static void relax_captures(void) {
    if (GY_OWN(relaxed_depth)++ == 0) {
        GY_OWN(callers_mode) = CU_STREAM_CAPTURE_MODE_RELAXED;
        cuda.cuThreadExchangeStreamCaptureMode(&GY_OWN(callers_mode));
    }
}

static void restore_captures(void) {
    if (--GY_OWN(relaxed_depth) == 0) {
        cuda.cuThreadExchangeStreamCaptureMode(&GY_OWN(callers_mode));
    }
}

static bool is_capturing(void *queue) {
    int state = CU_STREAM_CAPTURE_STATUS_NONE;
    return cuda.cuStreamIsCapturing(queue, &state) == 0 && state != CU_STREAM_CAPTURE_STATUS_NONE;
}

/* The default stream waits for every blocking stream, so to use it spoils the capture of one, in
 * any mode. To ask does not. */
static gyre_status check_usable(void *queue) {
    int state = CU_STREAM_CAPTURE_STATUS_NONE;
    if ((!queue || (uintptr_t)queue == CU_STREAM_LEGACY) &&
        cuda.cuStreamIsCapturing(queue, &state) == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "CUDA's default stream cannot be used while a blocking stream is being "
                       "captured: give the call another stream");
    }
    return GYRE_OK;
}

/* ---- Devices ---- */

static gyre_status open_runtime(int32_t *count) {
    static const char *const names[] = {GY_CUDA_FUNCTIONS(GY_FUNCTION_NAME) NULL};
    void *library = gy_open_cuda();
    GY_TRY(gy_find_functions(library, "NVIDIA's CUDA driver", names, &cuda));
    (void)gy_find_function(library, "cuCtxGetId", &get_context_id);
    (void)gy_find_function(library, "cuStreamGetId", &get_stream_id);
    const int code = cuda.cuInit(0);
    if (code != 0) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "the CUDA driver finds no usable GPU: %s (%d)",
                       error_name(code), code);
    }
    GY_TRY(CALL(cuDeviceGetCount, count));
    if (*count == 0) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "the CUDA driver finds no GPU");
    }
    GY_TRY(CALL(cuDriverGetVersion, &driver_version));
    return gy_nvrtc_require(driver_version);
}

static gyre_status describe_device(int device, gyre_device_info *info, int *sm) {
    int major = 0;
    int minor = 0;
    size_t bytes = 0;
    GY_TRY(CALL(cuDeviceGetName, info->name, (int)sizeof info->name - 1, device));
    GY_TRY(CALL(cuDeviceTotalMem_v2, &bytes, device));
    GY_TRY(ASK(device, MULTIPROCESSOR_COUNT, info->cores));
    GY_TRY(ASK(device, COMPUTE_CAPABILITY_MAJOR, major));
    GY_TRY(ASK(device, COMPUTE_CAPABILITY_MINOR, minor));
    *sm = 10 * major + minor;
    info->memory_bytes = bytes;
    info->has_f64 = true;
    (void)snprintf(info->instruction_set, sizeof info->instruction_set, "sm_%d", *sm);
    return GYRE_OK;
}

static gyre_status device_info(int32_t index, gyre_device_info *info) {
    int device = 0;
    int sm = 0;
    GY_TRY(CALL(cuDeviceGet, &device, index));
    return describe_device(device, info, &sm);
}

static void *current_handle(int32_t index) {
    void *current = NULL;
    int wanted = 0;
    int device = 0;
    const bool known = cuda.cuCtxGetCurrent(&current) == 0 && current &&
                       cuda.cuCtxGetDevice(&device) == 0 && cuda.cuDeviceGet(&wanted, index) == 0;
    return known && device == wanted ? current : NULL;
}

static gyre_status own_handle(int32_t index, void **handle) {
    int device = 0;
    GY_TRY(CALL(cuDeviceGet, &device, index));
    relax_captures();
    const gyre_status status = CALL(cuDevicePrimaryCtxRetain, handle, device);
    restore_captures();
    return status;
}

static void release_handle(int32_t index, void *handle) {
    (void)handle;
    int device = 0;
    if (cuda.cuDeviceGet(&device, index) == 0) {
        relax_captures();
        cuda.cuDevicePrimaryCtxRelease_v2(device);
        restore_captures();
    }
}

static gyre_status serial_of(void *handle, uint64_t *serial) {
    unsigned long long id = 0;
    GY_TRY(get_context_id ? check("cuCtxGetId", get_context_id(handle, &id)) : GYRE_OK);
    *serial = id;
    return GYRE_OK;
}

static gyre_status enter(const gy_context *context) {
    GY_TRY(CALL(cuCtxPushCurrent_v2, context->native));
    relax_captures();
    return GYRE_OK;
}

static void leave(void) {
    void *left = NULL;
    restore_captures();
    cuda.cuCtxPopCurrent_v2(&left);
}

static gyre_status attach(gy_context *context) {
    context->native = context->handle;
    int device = 0;
    GY_TRY(enter(context));
    const gyre_status status = CALL(cuCtxGetDevice, &device);
    leave();
    GY_TRY(status);
    int sm = 0;
    GY_TRY(describe_device(device, &context->info, &sm));
    GY_TRY(ASK(device, MAX_THREADS_PER_BLOCK, context->limits.max_threads));
    GY_TRY(ASK(device, MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, context->limits.shared_bytes));
    context->limits.is_cuda = true;
    context->max_groups = INT32_MAX;
    return gy_nvrtc_choose(context, sm, driver_version);
}

/* ---- Memory ---- */

static gy_cuda_address address_of(gy_buffer buffer) {
    return (uintptr_t)buffer.memory + buffer.offset;
}

static gyre_status alloc(const gy_context *context, size_t bytes, void **memory) {
    gy_cuda_address address = 0;
    const int code = cuda.cuMemAlloc_v2(&address, bytes);
    if (code == CUDA_ERROR_OUT_OF_MEMORY) {
        return gy_out_of_memory(context->info.name, bytes);
    }
    *memory = (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
    return check("cuMemAlloc", code);
}

static gyre_status release(void *memory) {
    return CALL(cuMemFree_v2, (uintptr_t)memory);
}

static gyre_status copy(void *queue, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes) {
    GY_TRY(check_usable(queue));
    if (kind == GYRE_HOST_TO_DEVICE) {
        return CALL(cuMemcpyHtoDAsync_v2, address_of(to), (char *)from.memory + from.offset, bytes,
                    queue);
    }
    if (kind == GYRE_DEVICE_TO_HOST) {
        return CALL(cuMemcpyDtoHAsync_v2, (char *)to.memory + to.offset, address_of(from), bytes,
                    queue);
    }
    return CALL(cuMemcpyDtoDAsync_v2, address_of(to), address_of(from), bytes, queue);
}

/* ---- Kernels ---- */

static void unload(gy_module *module) {
    cuda.cuModuleUnload(module->native);
}

/* A launch may take more than 48 KiB of shared memory only if its function has asked for that. */
static gyre_status find_function(const gy_context *context, gy_module *module) {
    int static_bytes = 0;
    GY_TRY(CALL(cuModuleGetFunction, &module->function, module->native, "gyre_kernel"));
    GY_TRY(CALL(cuFuncGetAttribute, &module->max_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                module->function));
    GY_TRY(CALL(cuFuncGetAttribute, &static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                module->function));
    module->shared_bytes = (size_t)static_bytes;
    return CALL(cuFuncSetAttribute, module->function,
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                context->limits.shared_bytes - static_bytes);
}

static gyre_status load(const gy_context *context, gy_module *module, const gy_binary *image) {
    GY_TRY(CALL(cuModuleLoadData, &module->native, image->data));
    const gyre_status status = find_function(context, module);
    if (status != GYRE_OK) {
        unload(module);
    }
    return status;
}

static gyre_status compile(const gy_context *context, gy_module *module, bool wants_binary,
                           gy_binary *binary) {
    (void)wants_binary; /* loading needs it anyway */
    GY_TRY(gy_nvrtc_compile(context, module->source, binary));
    return load(context, module, binary);
}

static gyre_status launch_kernel(void *queue, gy_module *module, const gy_launch *launch,
                                 int64_t groups, const gy_arguments *arguments) {
    GY_TRY(check_usable(queue));
    return CALL(cuLaunchKernel, module->function, (unsigned)groups, 1, 1, (unsigned)launch->threads,
                1, 1, (unsigned)launch->shared_bytes, queue, arguments->values, NULL);
}

/* ---- Streams and events ---- */

static gyre_status queue_create(const gy_context *context, void **queue) {
    (void)context;
    return CALL(cuStreamCreate, queue, CU_STREAM_NON_BLOCKING);
}

static gyre_status queue_adopt(const gy_context *context, void *queue) {
    void *owner = context->native;
    /* A question may spoil a capture. */
    GY_TRY(is_capturing(queue) ? GYRE_OK : CALL(cuStreamGetCtx, queue, &owner));
    return owner == context->native
               ? GYRE_OK
               : gy_fail(GYRE_ERROR_MISMATCH,
                         "CUstream %p belongs to context %p, but the device works in %p", queue,
                         owner, context->native);
}

static void queue_release(void *queue, bool adopted) {
    if (!adopted) {
        cuda.cuStreamDestroy_v2(queue);
    }
}

static gyre_status finish(void *queue) {
    GY_TRY(check_usable(queue));
    if (is_capturing(queue)) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "CUstream %p is being captured, so nothing can wait for it", queue);
    }
    return CALL(cuStreamSynchronize, queue);
}

/* A number that no thread has had before, and that is no stream's address or id. */
static uint64_t fresh_order(void) {
    static _Atomic uint64_t next = UINT64_C(1) << 63;
    return next++;
}

/* A thread or a stream may end with its work still queued, and its successor get its address. */
static uint64_t order_of(void *queue) {
    static GY_PER_THREAD uint64_t of_thread;
    if ((uintptr_t)queue == CU_STREAM_PER_THREAD) { /* another stream in each thread */
        GY_OWN(of_thread) = GY_OWN(of_thread) ? GY_OWN(of_thread) : fresh_order();
        return GY_OWN(of_thread);
    }
    unsigned long long id = (uintptr_t)queue;
    return !get_stream_id || get_stream_id(queue, &id) == 0 ? id : fresh_order();
}

static gyre_status marker_create(gy_marker *marker) {
    return CALL(cuEventCreate, &marker->event, CU_EVENT_DISABLE_TIMING);
}

static gyre_status marker_set(gy_marker *marker, void *queue) {
    GY_TRY(check_usable(queue));
    return CALL(cuEventRecord, marker->event, queue);
}

/* After an error the work may still be running. */
static bool marker_passed(gy_marker *marker) {
    return cuda.cuEventQuery(marker->event) == 0;
}

static gyre_status marker_wait(gy_marker *marker) {
    return CALL(cuEventSynchronize, marker->event);
}

static void marker_destroy(gy_marker *marker) {
    cuda.cuEventDestroy_v2(marker->event);
}

const gy_driver gy_cuda_driver = {.name = "cuda",
                                  .has_addresses = true,
                                  .current_handle = current_handle,
                                  .serial_of = serial_of,
                                  .enter = enter,
                                  .leave = leave,
                                  .is_capturing = is_capturing,
                                  .order_of = order_of,
                                  .marker_create = marker_create,
                                  GY_DRIVER_FUNCTIONS};
