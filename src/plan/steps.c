/* Orders the axes of a problem, and decides where the data lies between them. */
#include "plan/steps.h"

#include <stdlib.h>

#include "plan/r2r.h"

typedef struct layout {
    gy_role role;
    int64_t strides[GY_MAX_DIMS];
} layout;

typedef struct planner {
    gy_tables *tables;
    const gy_problem *problem;
    gyre_algorithm algorithm;
    gy_steps *steps;
    int halved;                   /* the real axis, or -1 */
    int longest;                  /* the first of the longest axes */
    int64_t lengths[GY_MAX_DIMS]; /* of the transform */
    int64_t counts[GY_MAX_DIMS];  /* of the data as it is now */
    layout now, output;
    bool aliased, disposable;
} planner;

static int64_t complex_count(const planner *p, int dim) {
    return dim == p->halved ? p->lengths[dim] / 2 + 1 : p->lengths[dim];
}

static gy_step step_along(const planner *p, gyre_kind kind, int axis) {
    if (axis < 0) {
        return gy_plain_step(p->tables, gy_transform_of(kind, 1, -1));
    }
    const int sign = p->problem->direction == GYRE_FORWARD ? -1 : 1;
    gy_transform whole = gy_transform_of(kind, p->lengths[axis], sign);
    whole.inputs = p->counts[axis];
    return kind == GYRE_R2R
               ? gy_r2r_step(p->tables, whole, p->problem->axes[axis - p->steps->loop_count].r2r)
               : gy_plain_step(p->tables, whole);
}

static void add_step(planner *p, gy_action action, gyre_kind kind, int axis, const layout *to) {
    gy_placed_step *placed = &p->steps->list[p->steps->count++];
    const bool same = p->now.role == to->role;
    const bool convolves =
        p->algorithm == GYRE_ALGORITHM_BLUESTEIN || p->algorithm == GYRE_ALGORITHM_RADER;
    const bool is_forced = axis >= 0 && (!convolves || axis == p->longest);
    *placed = (gy_placed_step){.step = step_along(p, kind, axis),
                               .action = action,
                               .axis = axis,
                               .algorithm = is_forced ? p->algorithm : GYRE_ALGORITHM_AUTO,
                               .src = p->now.role,
                               .dst = to->role,
                               .aliased = same || (p->aliased && to->role == GY_OUT_ARRAY),
                               .disposable = p->disposable};
    gy_step *step = &placed->step;
    step->load.is_split =
        p->problem->split && step->load.is_complex && p->now.role != GY_WORK_ARRAY;
    step->store.is_split = p->problem->split && step->store.is_complex && to->role != GY_WORK_ARRAY;
    for (int d = 0; d < p->steps->dim_count; d++) {
        placed->dims[d] = (gyre_dim){p->counts[d], p->now.strides[d], to->strides[d]};
    }
    if (axis >= 0) {
        placed->dims[axis].n = p->lengths[axis];
        p->counts[axis] = step->store.length;
    }
    p->aliased = p->aliased && same;
    p->disposable = true;
    p->now = *to;
}

/* Sorts the dimensions of more than one element by rising |stride|, leaving out `skip`. */
static int by_stride(const int64_t *counts, const int64_t *strides, int dim_count, int skip,
                     int order[GY_MAX_DIMS]) {
    int count = 0;
    for (int d = 0; d < dim_count; d++) {
        if (d != skip && counts[d] > 1) {
            int i = count++;
            for (; i > 0 && llabs(strides[order[i - 1]]) > llabs(strides[d]); i--) {
                order[i] = order[i - 1];
            }
            order[i] = d;
        }
    }
    return count;
}

/* Whether, in this order, each dimension steps past all that the ones before it cover. */
static bool nests(const planner *p, const int *order, int count, const int64_t *strides,
                  int64_t extent) {
    for (int i = 0; i < count; i++) {
        if (llabs(strides[order[i]]) < extent) {
            return false;
        }
        extent += (p->counts[order[i]] - 1) * llabs(strides[order[i]]);
    }
    return true;
}

static int64_t complex_width(const planner *p) {
    return p->problem->split ? 1 : 2;
}

/* Whether C2R's complex axes can be transformed where the input lies. */
static bool input_holds_complex_axes(const planner *p) {
    int order[GY_MAX_DIMS];
    for (int d = 0; d < p->halved; d++) {
        if (p->counts[d] < p->lengths[d]) {
            return false;
        }
    }
    const int count = by_stride(p->counts, p->now.strides, p->steps->dim_count, -1, order);
    return nests(p, order, count, p->now.strides, complex_width(p));
}

/* Whether each transform along the first axis finds its input only where its own output goes. */
static bool layouts_agree(const planner *p) {
    for (int d = 0; d < p->steps->dim_count; d++) {
        if (d != p->halved && p->counts[d] > 1 && p->now.strides[d] != p->output.strides[d]) {
            return false;
        }
    }
    if (p->halved < 0) {
        return true;
    }
    const int d = p->halved;
    const bool to_real = p->problem->kind == GYRE_C2R;
    const int64_t in_end = (p->counts[d] - 1) * p->now.strides[d];
    const int64_t out_end =
        ((to_real ? p->lengths[d] : complex_count(p, d)) - 1) * p->output.strides[d];
    const int64_t real_end = to_real ? out_end : in_end;
    const int64_t complex_end = to_real ? in_end : out_end;
    int64_t low = real_end < complex_end ? real_end : complex_end;
    int64_t high = (complex_end > 0 ? complex_end : 0) + complex_width(p);
    low = low < 0 ? low : 0;
    high = high > real_end ? high : real_end + 1;
    int order[GY_MAX_DIMS];
    const int count = by_stride(p->counts, p->output.strides, p->steps->dim_count, d, order);
    return nests(p, order, count, p->output.strides, high - low);
}

/* Whether the real rows are merely closer together than the complex ones, as in packed arrays. */
static bool rows_can_shift(const planner *p) {
    const int d = p->halved;
    if (d < 0 || p->problem->split || p->lengths[d] < 2) {
        return false;
    }
    const bool to_real = p->problem->kind == GYRE_C2R;
    const int64_t *reals = to_real ? p->output.strides : p->now.strides;
    const int64_t *pairs = to_real ? p->now.strides : p->output.strides;
    if (reals[d] != 1 || pairs[d] != 2 || (to_real && p->counts[d] < complex_count(p, d))) {
        return false;
    }
    int order[GY_MAX_DIMS];
    const int count = by_stride(p->counts, pairs, p->steps->dim_count, d, order);
    for (int i = 0; i < count; i++) {
        if (reals[order[i]] <= 0 || reals[order[i]] > pairs[order[i]]) {
            return false;
        }
    }
    return nests(p, order, count, reals, to_real ? p->lengths[d] : p->counts[d]) &&
           nests(p, order, count, pairs, 2 * complex_count(p, d));
}

/* Whether the output's layout is the input's with a square transposed. */
static bool transposes_square(const planner *p) {
    enum { SMALLEST_SIDE = 16 }; /* below which a swap's blocks are much of the array */
    int sides[GY_MAX_DIMS];
    int count = 0;
    for (int d = 0; d < p->steps->dim_count; d++) {
        if (p->halved >= 0 || p->counts[d] != p->lengths[d]) {
            return false;
        }
        if (p->now.strides[d] != p->output.strides[d]) {
            sides[count++] = d;
        }
    }
    return count == 2 && p->counts[sides[0]] == p->counts[sides[1]] &&
           p->counts[sides[0]] >= SMALLEST_SIDE &&
           p->now.strides[sides[0]] == p->output.strides[sides[1]] &&
           p->now.strides[sides[1]] == p->output.strides[sides[0]];
}

/* Real rows that start where the complex rows do. */
static layout padded_rows(const planner *p, const layout *complex_side) {
    layout rows = *complex_side;
    rows.role = GY_OUT_ARRAY;
    rows.strides[p->halved] = 1;
    return rows;
}

/* The loop whose transforms are interleaved in the input, as an image's colours are; or -1. */
static int channel_loop(const planner *p) {
    int order[GY_MAX_DIMS];
    const int count = by_stride(p->counts, p->now.strides, p->steps->dim_count, -1, order);
    return count > 1 && order[0] < p->steps->loop_count && p->now.strides[order[0]] ? order[0] : -1;
}

/* Room for so many elements of each dimension, which are complex or else real. */
static layout packed_work(const planner *p, const int64_t *counts, bool is_complex) {
    const int channels = channel_loop(p);
    layout work = {.role = GY_WORK_ARRAY};
    int64_t stride = is_complex ? 2 : 1;
    if (channels >= 0) {
        work.strides[channels] = stride;
        stride *= counts[channels];
    }
    for (int d = p->steps->dim_count - 1; d >= 0; d--) {
        if (d != channels) {
            work.strides[d] = stride;
            stride *= counts[d];
        }
    }
    return work;
}

/* Room for the input, and for C2R also for the padding of its complex axes. */
static layout work_for_input(const planner *p) {
    const gyre_kind kind = p->problem->kind;
    int64_t counts[GY_MAX_DIMS] = {0};
    for (int d = 0; d < p->steps->dim_count; d++) {
        counts[d] = kind == GYRE_C2R && d != p->halved ? p->lengths[d] : p->counts[d];
    }
    return packed_work(p, counts, kind == GYRE_C2C || kind == GYRE_C2R);
}

/* Where no two outputs are neighbours, each axis would move them one by one. Then several axes are
 * better off in a work array, unless that would be huge. Returns the output or that array. */
static layout place_for_axes(const planner *p) {
    enum { MOST_ELEMENTS = 1 << 23 };
    const bool is_complex = p->problem->kind != GYRE_R2R;
    int64_t counts[GY_MAX_DIMS];
    int64_t elements = 1;
    bool has_gaps = p->problem->rank > 1;
    for (int d = 0; d < p->steps->dim_count; d++) {
        counts[d] = complex_count(p, d);
        elements *= d >= p->steps->loop_count || d == channel_loop(p) ? counts[d] : 1;
        has_gaps &=
            counts[d] == 1 || llabs(p->output.strides[d]) > (is_complex ? complex_width(p) : 1);
    }
    return has_gaps && elements <= MOST_ELEMENTS ? packed_work(p, counts, is_complex) : p->output;
}

/* Neighbouring axes follow each other, so that a back end can finish a plane while it is in cache:
 * outwards from the real axis or from the innermost one, and inwards to the real axis. */
static void add_whole_axes(planner *p, const layout *to) {
    const int first = p->steps->loop_count;
    const int end = p->halved < 0 ? p->steps->dim_count : p->halved;
    int order[GY_MAX_DIMS];
    const int count = by_stride(p->lengths + first, to->strides + first, end - first, -1, order);
    for (int i = 0; i < count; i++) {
        const int axis = first + order[p->problem->kind == GYRE_C2R ? count - 1 - i : i];
        add_step(p, GY_TRANSFORM, p->problem->kind == GYRE_R2R ? GYRE_R2R : GYRE_C2C, axis, to);
    }
}

/* Transforms with the input's layout on both sides, and then swaps. */
static void add_swapping_steps(planner *p) {
    const gy_problem *problem = p->problem;
    layout same = p->now;
    same.role = GY_OUT_ARRAY;
    if (problem->rank == 0 && (problem->scale != 1 || problem->split)) {
        add_step(p, GY_COPY, problem->kind, -1, &same);
    }
    add_whole_axes(p, &same);
    add_step(p, GY_SWAP, problem->kind, -1, &p->output);
    p->steps->list->step.store.scale *= problem->scale;
}

static void start(planner *p) {
    const gy_problem *problem = p->problem;
    const int loops = problem->loop_rank;
    p->steps->count = 0;
    p->steps->loop_count = loops;
    p->steps->dim_count = loops + problem->rank;
    p->halved =
        problem->kind == GYRE_R2C || problem->kind == GYRE_C2R ? p->steps->dim_count - 1 : -1;
    p->now.role = GY_IN_ARRAY;
    p->output.role = GY_OUT_ARRAY;
    for (int d = 0; d < loops; d++) {
        p->lengths[d] = p->counts[d] = problem->loops[d].n;
        p->now.strides[d] = problem->loops[d].in_stride;
        p->output.strides[d] = problem->loops[d].out_stride;
    }
    p->longest = loops;
    for (int d = loops; d < p->steps->dim_count; d++) {
        const gy_axis *axis = &problem->axes[d - loops];
        p->lengths[d] = axis->n;
        p->longest = axis->n > p->lengths[p->longest] ? d : p->longest;
        p->counts[d] = axis->in_length;
        p->now.strides[d] = axis->in_stride;
        p->output.strides[d] = axis->out_stride;
    }
}

const gy_steps *gy_plan_steps(gy_tables *tables, const gy_problem *problem,
                              const gyre_options *options, bool in_place, bool is_host) {
    gy_steps *steps = gy_temporary(tables, sizeof *steps);
    planner p = {.tables = tables,
                 .problem = problem,
                 .algorithm = options->algorithm,
                 .steps = steps,
                 .aliased = in_place,
                 .disposable = in_place || options->placement == GYRE_DESTROY_INPUT};
    start(&p);
    const gyre_kind kind = problem->kind;
    const layout work = work_for_input(&p);
    const bool input_is_scratch = p.disposable && kind == GYRE_C2R && input_holds_complex_axes(&p);
    p.disposable = input_is_scratch;

    if (in_place && is_host && transposes_square(&p)) {
        add_swapping_steps(&p);
        return steps;
    }
    const bool may_stay = kind != GYRE_C2R || input_is_scratch;
    const bool stays = !in_place || (may_stay && layouts_agree(&p));
    const bool shifts = !stays && is_host && may_stay && rows_can_shift(&p);
    if (!stays && !shifts) {
        add_step(&p, GY_COPY, kind == GYRE_R2C || kind == GYRE_R2R ? GYRE_R2R : GYRE_C2C, -1,
                 &work);
    } else if (shifts && kind == GYRE_R2C) {
        const layout rows = padded_rows(&p, &p.output);
        add_step(&p, GY_WIDEN_ROWS, GYRE_R2R, -1, &rows);
    }

    const int first = steps->count;
    if (problem->rank == 0) {
        add_step(&p, GY_COPY, kind, -1, &p.output);
    } else if (kind == GYRE_C2R) {
        const layout complex_side = p.disposable ? p.now : work;
        const layout rows = shifts ? padded_rows(&p, &p.now) : p.output;
        add_whole_axes(&p, &complex_side);
        add_step(&p, GY_TRANSFORM, kind, p.halved, &rows);
        if (shifts) {
            add_step(&p, GY_CLOSE_ROWS, GYRE_R2R, -1, &p.output);
        }
    } else {
        const layout place = is_host && stays ? place_for_axes(&p) : p.output;
        if (kind == GYRE_R2C) {
            add_step(&p, GY_TRANSFORM, kind, p.halved, &place);
        }
        add_whole_axes(&p, &place);
        if (place.role == GY_WORK_ARRAY) {
            add_step(&p, GY_COPY, kind == GYRE_R2R ? GYRE_R2R : GYRE_C2C, -1, &p.output);
        }
    }
    steps->list[first].step.store.scale *= problem->scale;
    return steps;
}

gy_loops gy_step_loops(const gy_placed_step *placed, int dim_count) {
    gy_loops loops;
    loops.rank = 0;
    for (int d = dim_count - 1; d >= 0; d--) {
        if (d != placed->axis) {
            loops.dims[loops.rank++] = placed->dims[d];
        }
    }
    gy_loops_simplify(&loops);
    return loops;
}

int64_t gy_steps_work(const gy_placed_step *list, int count, int dim_count) {
    int64_t most = 0;
    for (const gy_placed_step *placed = list; placed < list + count; placed++) {
        int64_t reals = placed->step.store.is_complex ? 2 : 1;
        for (int d = 0; d < dim_count; d++) {
            reals += (placed->dims[d].n - 1) * placed->dims[d].out_stride;
        }
        most = placed->dst == GY_WORK_ARRAY && reals > most ? reals : most;
    }
    return most;
}
