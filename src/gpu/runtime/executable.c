/* Makes a plan ready within a device's limits, and queues its launches for each call. */
#include "gpu/runtime/executable.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "gpu/runtime/modules.h"

enum { RUNTIME_SHARED_BYTES = 1024 }; /* the most that a runtime is expected to keep for itself */

static int lower(int limit, long long other) {
    return other < limit ? (int)other : limit;
}

static gyre_status read_limits(const gy_context *context, gy_gpu_limits *limits) {
    *limits = context->limits;
    const char *text = getenv("GYRE_GPU_LIMITS");
    if (!text || !text[0]) {
        return GYRE_OK;
    }
    char *end = NULL;
    const long long threads = strtoll(text, &end, 10);
    const long long bytes = *end == ',' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || threads <= 0 || bytes <= 0) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "GYRE_GPU_LIMITS is \"%.100s\", but must be THREADS,BYTES as in 256,32768",
                       text);
    }
    limits->max_threads = lower(limits->max_threads, threads);
    limits->shared_bytes = lower(limits->shared_bytes, bytes);
    return GYRE_OK;
}

/* Where a kernel proves not to fit the device, this also lowers the limits. */
static gyre_status acquire_module(gy_context *context, const gy_launch *launch,
                                  gy_gpu_limits *limits, gy_module **module) {
    const int most = context->limits.shared_bytes;
    gyre_status status = gy_module_acquire(context, launch->source, module);
    if (status == GYRE_OK && (*module)->max_threads < launch->threads) {
        limits->max_threads = lower(limits->max_threads, (*module)->max_threads);
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "%s runs a kernel of %d threads with only %d",
                       context->info.name, launch->threads, (*module)->max_threads);
    }
    if (status == GYRE_OK && (*module)->shared_bytes > (size_t)most) {
        status = gy_fail(GYRE_ERROR_UNSUPPORTED,
                         "a kernel needs %zu bytes of shared memory, but %s has %d",
                         (*module)->shared_bytes, context->info.name, most);
    }
    if (status != GYRE_OK && launch->shared_bytes > most - RUNTIME_SHARED_BYTES) {
        limits->shared_bytes = lower(limits->shared_bytes, most - RUNTIME_SHARED_BYTES);
    }
    return status;
}

static gyre_status prepare(gy_executable *self, gy_gpu_limits *limits) {
    const gy_context *context = self->context;
    const gy_driver *driver = context->driver;
    gy_gpu_plan *plan = &self->plan;
    for (int i = 0; i < plan->launch_count; i++) {
        GY_TRY(acquire_module(self->context, &plan->launches->list[i], limits, &self->modules[i]));
    }
    const bool larger = plan->launches[1].workspace_bytes > plan->launches[0].workspace_bytes;
    self->trackers.workspace_bytes = gy_executable_workspace(self, larger);
    GY_TRY(gy_trackers_start(&self->trackers));
    GY_TRY(driver->alloc(context, plan->table_bytes, &self->tables));

    /* On a queue of its own, so that planning never waits for the caller's work. */
    void *queue = NULL;
    GY_TRY(driver->queue_create(context, &queue));
    gyre_status status =
        driver->copy(queue, GYRE_HOST_TO_DEVICE, (gy_buffer){.memory = self->tables},
                     (gy_buffer){.memory = plan->tables}, plan->table_bytes);
    status = status == GYRE_OK ? driver->finish(queue) : status;
    driver->queue_release(queue, false);
    free(plan->tables);
    plan->tables = NULL;
    return status;
}

static gyre_status create_within(gy_context *context, const gy_gpu_request *request,
                                 gy_gpu_limits *limits, gy_executable **executable) {
    gy_gpu_plan plan;
    GY_TRY(gy_gpu_plan_create(request, limits, &plan));
    const size_t bytes = sizeof(gy_executable) + (size_t)plan.launch_count * sizeof(gy_module *);
    gy_executable *self = calloc(1, bytes);
    if (!self) {
        gy_gpu_plan_destroy(&plan);
        return gy_out_of_memory("a plan", bytes);
    }
    self->context = context;
    self->plan = plan;
    self->real_bytes = gy_real_bytes(gy_gpu_precision(request));
    self->trackers.context = context;
    const gyre_status status = prepare(self, limits);
    if (status != GYRE_OK) {
        gy_executable_destroy(self);
        return status;
    }
    *executable = self;
    return GYRE_OK;
}

gyre_status gy_executable_create(gy_context *context, const gy_gpu_request *request,
                                 gy_executable **executable) {
    if (gy_gpu_precision(request) == GYRE_F64 && !context->info.has_f64) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "the precision is GYRE_F64, which %s lacks",
                       context->info.name);
    }
    gy_gpu_limits limits;
    GY_TRY(read_limits(context, &limits));
    for (;;) {
        const gy_gpu_limits tried = limits;
        const gyre_status status = create_within(context, request, &limits, executable);
        if (limits.max_threads == tried.max_threads && limits.shared_bytes == tried.shared_bytes) {
            return status;
        }
    }
}

void gy_executable_destroy(void *executable) {
    gy_executable *self = executable;
    const bool entered = gy_enter_to_release(self->context);
    gy_trackers_free(&self->trackers, entered);
    if (entered) {
        for (int i = 0; i < self->plan.launch_count && self->modules[i]; i++) {
            gy_module_release(self->context, self->modules[i]);
        }
        if (self->tables) {
            (void)self->context->driver->release(self->tables);
        }
        gy_leave(self->context, GYRE_OK);
    }
    gy_gpu_plan_destroy(&self->plan);
    free(self);
}

/* ---- Execution ---- */

/* A pointer takes its offset in, as only their sum need be aligned. An opaque buffer starts on a
 * boundary that is wide enough. */
static gy_buffer aligned(const gy_driver *driver, gy_buffer buffer, size_t alignment) {
    const uintptr_t base = driver->has_addresses ? (uintptr_t)buffer.memory : 0;
    const size_t offset = buffer.offset + (-(base + buffer.offset) & (alignment - 1));
    return driver->has_addresses ? (gy_buffer){.memory = (char *)buffer.memory + offset}
                                 : (gy_buffer){.memory = buffer.memory, .offset = offset};
}

static gy_buffer buffer_of(const gy_driver *driver, const gy_call *call,
                           const gy_gpu_array *array) {
    if (array->buffer == GY_GPU_WORKSPACE) {
        return aligned(driver, call->workspace, GY_GPU_WORKSPACE_ALIGNMENT);
    }
    return aligned(driver,
                   array->buffer < GY_ARRAY_COUNT ? call->arrays[array->buffer]
                                                  : call->factors[array->buffer - GY_GPU_FACTORS],
                   (size_t)array->real_bytes);
}

static void add_argument(gy_arguments *arguments, const void *value, size_t size) {
    arguments->values[arguments->count] = value;
    arguments->sizes[arguments->count++] = size;
}

static gyre_status queue_launch(const gy_executable *self, const gy_launch *launch,
                                const gy_call *call, void *queue) {
    const gy_driver *driver = self->context->driver;
    gy_arguments arguments = {.count = 0};
    void *memory[GY_GPU_MAX_ARRAYS];
    int64_t integers[GY_GPU_MAX_INTEGERS];
    const size_t integer_bytes = (size_t)launch->integer_count * sizeof *integers;
    memcpy(integers, launch->integers, integer_bytes);
    for (int i = 0; i < launch->array_count; i++) {
        const gy_gpu_array *array = &launch->arrays[i];
        const gy_buffer buffer = buffer_of(driver, call, array);
        memory[i] = buffer.memory;
        integers[i] = array->offset + (int64_t)buffer.offset / array->real_bytes;
        add_argument(&arguments, &memory[i], sizeof *memory);
    }
    add_argument(&arguments, &self->tables, sizeof self->tables);
    add_argument(&arguments, integers, integer_bytes);
    const float f32 = self->real_bytes == sizeof f32 ? (float)launch->scale : 0;
    add_argument(&arguments, self->real_bytes == sizeof f32 ? (const void *)&f32 : &launch->scale,
                 self->real_bytes);

    gy_module *module = self->modules[launch - self->plan.launches->list];
    const int64_t most = self->context->max_groups;
    for (int64_t first = 0; first < launch->groups; first += most) {
        const int64_t left = launch->groups - first;
        integers[launch->array_count] = first;
        GY_TRY(driver->launch(queue, module, launch, left < most ? left : most, &arguments));
    }
    return GYRE_OK;
}

/* Copies the input into the workspace, and points the call at the copy. */
static gyre_status save_input(const gy_driver *driver, const gy_saved_input *saved, gy_call *call,
                              void *queue) {
    gy_buffer to = aligned(driver, call->workspace, GY_GPU_WORKSPACE_ALIGNMENT);
    to.offset += saved->offset;
    for (gy_buffer *part = call->arrays; part < call->arrays + GY_OUT && part->memory; part++) {
        const gy_buffer from = {part->memory, part->offset - saved->before};
        GY_TRY(driver->copy(queue, GYRE_DEVICE_TO_DEVICE, to, from, saved->bytes));
        *part = (gy_buffer){to.memory, to.offset + saved->before};
        to.offset += saved->bytes;
    }
    return GYRE_OK;
}

gyre_status gy_executable_launch(const gy_executable *executable, const gy_call *call,
                                 void *queue) {
    const gy_launches *launches = &executable->plan.launches[call->in_place];
    gy_call actual = *call;
    if (launches->saved.bytes) {
        GY_TRY(save_input(executable->context->driver, &launches->saved, &actual, queue));
    }
    for (int i = 0; i < launches->count; i++) {
        GY_TRY(queue_launch(executable, &launches->list[i], &actual, queue));
    }
    return GYRE_OK;
}

/* A graph runs when the caller likes, so the library can neither follow it nor lend it memory. */
static gyre_status capture(const gy_executable *self, gy_call *call, bool needs_workspace,
                           void *queue) {
    if (needs_workspace) {
        call->workspace = (gy_buffer){.memory = self->trackers.lent->memory};
        if (!call->workspace.memory) {
            return gy_fail(GYRE_ERROR_WORKSPACE,
                           "the stream is being captured, so the plan must be given its workspace "
                           "of %zu bytes",
                           self->trackers.workspace_bytes);
        }
    }
    return gy_executable_launch(self, call, queue);
}

gyre_status gy_executable_run(gy_executable *executable, const gy_call *call, void *queue) {
    const gy_driver *driver = executable->context->driver;
    const bool needs_workspace =
        !call->workspace.memory && gy_executable_workspace(executable, call->in_place) > 0;
    gy_call supplied = *call;
    if (call->stream && driver->is_capturing && driver->is_capturing(queue)) {
        return capture(executable, &supplied, needs_workspace, queue);
    }
    gy_tracker *tracker = NULL;
    GY_TRY(gy_tracker_claim(&executable->trackers, queue, needs_workspace, &tracker));
    if (needs_workspace) {
        supplied.workspace = (gy_buffer){.memory = tracker->memory};
    }
    const gyre_status launched = gy_executable_launch(executable, &supplied, queue);
    /* Even after a failure, as the launches before it are under way. */
    const gyre_status ended =
        call->stream ? driver->marker_set(&tracker->marker, queue) : driver->finish(queue);
    gy_tracker_release(tracker);
    return launched == GYRE_OK ? ended : launched;
}
