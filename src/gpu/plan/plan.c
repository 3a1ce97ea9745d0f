/* Gives each of a problem's steps its arrays and its sweeps. */
#include "gpu/plan/plan.h"

#include <string.h>

#include "base/error.h"
#include "gpu/jobs/job.h"
#include "gpu/plan/sweeps.h"
#include "plan/algorithm.h"

enum {
    /* For both placements, a convolution over the most levels in each step. */
    MAX_LAUNCHES = 2 * GY_MAX_STEPS * (2 * GY_GPU_MAX_LEVELS - 1),
    LEAST_SHARED_BYTES = 16 << 10
};

typedef struct planner {
    const gy_gpu_request *request;
    gy_emitter emitter;
    gy_gpu_plan *plan;
} planner;

static gy_end end_of(gy_role role, const gy_port *port, int64_t stride) {
    static const int BUFFERS[] = {
        [GY_IN_ARRAY] = GY_IN, [GY_OUT_ARRAY] = GY_OUT, [GY_WORK_ARRAY] = GY_GPU_WORKSPACE};
    gy_end end = {.stride = stride, .rows = 1};
    for (int part = 0; part < 2; part++) {
        end.parts[part] = (gy_gpu_array){.buffer = BUFFERS[role] + (part && port->is_split),
                                         .real_bytes = port->real_bytes};
    }
    return end;
}

static gy_batch batch_of(gy_emitter *emitter, const gy_placed_step *placed, int dim_count) {
    const gy_step *step = &placed->step;
    const gyre_dim axis = placed->axis < 0 ? (gyre_dim){.n = 1} : placed->dims[placed->axis];
    const gy_loops loops = gy_step_loops(placed, dim_count);
    gy_batch b = {.emitter = emitter,
                  .algorithm = placed->algorithm,
                  .nest = {.depth = 1,
                           .steps = {*step},
                           .rows = 1,
                           .ends = {end_of(placed->src, &step->load, axis.in_stride),
                                    end_of(placed->dst, &step->store, axis.out_stride)}},
                  .loop_count = loops.rank};
    b.nest.ends[GY_INPUT].is_short =
        step->load.length < gy_transform_of(step->whole.kind, axis.n, -1).inputs;
    for (int i = 0; i < loops.rank; i++) {
        const gyre_dim loop = loops.dims[loops.rank - 1 - i];
        b.loops[i] = (gy_line_dim){.count = loop.n, .strides = {loop.in_stride, loop.out_stride}};
    }
    return b;
}

static bool is_plain(const gy_placed_step *placed) {
    return placed->action == GY_TRANSFORM && !placed->step.name &&
           placed->algorithm != GYRE_ALGORITHM_BLUESTEIN &&
           placed->algorithm != GYRE_ALGORITHM_RADER;
}

/* Runs two steps in one sweep, if a group can hold their plane. */
static bool add_plane(gy_emitter *emitter, const gy_placed_step two[2], int dim_count) {
    if (!is_plain(&two[0]) || !is_plain(&two[1])) {
        return false;
    }
    /* The rows run along the real axis, or else along the first one. */
    const int along = two[1].step.whole.kind == GYRE_C2R;
    const gy_placed_step *outer = &two[!along];
    gy_placed_step both = two[along];
    both.src = two[0].src;
    both.dst = two[1].dst;
    both.step.load = two[0].step.load;
    both.step.load.length = two[along].step.load.length;
    both.step.store = two[1].step.store;
    both.step.store.scale *= two[0].step.store.scale * two[1].step.load.scale;
    for (int d = 0; d < dim_count; d++) {
        both.dims[d].in_stride = two[0].dims[d].in_stride;
        both.dims[d].out_stride = two[1].dims[d].out_stride;
    }
    both.dims[outer->axis].n = 1;
    gy_batch b = batch_of(emitter, &both, dim_count);
    b.nest.rows = b.nest.ends[GY_OUTPUT].rows = outer->step.whole.n;
    b.nest.ends[GY_INPUT].rows = outer->step.load.length;
    b.nest.ends[GY_INPUT].row_stride = both.dims[outer->axis].in_stride;
    b.nest.ends[GY_OUTPUT].row_stride = both.dims[outer->axis].out_stride;
    return gy_gpu_add_one_sweep(&b);
}

/* Returns the reals of the workspace. GY_WORK_ARRAY is at its start, unless a plane spares it. */
static int64_t add_steps(gy_emitter *emitter, const gy_steps *steps, gyre_kind kind) {
    const gy_tables *host = emitter->tables.host;
    /* The innermost axes come first, or for C2R last. */
    const int plane = kind == GYRE_C2R ? steps->count - 2 : steps->list->action == GY_COPY;
    int64_t start = 0;
    int64_t most = 0;
    for (int i = 0; i < steps->count; i++) {
        const gy_placed_step *placed = &steps->list[i];
        if (i == plane && i + 1 < steps->count && add_plane(emitter, placed, steps->dim_count)) {
            i++;
            continue;
        }
        if (placed->dst == GY_WORK_ARRAY) {
            start =
                gy_gpu_aligned(host, gy_steps_work(steps->list, steps->count, steps->dim_count));
        }
        gy_batch b = batch_of(emitter, placed, steps->dim_count);
        int64_t end = start;
        if (placed->action == GY_COPY) {
            gy_gpu_add_copy(&b);
        } else {
            end = gy_gpu_add_sweeps(&b, start);
        }
        most = end > most ? end : most;
    }
    return gy_gpu_aligned(host, most);
}

static void add_problem(planner *p) {
    gy_tables *host = p->emitter.tables.host;
    const gy_problem *problem = p->request->problem;
    const gyre_options *options = &p->request->options;
    gy_launches *launches = p->plan->launches;
    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(options->placement, in_place)) {
            const gy_steps *steps = gy_plan_steps(host, problem, options, in_place, false);
            const int64_t reals = add_steps(&p->emitter, steps, problem->kind);
            launches[in_place].count = p->emitter.launch_count - launches[0].count;
            launches[in_place].workspace_bytes = (size_t)(reals * host->real_size);
        }
    }
}

static void add_job(planner *p) {
    const gy_job *job = p->request->job;
    const gyre_options *options = &p->request->options;
    const gy_job_needs needs = gy_gpu_add_job(&p->emitter, job, options);
    for (int in_place = 0; in_place < 2; in_place++) {
        if (!gy_placement_allows(options->placement, in_place)) {
            continue;
        }
        gy_launches *launches = &p->plan->launches[in_place];
        launches->count = p->emitter.launch_count;
        launches->workspace_bytes = needs.workspace_bytes;
        if (in_place && needs.intact_input) {
            launches->saved = (gy_saved_input){.bytes = (size_t)job->input_bytes,
                                               .before = (size_t)-job->input_start,
                                               .offset = needs.workspace_bytes};
            launches->workspace_bytes += launches->saved.bytes
                                         << job->shape.sides[GY_INPUT].format.is_split;
        }
    }
}

static void add_placements(gy_tables *host, void *argument) {
    planner *p = argument;
    gy_emitter *emitter = &p->emitter;
    gy_launches *launches = p->plan->launches;
    gy_gpu_start_tables(&emitter->tables, host);
    emitter->launches = gy_temporary(host, MAX_LAUNCHES * sizeof(gy_launch));
    (p->request->job ? add_job : add_problem)(p);
    const size_t bytes = (size_t)emitter->launch_count * sizeof(gy_launch);
    launches[0].list = memcpy(gy_keep(host, bytes), emitter->launches, bytes);
    launches[1].list = launches[0].list + emitter->launch_count - launches[1].count;
}

gyre_status gy_gpu_plan_create(const gy_gpu_request *request, const gy_gpu_limits *limits,
                               gy_gpu_plan *plan) {
    GY_TRY(request->job ? GYRE_OK
                        : gy_check_algorithm(request->problem, request->options.algorithm));
    if (limits->max_threads < GY_WARP || limits->shared_bytes < LEAST_SHARED_BYTES) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "the device has groups of %d threads and %d bytes, but %d and %d are needed",
                       limits->max_threads, limits->shared_bytes, GY_WARP, LEAST_SHARED_BYTES);
    }
    *plan = (gy_gpu_plan){.tables = NULL};
    planner p = {.request = request, .emitter.limits = *limits, .plan = plan};
    const gyre_status status = gy_make_tables(gy_gpu_precision(request), request->host_transform,
                                              add_placements, &p, &plan->memory);
    plan->launch_count = p.emitter.launch_count;
    plan->tables = p.emitter.tables.data;
    plan->table_bytes = p.emitter.tables.bytes;
    if (status != GYRE_OK) {
        free(plan->tables);
    }
    return status;
}

void gy_gpu_plan_destroy(gy_gpu_plan *plan) {
    gy_arena_free(plan->memory);
    free(plan->tables);
}
