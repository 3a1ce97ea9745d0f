/* Queues a plan's kernels for one call. */
#include <string.h>

#include "core/error.h"
#include "gpu/runtime/executable.h"

/* A pointer takes its offset in, as only their sum need be aligned. An opaque buffer starts on a
 * boundary that is wide enough. */
static gy_buffer aligned(const gy_driver *driver, gy_buffer buffer, size_t alignment) {
    const uintptr_t base = driver->has_addresses ? (uintptr_t)buffer.memory : 0;
    const size_t offset = buffer.offset + (-(base + buffer.offset) & (alignment - 1));
    return driver->has_addresses ? (gy_buffer){(char *)buffer.memory + offset, 0}
                                 : (gy_buffer){buffer.memory, offset};
}

static void fill_arguments(const gy_executable *self, const gy_launch *launch, const gy_call *call,
                           gy_arguments *arguments) {
    const gy_driver *driver = self->context->driver;
    memcpy(arguments->numbers, launch->numbers, (size_t)launch->number_count * sizeof(int64_t));
    for (int i = 0; i < GY_GPU_ARRAYS; i++) {
        const gy_buffer buffer =
            launch->arrays[i] == GY_GPU_WORKSPACE
                ? aligned(driver, call->workspace, GY_GPU_WORKSPACE_ALIGNMENT)
                : aligned(driver, call->arrays[launch->arrays[i]], self->real_bytes);
        arguments->memory[i] = buffer.memory;
        arguments->numbers[i] += (int64_t)(buffer.offset / self->real_bytes);
    }
    arguments->memory[GY_GPU_ARRAYS] = self->tables;
    arguments->real_bytes = self->real_bytes;
    if (self->real_bytes == sizeof(float)) {
        arguments->scale.f32 = (float)launch->scale;
    } else {
        arguments->scale.f64 = launch->scale;
    }
}

gyre_status gy_executable_launch(const gy_executable *executable, const gy_call *call,
                                 void *queue) {
    const gy_context *context = executable->context;
    const gy_launches *launches = &executable->plan.launches[call->in_place];
    gy_kernel *const *kernels =
        executable->kernels + (call->in_place ? executable->plan.launches[0].count : 0);
    for (int i = 0; i < launches->count; i++) {
        const gy_launch *launch = &launches->list[i];
        gy_arguments arguments;
        fill_arguments(executable, launch, call, &arguments);
        for (int64_t first = 0; first < launch->groups; first += context->max_groups) {
            const int64_t left = launch->groups - first;
            arguments.numbers[GY_GPU_FIRST_GROUP] = first;
            GY_TRY(context->driver->launch(queue, kernels[i], launch,
                                           left < context->max_groups ? left : context->max_groups,
                                           &arguments));
        }
    }
    return GYRE_OK;
}

/* A graph runs when the caller likes, so the library can neither follow it nor lend it memory. */
static gyre_status capture(const gy_executable *self, gy_call *call, bool needs_workspace,
                           void *queue) {
    if (needs_workspace) {
        call->workspace = (gy_buffer){self->lanes.lent->memory, 0};
        if (!call->workspace.memory) {
            return gy_fail(GYRE_ERROR_WORKSPACE,
                           "the stream is being captured, so the plan must be given its workspace "
                           "of %zu bytes",
                           self->lanes.workspace_bytes);
        }
    }
    return gy_executable_launch(self, call, queue);
}

gyre_status gy_executable_run(gy_executable *executable, const gy_call *call, void *queue) {
    const gy_driver *driver = executable->context->driver;
    const bool needs_workspace =
        !call->workspace.memory && gy_executable_workspace(executable, call->in_place) > 0;
    gy_call supplied = *call;
    if (call->stream && driver->is_capturing(queue)) {
        return capture(executable, &supplied, needs_workspace, queue);
    }
    gy_lane *lane = NULL;
    GY_TRY(gy_lane_claim(&executable->lanes, queue, needs_workspace, &lane));
    if (needs_workspace) {
        supplied.workspace = (gy_buffer){lane->memory, 0};
    }
    const gyre_status launched = gy_executable_launch(executable, &supplied, queue);
    /* Even after a failure, as the launches before it are under way. */
    const gyre_status ended =
        call->stream ? driver->marker_set(lane->marker, queue) : driver->finish(queue);
    gy_lane_release(lane);
    return launched == GYRE_OK ? ended : launched;
}
