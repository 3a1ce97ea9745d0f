/* Makes and destroys plans. */
#include "api/plan.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "api/device.h"
#include "api/handle.h"
#include "api/record.h"
#include "base/error.h"
#include "base/fork.h"
#include "base/fp_modes.h"
#include "base/system.h"

enum { LOGGED_PLAN_BYTES = 8192 };

static gyre_status count_threads(int32_t *threads) {
    if (*threads < GYRE_ALL_CORES || *threads > GYRE_MAX_THREADS) {
        return gy_fail(*threads < 0 ? GYRE_ERROR_INVALID_ARGUMENT : GYRE_ERROR_TOO_LARGE,
                       "options.threads is %d, but must be from 0 to %d, or GYRE_ALL_CORES",
                       *threads, GYRE_MAX_THREADS);
    }
    if (*threads == GYRE_ALL_CORES) {
        int cores = gy_core_count();
        *threads = cores < GYRE_MAX_THREADS ? cores : GYRE_MAX_THREADS;
    } else if (*threads == 0) {
        *threads = 1;
    }
    return GYRE_OK;
}

gyre_status gy_options_read(const gyre_options *given, gyre_options *options) {
    if (!given) {
        *options = (gyre_options){.struct_size = sizeof *options, .threads = 1};
        return GYRE_OK;
    }
    GY_TRY(gy_record_read("options", GY_OPTIONS_RECORD, given, options));
    GY_TRY(gy_check_range("options.scaling", (int)options->scaling, 0, GYRE_SCALE_FACTOR));
    GY_TRY(gy_check_range("options.layout", (int)options->layout, 0, GYRE_SPLIT));
    GY_TRY(gy_check_range("options.placement", (int)options->placement, 0, GYRE_DESTROY_INPUT));
    GY_TRY(gy_check_range("options.algorithm", (int)options->algorithm, 0, GYRE_ALGORITHM_RADER));
    GY_TRY(gy_check_range("options.effort", (int)options->effort, 0, GYRE_EFFORT_MEASURE));
    GY_TRY(gy_check_range("options.accuracy", (int)options->accuracy, 0, GYRE_ACCURACY_RELAXED));
    GY_TRY(gy_check_range("options.orthogonal", options->orthogonal, 0, 1));
    if (options->scaling == GYRE_SCALE_FACTOR && !isfinite(options->scale_factor)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "options.scale_factor is %g, but must be finite", options->scale_factor);
    }
    return count_threads(&options->threads);
}

/* The message is not on the stack, since describing plans again. */
static void log_plan(const gy_plan *plan) {
    char *message = gy_log_enabled(GYRE_LOG_PLAN) ? malloc(LOGGED_PLAN_BYTES) : NULL;
    if (!message) {
        return;
    }
    gy_text text = {message, LOGGED_PLAN_BYTES, 0};
    gy_plan_describe(plan, &text);
    if (text.length < text.capacity && message[text.length - 1] == '\n') {
        message[text.length - 1] = '\0';
    }
    gy_log(GYRE_LOG_PLAN, message);
    free(message);
}

static void note_workspace(gy_plan *plan) {
    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(plan->options.placement, in_place)) {
            size_t bytes = plan->backend->workspace_size(plan->native, in_place);
            plan->workspace_size = bytes > plan->workspace_size ? bytes : plan->workspace_size;
        }
    }
}

/* Has the back end plan the problem, and notes what calls will need. */
static gyre_status attach_native_plan(gy_plan *plan, const gy_problem *normal) {
    const gy_backend *backend = plan->backend;
    gy_fp_state callers;
    gy_enter_default_fp(&callers);
    gyre_status status =
        backend->plan_create(normal, &plan->options, gy_cpu_host_transform, &plan->native);
    gy_leave_default_fp(&callers);
    GY_TRY(status);

    note_workspace(plan);
    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(plan->options.placement, in_place)) {
            plan->direct[in_place] = backend->run_direct;
            if (backend->find_entry && !normal->split) {
                plan->entries[in_place] =
                    backend->find_entry(plan->native, in_place, &plan->entry_arguments[in_place]);
            }
        }
    }
    plan->batch = 1;
    for (int i = 0; i < normal->loop_rank; i++) {
        plan->batch *= normal->loops[i].n;
    }
    return GYRE_OK;
}

/* Hands the plan out, or destroys it if its making failed. */
static gyre_status conclude(gy_plan *fresh, gyre_status status, gy_plan **plan) {
    if (status != GYRE_OK) {
        gy_plan_destroy(fresh);
        return status;
    }
    *plan = fresh;
    return GYRE_OK;
}

static gyre_status attach_job(gy_plan *plan, gy_job_maker make, void *request) {
    gy_job *job = plan->job = calloc(1, sizeof *job);
    if (!job) {
        return gy_out_of_memory("a plan", sizeof *job);
    }
    GY_TRY(make(job, request, &plan->options));
    plan->options.scale_factor = job->scale;
    plan->misaligned_bits = gy_real_bytes(job->precision) - 1;
    plan->has_imag[GY_INPUT] = job->shape.sides[GY_INPUT].format.is_split;
    plan->has_imag[GY_OUTPUT] = job->shape.sides[GY_OUTPUT].format.is_split;
    if (gy_loops_are_empty(&job->shape.loops)) {
        return GYRE_OK;
    }
    plan->batch = 1;
    for (int i = 0; i < job->shape.loops.rank; i++) {
        plan->batch *= job->shape.loops.dims[i].n;
    }
    GY_TRY(plan->backend->job_create(job, &plan->options, gy_cpu_host_transform, &plan->native));
    note_workspace(plan);
    return GYRE_OK;
}

gyre_status gy_plan_create_job(gy_job_maker make, void *request, const gyre_options *options,
                               gy_plan **plan) {
    gy_plan *fresh = malloc(sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("a plan", sizeof *fresh);
    }
    *fresh = (gy_plan){
        .epoch = gy_epoch, .backend = gy_device_backend(options->device), .options = *options};
    gy_fp_state callers;
    gy_enter_default_fp(&callers);
    const gyre_status status = attach_job(fresh, make, request);
    gy_leave_default_fp(&callers);
    return conclude(fresh, status, plan);
}

typedef struct staged_request {
    gyre_problem problem;
    gy_loops loops;
} staged_request;

static gyre_status make_staged_job(gy_job *job, void *request, const gyre_options *options) {
    staged_request *staged = request;
    return gy_staged_job(job, &staged->problem, &staged->loops, options);
}

static gyre_status create_staged(const gyre_problem *problem, const gy_loops *loops,
                                 const gyre_options *options, gy_plan **plan) {
    staged_request request = {*problem, *loops};
    GY_TRY(gy_plan_create_job(make_staged_job, &request, options, plan));
    (*plan)->problem = request.problem;
    return GYRE_OK;
}

/* Tensors that are stored in another type keep the loops of their normal form. */
static gyre_status create_stored(const gyre_problem *problem, const gy_problem *normal,
                                 const gyre_options *options, gy_plan **plan) {
    gy_loops loops = {.rank = normal->loop_rank};
    for (int i = 0; i < loops.rank; i++) {
        const gyre_dim loop = normal->loops[i];
        loops.dims[i] =
            (gyre_dim){loop.n, loop.in_stride / (1 + gy_side_is_complex(problem->kind, GY_INPUT)),
                       loop.out_stride / (1 + gy_side_is_complex(problem->kind, GY_OUTPUT))};
    }
    return create_staged(problem, &loops, options, plan);
}

static gyre_status create_plain(const gyre_problem *problem, const gy_problem *normal,
                                const gyre_options *options, gy_plan **plan) {
    gy_plan *fresh = malloc(sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("a plan", sizeof *fresh);
    }
    bool split = options->layout == GYRE_SPLIT;
    *fresh = (gy_plan){.misaligned_bits = gy_real_bytes(problem->precision) - 1,
                       .has_imag = {split && gy_side_is_complex(problem->kind, GY_INPUT),
                                    split && gy_side_is_complex(problem->kind, GY_OUTPUT)},
                       .epoch = gy_epoch,
                       .backend = gy_device_backend(options->device),
                       .options = *options,
                       .problem = *problem};
    fresh->options.scale_factor = gy_problem_scale(problem, options);
    return conclude(fresh, normal ? attach_native_plan(fresh, normal) : GYRE_OK, plan);
}

gyre_status gy_plan_create(const gyre_problem *problem, const gy_problem *normal,
                           const gyre_options *options, gy_plan **plan) {
    GY_TRY((problem->in_storage || problem->out_storage ? create_stored : create_plain)(
        problem, normal, options, plan));
    log_plan(*plan);
    return GYRE_OK;
}

void gy_plan_destroy(void *plan) {
    gy_plan *self = plan;
    if (self->native) {
        self->backend->plan_destroy(self->native);
    }
    if (self->job) {
        gy_arena_free(self->job->memory);
        free(self->job);
    }
    free(self);
}

gyre_status gy_plan_publish(gy_plan *plan, gyre_plan *handle) {
    const gyre_status status = gy_handle_create(GY_HANDLE_PLAN, plan, handle);
    if (status != GYRE_OK) {
        gy_plan_destroy(plan);
        return status;
    }
    log_plan(plan);
    return GYRE_OK;
}

void gy_plan_shape(const gy_plan *plan, gy_shape *shape) {
    const gyre_problem *problem = &plan->problem;
    if (!plan->job) {
        gy_plain_shape(problem, plan->options.layout, shape);
        return;
    }
    *shape = plan->job->shape;
    /* A job's shape has only the elements that are read, but the caller's input may hold more. */
    gy_array_shape *in = &shape->sides[GY_INPUT];
    for (int d = 0, axis = in->rank - problem->rank; d < problem->rank; d++, axis++) {
        if (problem->in_lengths[d]) {
            in->counts[axis] = problem->in_lengths[d];
            in->strides[axis] = problem->dims[d].in_stride;
        }
    }
}

gy_plan *gy_plan_find(gyre_plan handle) {
    gy_plan *plan = gy_handle_find(GY_HANDLE_PLAN, handle);
    if (!plan) {
        gy_handle_refuse(GY_HANDLE_PLAN, handle);
    } else if (plan->epoch != gy_epoch && !plan->backend->survives_fork) {
        gy_fail(GYRE_ERROR_INVALID_HANDLE, "plan %#" PRIx64 " was lost in a fork", handle);
        return NULL;
    }
    return plan;
}

gyre_status gy_plan_problem(gyre_plan *handle, const gyre_problem *problem,
                            const gyre_options *given) {
    gyre_options options;
    GY_TRY(gy_options_read(given, &options));
    GY_TRY(gy_device_check(options.device));
    gy_loops loops = gy_problem_loops(problem);
    gy_plan *plan = NULL;
    if (gy_has_stages(problem)) {
        GY_TRY(create_staged(problem, &loops, &options, &plan));
    } else {
        gy_problem normal;
        GY_TRY(gy_problem_normalize(problem, &options, &loops, &normal));
        GY_TRY(create_plain(problem, gy_loops_are_empty(&loops) ? NULL : &normal, &options, &plan));
    }
    return gy_plan_publish(plan, handle);
}

gyre_status gyre_destroy(gyre_plan plan) {
    gy_plan *removed = gy_plan_find(plan) ? gy_handle_remove(GY_HANDLE_PLAN, plan) : NULL;
    if (!removed) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    gy_plan_destroy(removed);
    return GYRE_OK;
}
