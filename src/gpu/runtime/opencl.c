/* The driver for OpenCL 1.2. A context's handle is the queue that serves calls without a stream. */
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "gpu/runtime/driver.h"
#include "gpu/runtime/libraries.h"
#include "gpu/runtime/opencl_api.h"

enum {
    MAX_PLATFORMS = 32,
    MAX_DEVICES = 128,
    NAME_BYTES = 1024,
    /* An H100's. A CPU offers far more, but no plan gains from it. */
    MAX_THREADS = 1024,
    MAX_SHARED_BYTES = 227 << 10
};

/* Some compilers print their count of warnings. */
static const char BUILD_OPTIONS[] = "-cl-std=CL1.2 -w";

static struct { GY_OPENCL_FUNCTIONS(GY_FUNCTION_POINTER) } cl;
static void *devices[MAX_DEVICES];

static gyre_status check(const char *function, int code) {
    switch (code) {
    case 0:
        return GYRE_OK;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
        return gy_fail(GYRE_ERROR_OUT_OF_MEMORY, "out of memory in OpenCL's %s", function);
    case CL_INVALID_MEM_OBJECT:
    case CL_INVALID_CONTEXT:
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "%s gave OpenCL error %d: a buffer is no cl_mem of the device's context",
                       function, code);
    case CL_INVALID_COMMAND_QUEUE:
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s found no valid cl_command_queue", function);
    default:
        return gy_fail(GYRE_ERROR_DEVICE, "%s failed with OpenCL error %d", function, code);
    }
}

#define CALL(function, ...) check(#function, cl.function(__VA_ARGS__))
#define ASK(function, object, what, answer)                                                        \
    CALL(function, object, what, sizeof(answer), &(answer), NULL)

/* ---- Devices ---- */

static gyre_status open_runtime(int32_t *count) {
    static const char *const names[] = {GY_OPENCL_FUNCTIONS(GY_FUNCTION_NAME) NULL};
    GY_TRY(gy_find_functions(gy_open_opencl(), "the OpenCL loader", names, &cl));
    void *platforms[MAX_PLATFORMS];
    unsigned platform_count = 0;
    if (cl.clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != 0 || !platform_count) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "the OpenCL loader finds no installed driver");
    }
    /* GPUs first, so that a plain "opencl" means one if there is one. */
    static const uint64_t types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR,
                                     CL_DEVICE_TYPE_CPU};
    *count = 0;
    for (size_t t = 0; t < sizeof types / sizeof types[0]; t++) {
        for (unsigned p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
            void *found[MAX_DEVICES];
            unsigned found_count = 0;
            if (cl.clGetDeviceIDs(platforms[p], types[t], MAX_DEVICES, found, &found_count) != 0) {
                continue;
            }
            for (unsigned i = 0; i < found_count && i < MAX_DEVICES && *count < MAX_DEVICES; i++) {
                int32_t place = 0; /* a device may be of several types */
                while (place < *count && devices[place] != found[i]) {
                    place++;
                }
                devices[place] = found[i];
                *count += place == *count;
            }
        }
    }
    return *count ? GYRE_OK : gy_fail(GYRE_ERROR_NO_DEVICE, "no OpenCL driver finds a device");
}

static gyre_status describe_device(void *device, gyre_device_info *info) {
    char name[NAME_BYTES];
    uint64_t f64_features = 0;
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_NAME, name));
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes));
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS, info->cores));
    /* Some devices that lack f64 refuse the question. */
    (void)cl.clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof f64_features, &f64_features,
                             NULL);
    info->has_f64 = f64_features != 0;
    gy_text_printf(&(gy_text){.data = info->name, .capacity = sizeof info->name}, "%s", name);
    (void)snprintf(info->instruction_set, sizeof info->instruction_set, "opencl-c-1.2");
    return GYRE_OK;
}

static gyre_status device_info(int32_t index, gyre_device_info *info) {
    return describe_device(devices[index], info);
}

static gyre_status create_queue(void *context, void *device, void **queue) {
    int code = 0;
    *queue = cl.clCreateCommandQueue(context, device, 0, &code);
    return check("clCreateCommandQueue", code);
}

static gyre_status own_handle(int32_t index, void **handle) {
    intptr_t properties[] = {CL_CONTEXT_PLATFORM, 0, 0};
    GY_TRY(ASK(clGetDeviceInfo, devices[index], CL_DEVICE_PLATFORM, properties[1]));
    int code = 0;
    void *context = cl.clCreateContext(properties, 1, &devices[index], NULL, NULL, &code);
    GY_TRY(check("clCreateContext", code));
    const gyre_status status = create_queue(context, devices[index], handle);
    if (status != GYRE_OK) {
        cl.clReleaseContext(context);
    }
    return status;
}

/* A queue keeps its context alive, but only a reference of our own lets us name that in a call. So
 * whoever holds a handle holds one to both. */
static void release_handle(int32_t index, void *handle) {
    (void)index;
    void *context = NULL;
    (void)ASK(clGetCommandQueueInfo, handle, CL_QUEUE_CONTEXT, context);
    cl.clReleaseCommandQueue(handle);
    cl.clReleaseContext(context);
}

static gyre_status inspect_queue(void *queue, void **context, void **device) {
    uint64_t properties = 0;
    GY_TRY(gy_check_pointer("the cl_command_queue", queue));
    GY_TRY(ASK(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, *context));
    GY_TRY(ASK(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, *device));
    GY_TRY(ASK(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, properties));
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "cl_command_queue %p runs out of order, but must run in order", queue);
    }
    return GYRE_OK;
}

static int at_most(int limit, uint64_t value) {
    return value < (uint64_t)limit ? (int)value : limit;
}

static gyre_status attach(gy_context *context) {
    GY_TRY(inspect_queue(context->handle, &context->native, &context->device));
    void *device = context->device;
    GY_TRY(describe_device(device, &context->info));
    size_t threads = 0;
    size_t threads_by_dimension[16];
    uint64_t shared_bytes = 0;
    void *platform = NULL;
    char driver_version[NAME_BYTES];
    char platform_version[NAME_BYTES];
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE, threads));
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES, threads_by_dimension));
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE, shared_bytes));
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DRIVER_VERSION, driver_version));
    GY_TRY(ASK(clGetDeviceInfo, device, CL_DEVICE_PLATFORM, platform));
    GY_TRY(ASK(clGetPlatformInfo, platform, CL_PLATFORM_VERSION, platform_version));
    context->limits.max_threads = at_most(at_most(MAX_THREADS, threads), threads_by_dimension[0]);
    context->limits.shared_bytes = at_most(MAX_SHARED_BYTES, shared_bytes);
    context->max_groups = INT32_MAX / MAX_THREADS; /* some devices count work-items in 32 bits */
    gy_text_printf(&(gy_text){.data = context->identity, .capacity = sizeof context->identity},
                   "opencl %s; %s; %s; %s", BUILD_OPTIONS, context->info.name, driver_version,
                   platform_version);
    context->queue = context->handle;
    cl.clRetainContext(context->native);
    cl.clRetainCommandQueue(context->queue); /* so no later queue can get its address */
    return GYRE_OK;
}

static void detach(gy_context *context) {
    release_handle(0, context->handle);
}

/* ---- Memory ---- */

static gyre_status alloc(const gy_context *context, size_t bytes, void **memory) {
    int code = 0;
    *memory = cl.clCreateBuffer(context->native, CL_MEM_READ_WRITE, bytes, NULL, &code);
    if (code == CL_INVALID_BUFFER_SIZE || code == CL_MEM_OBJECT_ALLOCATION_FAILURE) {
        return gy_out_of_memory("one OpenCL buffer", bytes);
    }
    return check("clCreateBuffer", code);
}

static gyre_status release(void *memory) {
    return CALL(clReleaseMemObject, memory);
}

static gyre_status copy(void *queue, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes) {
    int code = 0;
    if (kind == GYRE_HOST_TO_DEVICE) {
        code = cl.clEnqueueWriteBuffer(queue, to.memory, false, to.offset, bytes,
                                       (char *)from.memory + from.offset, 0, NULL, NULL);
    } else if (kind == GYRE_DEVICE_TO_HOST) {
        code = cl.clEnqueueReadBuffer(queue, from.memory, false, from.offset, bytes,
                                      (char *)to.memory + to.offset, 0, NULL, NULL);
    } else {
        code = cl.clEnqueueCopyBuffer(queue, from.memory, to.memory, from.offset, to.offset, bytes,
                                      0, NULL, NULL);
    }
    if (code == CL_INVALID_VALUE || code == CL_MEM_COPY_OVERLAP) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%zu bytes from offset %zu to offset %zu %s",
                       bytes, from.offset, to.offset,
                       code == CL_INVALID_VALUE ? "pass the end of a buffer" : "overlap");
    }
    GY_TRY(check("a copy", code));
    return CALL(clFlush, queue);
}

/* ---- Kernels ---- */

static void unload(gy_module *module) {
    if (module->function) {
        cl.clReleaseKernel(module->function);
    }
    cl.clReleaseProgram(module->native);
    module->native = module->function = NULL;
}

/* Builds the kernel's program, and finds what it may be launched with. */
static int build(const gy_context *context, gy_module *module) {
    int code = cl.clBuildProgram(module->native, 1, &context->device, BUILD_OPTIONS, NULL, NULL);
    if (code == 0) {
        module->function = cl.clCreateKernel(module->native, "gyre_kernel", &code);
    }
    size_t threads = 0;
    uint64_t shared_bytes = 0;
    if (code == 0) {
        code =
            cl.clGetKernelWorkGroupInfo(module->function, context->device,
                                        CL_KERNEL_WORK_GROUP_SIZE, sizeof threads, &threads, NULL);
    }
    if (code == 0) {
        code =
            cl.clGetKernelWorkGroupInfo(module->function, context->device, CL_KERNEL_LOCAL_MEM_SIZE,
                                        sizeof shared_bytes, &shared_bytes, NULL);
    }
    module->max_threads = at_most(MAX_THREADS, threads);
    module->shared_bytes = (size_t)shared_bytes;
    return code;
}

static gyre_status report_build(const gy_context *context, void *program, int code) {
    size_t bytes = 0;
    cl.clGetProgramBuildInfo(program, context->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(1, bytes + 1);
    if (log) {
        cl.clGetProgramBuildInfo(program, context->device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    }
    const gyre_status status =
        log && log[0] ? gy_compile_failure(context, log) : check("building a kernel", code);
    free(log);
    return status;
}

/* A program has a binary for each device of its context. */
static gy_binary binary_of(const gy_context *context, void *program) {
    void *members[MAX_DEVICES];
    size_t sizes[MAX_DEVICES];
    char *binaries[MAX_DEVICES] = {0};
    size_t bytes = 0;
    if (cl.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof members, members, &bytes) != 0 ||
        cl.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL) != 0) {
        return (gy_binary){0};
    }
    for (size_t i = 0; i < bytes / sizeof members[0]; i++) {
        if (members[i] == context->device && sizes[i] > 0) {
            binaries[i] = malloc(sizes[i]);
            if (binaries[i] &&
                cl.clGetProgramInfo(program, CL_PROGRAM_BINARIES, bytes, binaries, NULL) == 0) {
                return (gy_binary){.data = binaries[i], .bytes = sizes[i]};
            }
            free(binaries[i]);
            break;
        }
    }
    return (gy_binary){0};
}

static gyre_status compile(const gy_context *context, gy_module *module, bool wants_binary,
                           gy_binary *binary) {
    const char *source = module->source;
    int code = 0;
    module->native = cl.clCreateProgramWithSource(context->native, 1, &source, NULL, &code);
    GY_TRY(check("clCreateProgramWithSource", code));
    code = build(context, module);
    if (code != 0) {
        const gyre_status status = report_build(context, module->native, code);
        unload(module);
        return status;
    }
    if (wants_binary) {
        *binary = binary_of(context, module->native);
    }
    return GYRE_OK;
}

static gyre_status load(const gy_context *context, gy_module *module, const gy_binary *binary) {
    const unsigned char *data = (const unsigned char *)binary->data;
    module->native = cl.clCreateProgramWithBinary(context->native, 1, &context->device,
                                                  &binary->bytes, &data, NULL, NULL);
    if (module->native && build(context, module) != 0) {
        unload(module);
    }
    return module->native ? GYRE_OK : GYRE_ERROR_DEVICE; /* unreported: it is compiled again */
}

static gyre_status launch_kernel(void *queue, gy_module *module, const gy_launch *launch,
                                 int64_t groups, const gy_arguments *arguments) {
    const size_t local = (size_t)launch->threads;
    const size_t global = local * (size_t)groups;
    gy_mutex_lock(&module->argument_lock);
    gyre_status status = GYRE_OK;
    for (int i = 0; i < arguments->count && status == GYRE_OK; i++) {
        status =
            CALL(clSetKernelArg, module->function, i, arguments->sizes[i], arguments->values[i]);
    }
    if (status == GYRE_OK) {
        status = CALL(clEnqueueNDRangeKernel, queue, module->function, 1, NULL, &global, &local, 0,
                      NULL, NULL);
    }
    gy_mutex_unlock(&module->argument_lock);
    return status;
}

/* ---- Queues ---- */

static gyre_status queue_create(const gy_context *context, void **queue) {
    return create_queue(context->native, context->device, queue);
}

static gyre_status queue_adopt(const gy_context *context, void *queue) {
    void *native = NULL;
    void *device = NULL;
    GY_TRY(inspect_queue(queue, &native, &device));
    if (native != context->native || device != context->device) {
        return gy_fail(GYRE_ERROR_MISMATCH,
                       "cl_command_queue %p belongs to another context or device; "
                       "gyre_device_wrap gives a device for it",
                       queue);
    }
    return CALL(clRetainCommandQueue, queue);
}

static void queue_release(void *queue, bool adopted) {
    (void)adopted;
    cl.clReleaseCommandQueue(queue);
}

/* ---- Markers ---- */

/* A command's failure shows in its event, and in those of the commands that are queued behind it at
 * the time. clFinish and later commands need not tell of it. */

static int state_of(void *event) {
    int state = CL_COMPLETE;
    if (event && cl.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                                   NULL) != 0) {
        return CL_QUEUED;
    }
    return state; /* below CL_COMPLETE are failures */
}

/* Under the lock. An event serves once, so each setting replaces it, but keeps its failure. */
static void replace_event(gy_marker *marker, void *event) {
    if (marker->event) {
        const int state = state_of(marker->event);
        marker->failure = !marker->failure && state < CL_COMPLETE ? state : marker->failure;
        cl.clReleaseEvent(marker->event);
    }
    marker->event = event;
}

static gyre_status marker_set(gy_marker *marker, void *queue) {
    void *event = NULL;
    gy_mutex_lock(&marker->lock); /* so that the event which stays is the last in the queue */
    const int code = cl.clEnqueueMarkerWithWaitList(queue, 0, NULL, &event);
    if (code == 0) {
        replace_event(marker, event);
    }
    gy_mutex_unlock(&marker->lock);
    GY_TRY(check("clEnqueueMarkerWithWaitList", code));
    return CALL(clFlush, queue);
}

static bool marker_passed(gy_marker *marker) {
    gy_mutex_lock(&marker->lock);
    const int state = state_of(marker->event);
    gy_mutex_unlock(&marker->lock);
    return state <= CL_COMPLETE;
}

static gyre_status marker_wait(gy_marker *marker) {
    gy_mutex_lock(&marker->lock);
    void *event = marker->event;
    if (event) {
        cl.clRetainEvent(event);
    }
    gy_mutex_unlock(&marker->lock);
    if (!event) {
        return GYRE_OK;
    }
    const int code = cl.clWaitForEvents(1, &event);
    const bool has_ended = state_of(event) <= CL_COMPLETE;
    gy_mutex_lock(&marker->lock);
    if (has_ended && marker->event == event) {
        replace_event(marker, NULL);
    }
    gy_mutex_unlock(&marker->lock);
    cl.clReleaseEvent(event);
    return has_ended ? GYRE_OK : check("clWaitForEvents", code);
}

static gyre_status marker_report(gy_marker *marker) {
    gy_mutex_lock(&marker->lock);
    const int failure = marker->failure;
    marker->failure = 0;
    gy_mutex_unlock(&marker->lock);
    return check("queued work", failure);
}

static void marker_destroy(gy_marker *marker) {
    replace_event(marker, NULL);
}

static gyre_status finish(void *queue) {
    gy_marker marker = {.lock = GY_UNLOCKED};
    gyre_status status = marker_set(&marker, queue);
    const gyre_status finished = CALL(clFinish, queue);
    marker_destroy(&marker);
    status = status == GYRE_OK ? finished : status;
    return status == GYRE_OK ? marker_report(&marker) : status;
}

const gy_driver gy_opencl_driver = {
    .name = "opencl", .detach = detach, .marker_report = marker_report, GY_DRIVER_FUNCTIONS};
