/* Plans a problem for a GPU. */
#include "gpu/plan.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "gpu/kernel.h"
#include "plan/algorithm.h"

/* A convolution over the most factors, for each step. */
enum { MAX_LAUNCHES = GY_MAX_STEPS * 13, FIRST_TABLE_BYTES = 128 };

static gy_gpu_array caller_array(const gy_problem *problem, gy_side side) {
    const gy_gpu_buffer re = side == GY_INPUT ? GY_GPU_IN : GY_GPU_OUT;
    const bool split = problem->split && gy_side_is_complex(problem->kind, side);
    return (gy_gpu_array){re, split ? re + 1 : re, 0};
}

/* Steps that two-dimensional kernels take over may leave GY_WORK_ARRAY unused, so it is reserved
 * only once something is written there. */
static void add_steps(gy_gpu_builder *g, const gy_problem *problem, const gy_steps *steps) {
    const int sign = problem->direction == GYRE_FORWARD ? -1 : 1;
    gy_gpu_array arrays[GY_BUFFERS] = {caller_array(problem, GY_INPUT),
                                       caller_array(problem, GY_OUTPUT),
                                       {GY_GPU_WORKSPACE, GY_GPU_WORKSPACE, 0}};
    int64_t work = 0;
    for (int i = 0; i < steps->count; i++) {
        const int64_t written = gy_step_work(&steps->steps[i], steps->dim_count);
        work = written > work ? written : work;
    }
    /* The innermost axes come first, or for C2R last. */
    const int plane =
        problem->kind == GYRE_C2R ? steps->count - 2 : steps->steps->action == GY_COPY;
    for (int i = 0; i < steps->count; i++) {
        const gy_step *step = &steps->steps[i];
        if (i == plane && i + 1 < steps->count &&
            gy_add_plane(g, step, steps->dim_count, sign, arrays)) {
            i++;
            continue;
        }
        if (step->dst == GY_WORK_ARRAY && g->workspace == 0) {
            gy_reserve_workspace(g, work);
        }
        gy_add_step(g, step, steps->dim_count, sign, arrays);
    }
}

static bool build(gy_gpu_builder *g, const gy_problem *problem, gyre_placement placement) {
    if (setjmp(g->host.out_of_memory)) {
        return false;
    }
    gy_steps *steps = gy_temporary(&g->host, sizeof *steps);
    g->launches = gy_temporary(&g->host, MAX_LAUNCHES * sizeof *g->launches);
    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(placement, in_place)) {
            g->launch_count = 0;
            g->workspace = g->workspace_peak = 0;
            gy_steps_plan(problem, in_place, placement == GYRE_DESTROY_INPUT, false, steps);
            add_steps(g, problem, steps);
            const size_t bytes = (size_t)g->launch_count * sizeof *g->launches;
            g->plan->launches[in_place] =
                (gy_launches){g->launch_count, memcpy(gy_keep(&g->host, bytes), g->launches, bytes),
                              (size_t)(g->workspace_peak * g->host.real_size)};
        }
    }
    g->plan->memory = gy_keep(&g->host, sizeof *g->plan->memory);
    *g->plan->memory = g->host.kept;
    return true;
}

gyre_status gy_gpu_plan_create(const gy_problem *problem, const gyre_options *options,
                               const gy_gpu_limits *limits, gy_gpu_plan *plan) {
    GY_TRY(gy_check_algorithm(problem, options->algorithm));
    if (limits->max_threads < GY_WARP || limits->shared_bytes < GY_GPU_LEAST_SHARED_BYTES) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "the device has groups of %d threads and %d bytes, but %d and %d are needed",
                       limits->max_threads, limits->shared_bytes, GY_WARP,
                       GY_GPU_LEAST_SHARED_BYTES);
    }
    *plan = (gy_gpu_plan){.tables = calloc(1, FIRST_TABLE_BYTES), .table_bytes = FIRST_TABLE_BYTES};
    gy_gpu_builder g = {.host = {.precision = problem->precision},
                        .limits = *limits,
                        .algorithm = options->algorithm,
                        .plan = plan,
                        .table_capacity = FIRST_TABLE_BYTES};
    g.host.real_size = (ptrdiff_t)gy_real_bytes(problem->precision);
    g.host.complex_size = 2 * g.host.real_size;
    const bool built = plan->tables && build(&g, problem, options->placement);
    gy_arena_free(&g.host.temporary);
    if (!built) {
        gy_arena_free(&g.host.kept);
        free(plan->tables);
        return gy_out_of_memory("a plan's tables", plan->table_bytes);
    }
    return GYRE_OK;
}

void gy_gpu_plan_destroy(gy_gpu_plan *plan) {
    gy_arena memory = *plan->memory;
    gy_arena_free(&memory);
    free(plan->tables);
}

void gy_gpu_plan_describe(const gy_gpu_plan *plan, gy_text *text) {
    const gy_launches *launches = &plan->launches[plan->launches[0].count == 0];
    for (int i = 0; i < launches->count; i++) {
        gy_text_printf(text, "  sweep %d of %d: %s\n", i + 1, launches->count,
                       launches->list[i].note);
    }
}
