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

static void log_plan(const gy_plan *plan) {
    char message[LOGGED_PLAN_BYTES];
    gy_text text = {message, sizeof message, 0};
    gy_plan_describe(plan, &text);
    if (text.length < sizeof message && message[text.length - 1] == '\n') {
        message[text.length - 1] = '\0';
    }
    gy_log(GYRE_LOG_PLAN, message);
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

    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(plan->options.placement, in_place)) {
            size_t bytes = backend->workspace_size(plan->native, in_place);
            plan->workspace_size = bytes > plan->workspace_size ? bytes : plan->workspace_size;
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

gyre_status gy_plan_create(const gyre_problem *problem, const gy_problem *normal,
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
    gyre_status status = normal ? attach_native_plan(fresh, normal) : GYRE_OK;
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    if (gy_log_enabled(GYRE_LOG_PLAN)) {
        log_plan(fresh);
    }
    *plan = fresh;
    return GYRE_OK;
}

void gy_plan_destroy(void *plan) {
    gy_plan *self = plan;
    if (self->native) {
        self->backend->plan_destroy(self->native);
    }
    free(self);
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

static gyre_status plan_checked_problem(gyre_plan *handle, const gyre_problem *problem,
                                        const gyre_options *given) {
    gyre_options options;
    GY_TRY(gy_options_read(given, &options));
    GY_TRY(gy_device_check(options.device));
    gy_loops loops = gy_problem_loops(problem);
    gy_problem normal;
    GY_TRY(gy_problem_normalize(problem, &options, &loops, &normal));
    gy_plan *plan = NULL;
    GY_TRY(gy_plan_create(problem, gy_loops_are_empty(&loops) ? NULL : &normal, &options, &plan));
    gyre_status status = gy_handle_create(GY_HANDLE_PLAN, plan, handle);
    if (status != GYRE_OK) {
        gy_plan_destroy(plan);
    }
    return status;
}

gyre_status gyre_plan_general(gyre_plan *plan, const gyre_problem *problem,
                              const gyre_options *options) {
    GY_TRY(gy_check_pointer("plan", plan));
    *plan = 0;
    gyre_problem ours;
    GY_TRY(gy_record_read("problem", GY_PROBLEM_RECORD, problem, &ours));
    GY_TRY(gy_problem_check(&ours));
    return plan_checked_problem(plan, &ours, options);
}

/* `problem` has all but its strides and its loop, and its lengths are checked. */
static gyre_status plan_packed(gyre_plan *plan, gyre_problem *problem, int64_t batch,
                               const gyre_options *options) {
    /* Unsigned, as these may wrap in a problem that is then refused for its size. */
    uint64_t in_stride = 1;
    uint64_t out_stride = 1;
    for (int i = problem->rank - 1; i >= 0; i--) {
        problem->dims[i].in_stride = (int64_t)in_stride;
        problem->dims[i].out_stride = (int64_t)out_stride;
        in_stride *= (uint64_t)gy_problem_extent(problem, GY_INPUT, i);
        out_stride *= (uint64_t)gy_problem_extent(problem, GY_OUTPUT, i);
    }
    GY_TRY(gy_check_count("batch", batch));
    problem->loop_rank = 1;
    problem->loops[0] = (gyre_dim){batch, (int64_t)in_stride, (int64_t)out_stride};
    GY_TRY(gy_problem_check(problem));
    return plan_checked_problem(plan, problem, options);
}

static gyre_status plan_fourier(gyre_plan *plan, gyre_problem *problem, int64_t batch,
                                const gyre_options *options) {
    static const char *const names[] = {"n0", "n1", "n2"};
    GY_TRY(gy_check_pointer("plan", plan));
    *plan = 0;
    if (problem->kind == GYRE_R2R) {
        return gy_fail(
            GYRE_ERROR_INVALID_ARGUMENT,
            "kind is GYRE_R2R, which needs a gyre_r2r_kind for each dimension: call gyre_plan_r2r");
    }
    for (int i = problem->rank - 1; i >= 0; i--) {
        GY_TRY(gy_check_length(problem->rank == 1 ? "n" : names[i], problem->dims[i].n));
    }
    return plan_packed(plan, problem, batch, options);
}

gyre_status gyre_plan_1d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                         gyre_direction direction, int64_t n, int64_t batch,
                         const gyre_options *options) {
    gyre_problem problem = {.kind = kind,
                            .precision = precision,
                            .direction = direction,
                            .rank = 1,
                            .dims = {{.n = n}}};
    return plan_fourier(plan, &problem, batch, options);
}

gyre_status gyre_plan_2d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                         gyre_direction direction, int64_t n0, int64_t n1, int64_t batch,
                         const gyre_options *options) {
    gyre_problem problem = {.kind = kind,
                            .precision = precision,
                            .direction = direction,
                            .rank = 2,
                            .dims = {{.n = n0}, {.n = n1}}};
    return plan_fourier(plan, &problem, batch, options);
}

gyre_status gyre_plan_3d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                         gyre_direction direction, int64_t n0, int64_t n1, int64_t n2,
                         int64_t batch, const gyre_options *options) {
    gyre_problem problem = {.kind = kind,
                            .precision = precision,
                            .direction = direction,
                            .rank = 3,
                            .dims = {{.n = n0}, {.n = n1}, {.n = n2}}};
    return plan_fourier(plan, &problem, batch, options);
}

gyre_status gyre_plan_r2r(gyre_plan *plan, gyre_precision precision, gyre_direction direction,
                          int32_t rank, const int64_t *lengths, const gyre_r2r_kind *kinds,
                          int64_t batch, const gyre_options *options) {
    GY_TRY(gy_check_pointer("plan", plan));
    *plan = 0;
    GY_TRY(gy_check_range("rank", rank, 0, GYRE_MAX_RANK));
    if (rank > 0) {
        GY_TRY(gy_check_pointer("lengths", lengths));
        GY_TRY(gy_check_pointer("kinds", kinds));
    }
    gyre_problem problem = {
        .kind = GYRE_R2R, .precision = precision, .direction = direction, .rank = rank};
    for (int i = 0; i < rank; i++) {
        GY_TRY(gy_check_length("an entry of lengths", lengths[i]));
        problem.dims[i].n = lengths[i];
        problem.r2r_kinds[i] = kinds[i];
    }
    return plan_packed(plan, &problem, batch, options);
}

gyre_status gyre_destroy(gyre_plan plan) {
    gy_plan *removed = gy_plan_find(plan) ? gy_handle_remove(GY_HANDLE_PLAN, plan) : NULL;
    if (!removed) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    gy_plan_destroy(removed);
    return GYRE_OK;
}
