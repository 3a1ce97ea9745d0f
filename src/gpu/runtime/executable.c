/* Plans within a device's limits, and prepares all that execution will need. */
#include "gpu/runtime/executable.h"

#include <stdlib.h>

#include "core/error.h"
#include "gpu/runtime/kernels.h"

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

static int launch_count(const gy_gpu_plan *plan) {
    return plan->launches[0].count + plan->launches[1].count;
}

/* Where a kernel turns out not to fit the device, this also lowers the limits. */
static gyre_status acquire_kernel(gy_context *context, const gy_launch *launch,
                                  gy_gpu_limits *limits, gy_kernel **kernel) {
    const int most = context->limits.shared_bytes;
    gyre_status status = gy_kernel_acquire(context, launch->source, kernel);
    if (status == GYRE_OK && (*kernel)->max_threads < launch->threads) {
        limits->max_threads = lower(limits->max_threads, (*kernel)->max_threads);
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "%s runs a kernel of %d threads with only %d",
                       context->info.name, launch->threads, (*kernel)->max_threads);
    }
    if (status == GYRE_OK && (*kernel)->shared_bytes > (size_t)most) {
        status = gy_fail(GYRE_ERROR_UNSUPPORTED,
                         "a kernel needs %zu bytes of shared memory, but %s has %d",
                         (*kernel)->shared_bytes, context->info.name, most);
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
    gy_kernel **kernel = self->kernels;
    for (int in_place = 0; in_place < 2; in_place++) {
        const gy_launches *launches = &plan->launches[in_place];
        for (int i = 0; i < launches->count; i++) {
            GY_TRY(acquire_kernel(self->context, &launches->list[i], limits, kernel++));
        }
        if (gy_executable_workspace(self, in_place) > self->lanes.workspace_bytes) {
            self->lanes.workspace_bytes = gy_executable_workspace(self, in_place);
        }
    }
    GY_TRY(gy_lanes_start(&self->lanes));
    GY_TRY(driver->alloc(context, plan->table_bytes, &self->tables));

    /* On a queue of its own, so that planning never waits for the caller's work. */
    void *queue = NULL;
    GY_TRY(driver->queue_create(context, &queue));
    gyre_status status = driver->copy(queue, GYRE_HOST_TO_DEVICE, (gy_buffer){self->tables, 0},
                                      (gy_buffer){plan->tables, 0}, plan->table_bytes);
    status = status == GYRE_OK ? driver->finish(queue) : status;
    driver->queue_release(queue, false);
    free(plan->tables);
    plan->tables = NULL;
    return status;
}

static gyre_status create_within(gy_context *context, const gy_problem *problem,
                                 const gyre_options *options, gy_gpu_limits *limits,
                                 gy_executable **executable) {
    gy_gpu_plan plan;
    GY_TRY(gy_gpu_plan_create(problem, options, limits, &plan));
    const size_t bytes = sizeof(gy_executable) + (size_t)launch_count(&plan) * sizeof(gy_kernel *);
    gy_executable *self = calloc(1, bytes);
    if (!self) {
        gy_gpu_plan_destroy(&plan);
        return gy_out_of_memory("a plan", bytes);
    }
    self->context = context;
    self->plan = plan;
    self->real_bytes = gy_real_bytes(problem->precision);
    self->lanes.context = context;
    const gyre_status status = prepare(self, limits);
    if (status != GYRE_OK) {
        gy_executable_destroy(self, true);
        return status;
    }
    *executable = self;
    return GYRE_OK;
}

gyre_status gy_executable_create(gy_context *context, const gy_problem *problem,
                                 const gyre_options *options, gy_executable **executable) {
    if (problem->precision == GYRE_F64 && !context->info.has_f64) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "the precision is GYRE_F64, which %s lacks",
                       context->info.name);
    }
    gy_gpu_limits limits;
    GY_TRY(read_limits(context, &limits));
    for (;;) {
        const gy_gpu_limits tried = limits;
        const gyre_status status = create_within(context, problem, options, &limits, executable);
        if (limits.max_threads == tried.max_threads && limits.shared_bytes == tried.shared_bytes) {
            return status;
        }
    }
}

void gy_executable_destroy(gy_executable *executable, bool inside_context) {
    gy_lanes_free(&executable->lanes, inside_context);
    if (inside_context) {
        for (int i = 0; i < launch_count(&executable->plan) && executable->kernels[i]; i++) {
            gy_kernel_release(executable->context, executable->kernels[i]);
        }
        if (executable->tables) {
            (void)executable->context->driver->release(executable->tables);
        }
    }
    gy_gpu_plan_destroy(&executable->plan);
    free(executable);
}
