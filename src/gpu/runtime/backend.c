/* The CUDA and OpenCL back ends: each call finds its context, enters it, and uses its driver. */
#include <stdlib.h>

#include "base/error.h"
#include "gpu/runtime/context.h"
#include "gpu/runtime/measure.h"

typedef struct gpu_stream {
    gy_context *context;
    void *queue;
    bool adopted;
} gpu_stream;

static gyre_status enter_device(gyre_device device, gy_context **context) {
    GY_TRY(gy_context_find(device, context));
    return gy_enter(*context);
}

/* ---- Memory ---- */

static gyre_status alloc(gyre_device device, size_t bytes, void **memory) {
    gy_context *context = NULL;
    GY_TRY(enter_device(device, &context));
    return gy_leave(context, context->driver->alloc(context, bytes ? bytes : 1, memory));
}

static gyre_status release(gyre_device device, void *memory) {
    gy_context *context = NULL;
    GY_TRY(enter_device(device, &context));
    return gy_leave(context, context->driver->release(memory));
}

static gyre_status copy(gyre_device device, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes, const gpu_stream *stream) {
    gy_context *context = stream ? stream->context : NULL;
    GY_TRY(stream ? gy_enter(context) : enter_device(device, &context));
    void *queue = stream ? stream->queue : context->queue;
    const gyre_status status = context->driver->copy(queue, kind, to, from, bytes);
    return gy_leave(context,
                    status == GYRE_OK && !stream ? context->driver->finish(queue) : status);
}

/* ---- Plans ---- */

static gyre_status create(const gy_gpu_request *request, void **plan) {
    gy_context *context = NULL;
    GY_TRY(enter_device(request->options.device, &context));
    gy_executable *executable = NULL;
    const gyre_status status = request->problem && request->options.effort == GYRE_EFFORT_MEASURE
                                   ? gy_executable_measure(context, request, &executable)
                                   : gy_executable_create(context, request, &executable);
    *plan = executable;
    return gy_leave(context, status);
}

static gyre_status plan_create(const gy_problem *problem, const gyre_options *options,
                               gy_host_transform host_transform, void **plan) {
    return create(&(gy_gpu_request){.problem = problem,
                                    .options = *options,
                                    .host_transform = host_transform},
                  plan);
}

static gyre_status job_create(const gy_job *job, const gyre_options *options,
                              gy_host_transform host_transform, void **plan) {
    return create(
        &(gy_gpu_request){.job = job, .options = *options, .host_transform = host_transform}, plan);
}

/* The first placement that the plan has. */
static void describe(const void *plan, gy_text *text) {
    const gy_launches *launches = ((const gy_executable *)plan)->plan.launches;
    launches += launches->count == 0;
    for (int i = 0; i < launches->count; i++) {
        gy_text_printf(text, "  sweep %d of %d: %s\n", i + 1, launches->count,
                       launches->list[i].note);
    }
}

static size_t table_bytes(const void *plan) {
    return ((const gy_executable *)plan)->plan.table_bytes;
}

static size_t held_bytes(const void *plan) {
    const gy_executable *self = plan;
    return sizeof *self + (size_t)self->plan.launch_count * sizeof(gy_launch) +
           gy_trackers_bytes(&self->trackers);
}

static size_t workspace_size(const void *plan, bool in_place) {
    return gy_executable_workspace(plan, in_place);
}

static void set_workspace(void *plan, void *memory) {
    gy_trackers_lend(&((gy_executable *)plan)->trackers, memory);
}

static gyre_status execute(void *plan, const gy_call *call) {
    gy_executable *self = plan;
    const gy_context *context = self->context;
    const gpu_stream *stream = call->stream;
    if (stream && stream->context != context) {
        return gy_fail(GYRE_ERROR_MISMATCH,
                       "the stream was made in context %p, but the plan in context %p",
                       stream->context->native, context->native);
    }
    GY_TRY(gy_enter(context));
    return gy_leave(context,
                    gy_executable_run(self, call, stream ? stream->queue : context->queue));
}

static gyre_status plan_synchronize(void *plan) {
    return gy_trackers_wait(&((gy_executable *)plan)->trackers);
}

static bool plan_is_idle(const void *plan) {
    return gy_trackers_are_idle(&((const gy_executable *)plan)->trackers);
}

static uintptr_t context_id(gyre_device device) {
    gy_context *context = NULL;
    return gy_context_find(device, &context) == GYRE_OK ? (uintptr_t)context : 0;
}

/* ---- Streams ---- */

static gyre_status make_stream(gyre_device device, bool adopted, void *native, void **stream) {
    gy_context *context = NULL;
    GY_TRY(enter_device(device, &context));
    gpu_stream *self = malloc(sizeof *self);
    if (!self) {
        return gy_leave(context, gy_out_of_memory("a stream", sizeof *self));
    }
    *self = (gpu_stream){.context = context, .queue = native, .adopted = adopted};
    const gyre_status status = adopted ? context->driver->queue_adopt(context, native)
                                       : context->driver->queue_create(context, &self->queue);
    if (status == GYRE_OK) {
        *stream = self;
    } else {
        free(self);
    }
    return gy_leave(context, status);
}

static gyre_status stream_synchronize(void *stream) {
    const gpu_stream *self = stream;
    GY_TRY(gy_enter(self->context));
    return gy_leave(self->context, self->context->driver->finish(self->queue));
}

static void stream_destroy(void *stream) {
    const gpu_stream *self = stream;
    const gy_driver *driver = self->context->driver;
    if (gy_enter_to_release(self->context)) {
        (void)driver->finish(self->queue);
        driver->queue_release(self->queue, self->adopted);
        gy_leave(self->context, GYRE_OK);
    }
    free(stream);
}

/* ---- The tables ---- */

/* A back end's functions get only a device's index, so these add its type. */
#define DEFINE_BACKEND(id, type, addresses)                                                        \
    static gyre_status id##_count(int32_t *count) {                                                \
        return gy_gpu_device_count(type, count);                                                   \
    }                                                                                              \
    static gyre_status id##_info(int32_t index, gyre_device_info *info) {                          \
        return gy_gpu_device_info((gyre_device){type, index}, info);                               \
    }                                                                                              \
    static gyre_status id##_wrap(void *native, int32_t *index) {                                   \
        return gy_gpu_device_wrap(type, native, index);                                            \
    }                                                                                              \
    static uintptr_t id##_context(int32_t index) {                                                 \
        return context_id((gyre_device){type, index});                                             \
    }                                                                                              \
    static gyre_status id##_alloc(int32_t index, size_t bytes, void **memory) {                    \
        return alloc((gyre_device){type, index}, bytes, memory);                                   \
    }                                                                                              \
    static gyre_status id##_release(int32_t index, void *memory) {                                 \
        return release((gyre_device){type, index}, memory);                                        \
    }                                                                                              \
    static gyre_status id##_copy(int32_t index, gyre_copy_kind kind, gy_buffer to, gy_buffer from, \
                                 size_t bytes, void *stream) {                                     \
        return copy((gyre_device){type, index}, kind, to, from, bytes, stream);                    \
    }                                                                                              \
    static gyre_status id##_stream_create(int32_t index, void **stream) {                          \
        return make_stream((gyre_device){type, index}, false, NULL, stream);                       \
    }                                                                                              \
    static gyre_status id##_stream_wrap(int32_t index, void *native, void **stream) {              \
        return make_stream((gyre_device){type, index}, true, native, stream);                      \
    }                                                                                              \
    static void id##_shutdown(void) {                                                              \
        gy_gpu_shutdown(type);                                                                     \
    }                                                                                              \
    const gy_backend gy_##id##_backend = {.name = #id,                                             \
                                          .has_addresses = (addresses),                            \
                                          .device_count = id##_count,                              \
                                          .device_info = id##_info,                                \
                                          .device_wrap = id##_wrap,                                \
                                          .context_id = id##_context,                              \
                                          .alloc = id##_alloc,                                     \
                                          .release = id##_release,                                 \
                                          .copy = id##_copy,                                       \
                                          .plan_create = plan_create,                              \
                                          .job_create = job_create,                                \
                                          .plan_destroy = gy_executable_destroy,                   \
                                          .describe = describe,                                    \
                                          .table_bytes = table_bytes,                              \
                                          .held_bytes = held_bytes,                                \
                                          .workspace_size = workspace_size,                        \
                                          .set_workspace = set_workspace,                          \
                                          .execute = execute,                                      \
                                          .plan_synchronize = plan_synchronize,                    \
                                          .plan_is_idle = plan_is_idle,                            \
                                          .stream_create = id##_stream_create,                     \
                                          .stream_wrap = id##_stream_wrap,                         \
                                          .stream_synchronize = stream_synchronize,                \
                                          .stream_destroy = stream_destroy,                        \
                                          .shutdown = id##_shutdown}

DEFINE_BACKEND(cuda, GYRE_CUDA, true);
DEFINE_BACKEND(opencl, GYRE_OPENCL, false);
