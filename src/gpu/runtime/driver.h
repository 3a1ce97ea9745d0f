/* A driver: the few calls by which CUDA and OpenCL differ, under an executor that they share. */
#ifndef GYRE_GPU_RUNTIME_DRIVER_H
#define GYRE_GPU_RUNTIME_DRIVER_H

#include <pthread.h>

#include "base/fork.h"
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
    char target[48];    /* the option that tells a compiler of the device, if it needs one */
    char identity[GY_IDENTITY_BYTES]; /* all that a binary depends on, apart from its source */
    unsigned epoch;
    pthread_mutex_t module_lock;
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
    size_t shared_bytes;           /* with what the runtime adds */
    pthread_mutex_t argument_lock; /* for a driver that keeps the arguments in the kernel */
    int users;
    struct gy_module *next;
    char source[];
} gy_module;

/* Memory and integers as gy_launch describes them, with the caller's offsets added. */
typedef struct gy_arguments {
    void *memory[GY_GPU_MAX_ARRAYS + 1]; /* the tables follow the arrays */
    int64_t integers[GY_GPU_MAX_INTEGERS];
    union {
        float f32;
        double f64;
    } scale;
    size_t real_bytes;
} gy_arguments;

/* Functions that fail report it with gy_fail. Those from `alloc` on are called between `enter` and
 * `leave`. */
typedef struct gy_driver {
    const char *name;
    bool has_addresses;

    /* Opens the runtime, once, and counts its devices. Fails if there is none. */
    gyre_status (*open)(int32_t *count);
    gyre_status (*device_info)(int32_t index, gyre_device_info *info);
    /* The handle that a plain device stands for in this thread; NULL for the device's own. */
    void *(*current_handle)(int32_t index);
    gyre_status (*own_handle)(int32_t index, void **handle);
    void (*release_handle)(int32_t index, void *handle);
    gyre_status (*serial_of)(void *handle, uint64_t *serial);
    /* Fills in a context from `native` to `identity`, given its handle. */
    gyre_status (*attach)(gy_context *context);
    void (*detach)(gy_context *context);
    gyre_status (*enter)(const gy_context *context);
    void (*leave)(void);

    gyre_status (*alloc)(const gy_context *context, size_t bytes, void **memory);
    gyre_status (*release)(void *memory);
    gyre_status (*copy)(void *queue, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes);

    /* Gives the binary too, if there is room for it and the runtime has one. */
    gyre_status (*compile)(const gy_context *context, gy_module *module, gy_binary *binary);
    bool (*load)(const gy_context *context, gy_module *module, const gy_binary *binary);
    void (*unload)(gy_module *module);
    gyre_status (*launch)(void *queue, gy_module *module, const gy_launch *launch, int64_t groups,
                          gy_arguments *arguments);

    gyre_status (*queue_create)(const gy_context *context, void **queue);
    gyre_status (*queue_adopt)(const gy_context *context, void *queue);
    void (*queue_release)(void *queue, bool adopted);
    gyre_status (*finish)(void *queue);
    bool (*is_capturing)(void *queue);
    /* Work runs in order if its queues give the same number. */
    uintptr_t (*order_of)(void *queue);

    /* A marker stands behind the work that was queued when it was last set. Any thread may ask
     * about one at any time. */
    gyre_status (*marker_create)(void **marker);
    gyre_status (*marker_set)(void *marker, void *queue);
    bool (*marker_passed)(void *marker);
    gyre_status (*marker_wait)(void *marker);
    void (*marker_destroy)(void *marker);
} gy_driver;

/* Both drivers give their functions the same names. */
#define GY_DRIVER_FUNCTIONS                                                                        \
    .open = open_runtime, .device_info = device_info, .current_handle = current_handle,            \
    .own_handle = own_handle, .release_handle = release_handle, .serial_of = serial_of,            \
    .attach = attach, .detach = detach, .enter = enter, .leave = leave, .alloc = alloc,            \
    .release = release, .copy = copy, .compile = compile, .load = load, .unload = unload,          \
    .launch = launch_kernel, .queue_create = queue_create, .queue_adopt = queue_adopt,             \
    .queue_release = queue_release, .finish = finish, .is_capturing = is_capturing,                \
    .order_of = order_of, .marker_create = marker_create, .marker_set = marker_set,                \
    .marker_passed = marker_passed, .marker_wait = marker_wait, .marker_destroy = marker_destroy

/* Enters the context in order to release something. If that is impossible, as after a fork, what
 * the driver held is gone already. */
static inline bool gy_enter_to_release(const gy_context *context) {
    return context->epoch == gy_epoch && context->driver->enter(context) == GYRE_OK;
}

/* A library's functions are listed once, as F(result, name, parameters), which gives both a struct
 * of pointers and their names. */
#define GY_FUNCTION_POINTER(result, name, parameters) result(*name) parameters; /* NOLINT */
#define GY_FUNCTION_NAME(result, name, parameters) #name,

/* Fills such a struct. `names` ends with NULL, and `title` names the library in a refusal. */
gyre_status gy_find_functions(void *library, const char *title, const char *const *names,
                              void *functions);

/* Reports a failed compilation, with its log. */
gyre_status gy_compile_failure(const gy_context *context, const char *log);

#endif
