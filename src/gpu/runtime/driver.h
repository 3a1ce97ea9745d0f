/* A driver: the few calls by which CUDA and OpenCL differ, under an executor that they share. */
#ifndef GYRE_GPU_RUNTIME_DRIVER_H
#define GYRE_GPU_RUNTIME_DRIVER_H

#include "base/fork.h"
#include "base/threads.h"
#include "gpu/emit/launch.h"

enum { GY_IDENTITY_BYTES = 512 };

/* A device as one native context sees it. Only its modules change once it is set up. */
typedef struct gy_context {
    const struct gy_driver *driver;
    void *handle;    /* what the driver finds it by, and a caller wraps */
    uint64_t serial; /* tells it from an earlier one at the same address */
    void *native;
    void *device;
    void *queue; /* for calls that name no stream */
    gyre_device_info info;
    gy_gpu_limits limits;
    int64_t max_groups; /* in one launch */
    void *compiler;     /* its library, where the driver has none built in */
    char target[48];    /* the option that tells a compiler of the device, if it needs one */
    char identity[GY_IDENTITY_BYTES]; /* all that a binary depends on, apart from its source */
    unsigned epoch;
    gy_mutex module_lock;
    struct gy_module *modules; /* the most recently used first */
    struct gy_context *next;
} gy_context;

typedef struct gy_binary {
    char *data; /* from malloc */
    size_t bytes;
} gy_binary;

/* A kernel that is compiled and loaded. */
typedef struct gy_module {
    void *native, *function;
    int max_threads;
    size_t shared_bytes;    /* with what the runtime adds */
    gy_mutex argument_lock; /* for a driver that keeps the arguments in the kernel */
    int users;
    struct gy_module *next;
    char source[];
} gy_module;

/* A kernel's arguments, in the order that gy_launch gives. */
typedef struct gy_arguments {
    int count;
    const void *values[GY_GPU_MAX_ARRAYS + 3];
    size_t sizes[GY_GPU_MAX_ARRAYS + 3];
} gy_arguments;

/* Stands behind the work that was queued when it was last set. Any thread may ask about one at any
 * time. */
typedef struct gy_marker {
    void *event;
    /* For a driver that replaces the event. The lock is never held while waiting. */
    gy_mutex lock;
    int failure; /* the first that an earlier event has shown, until it is reported */
} gy_marker;

/* Functions that fail report it with gy_fail. Those from `alloc` on are called inside the context,
 * between gy_enter and gy_leave. */
typedef struct gy_driver {
    const char *name;
    bool has_addresses;

    /* Opens the runtime, once, and counts its devices. Fails if there is none. */
    gyre_status (*open)(int32_t *count);
    gyre_status (*device_info)(int32_t index, gyre_device_info *info);
    gyre_status (*own_handle)(int32_t index, void **handle);
    void (*release_handle)(int32_t index, void *handle);
    /* Fills in a context from `native` to `identity`, given its handle. */
    gyre_status (*attach)(gy_context *context);
    void (*detach)(gy_context *context); /* optional */

    /* Only where threads have current contexts. The first gives the handle that a plain device
     * stands for in this thread, or NULL for the device's own. */
    void *(*current_handle)(int32_t index);
    gyre_status (*serial_of)(void *handle, uint64_t *serial);
    gyre_status (*enter)(const gy_context *context);
    void (*leave)(void);

    gyre_status (*alloc)(const gy_context *context, size_t bytes, void **memory);
    gyre_status (*release)(void *memory);
    gyre_status (*copy)(void *queue, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes);

    /* Gives a binary that is wanted, if the runtime has one. The caller frees any in every case. */
    gyre_status (*compile)(const gy_context *context, gy_module *module, bool wants_binary,
                           gy_binary *binary);
    gyre_status (*load)(const gy_context *context, gy_module *module, const gy_binary *binary);
    void (*unload)(gy_module *module);
    gyre_status (*launch)(void *queue, gy_module *module, const gy_launch *launch, int64_t groups,
                          const gy_arguments *arguments);

    gyre_status (*queue_create)(const gy_context *context, void **queue);
    gyre_status (*queue_adopt)(const gy_context *context, void *queue);
    void (*queue_release)(void *queue, bool adopted);
    gyre_status (*finish)(void *queue); /* GYRE_ERROR_UNSUPPORTED: a capture forbids it */
    bool (*is_capturing)(void *queue);  /* optional */
    /* Work runs in order if its queues give the same number. Optional: their address serves. */
    uint64_t (*order_of)(void *queue);

    gyre_status (*marker_create)(gy_marker *marker); /* optional */
    gyre_status (*marker_set)(gy_marker *marker, void *queue);
    bool (*marker_passed)(gy_marker *marker);
    gyre_status (*marker_wait)(gy_marker *marker);
    /* Optional, where only events tell of failed work, and later calls do not: reports the first
     * failure that the marker has stood behind since the last report. */
    gyre_status (*marker_report)(gy_marker *marker);
    void (*marker_destroy)(gy_marker *marker);
} gy_driver;

extern const gy_driver gy_cuda_driver, gy_opencl_driver;

/* Both drivers give the functions that they must have the same names. */
#define GY_DRIVER_FUNCTIONS                                                                        \
    .open = open_runtime, .device_info = device_info, .own_handle = own_handle,                    \
    .release_handle = release_handle, .attach = attach, .alloc = alloc, .release = release,        \
    .copy = copy, .compile = compile, .load = load, .unload = unload, .launch = launch_kernel,     \
    .queue_create = queue_create, .queue_adopt = queue_adopt, .queue_release = queue_release,      \
    .finish = finish, .marker_set = marker_set, .marker_passed = marker_passed,                    \
    .marker_wait = marker_wait, .marker_destroy = marker_destroy

/* A context may be entered again from inside. */
static inline gyre_status gy_enter(const gy_context *context) {
    return context->driver->enter ? context->driver->enter(context) : GYRE_OK;
}

/* Passes on the status of what was done inside. */
static inline gyre_status gy_leave(const gy_context *context, gyre_status status) {
    if (context->driver->leave) {
        context->driver->leave();
    }
    return status;
}

/* Waits for a marker, and reports the first failure of the work before it. */
static inline gyre_status gy_marker_finish(const gy_driver *driver, gy_marker *marker) {
    const gyre_status status = driver->marker_wait(marker);
    return status == GYRE_OK && driver->marker_report ? driver->marker_report(marker) : status;
}

/* Enters the context in order to release something. If that is impossible, as after a fork, what
 * the driver held is gone already. */
static inline bool gy_enter_to_release(const gy_context *context) {
    return context->epoch == gy_epoch && gy_enter(context) == GYRE_OK;
}

/* Reports a failed compilation, with its log. */
gyre_status gy_compile_failure(const gy_context *context, const char *log);

#endif
