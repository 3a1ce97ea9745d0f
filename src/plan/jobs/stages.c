/* Checks the stages of a caller's problem, and brings it into normal form. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/integers.h"
#include "plan/algorithm.h"
#include "plan/footprint.h"
#include "plan/jobs/common.h"

enum { NAME_BYTES = 32 };

bool gy_has_stages(const gyre_problem *problem) {
    bool has_stages = problem->in_storage || problem->in_bias != 0 || problem->in_factors.type ||
                      problem->in_factors.values || problem->out_factors.type ||
                      problem->out_factors.values || problem->output || problem->bands.count ||
                      problem->bands.weights || problem->summed_loops || problem->out_storage;
    for (int d = 0; d < problem->rank; d++) {
        has_stages |= problem->in_starts[d] || problem->out_starts[d] || problem->out_lengths[d];
    }
    return has_stages;
}

void gy_plain_shape(const gyre_problem *problem, gyre_layout layout, gy_shape *shape) {
    shape->loops = gy_problem_loops(problem);
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        gy_array_shape *array = &shape->sides[side];
        *array = (gy_array_shape){.format =
                                      gy_format_of(problem->precision, GYRE_STORAGE_NATIVE,
                                                   gy_side_is_complex(problem->kind, side), layout),
                                  .rank = problem->rank};
        for (int d = 0; d < problem->rank; d++) {
            const gyre_dim *dim = &problem->dims[d];
            array->counts[d] = side == GY_INPUT && problem->in_lengths[d]
                                   ? problem->in_lengths[d]
                                   : gy_problem_extent(problem, side, d);
            array->strides[d] = side == GY_INPUT ? dim->in_stride : dim->out_stride;
        }
    }
}

/* ---- Axes and loops, with strides in elements at first ---- */

/* A stride that does not fit must not wrap around to one that passes the shape's check. */
static ptrdiff_t saturated(int64_t stride) {
    return (ptrdiff_t)gy_most(PTRDIFF_MIN, gy_least(stride, PTRDIFF_MAX));
}

static gyre_status take_reach(const gyre_problem *problem, gy_side side, int d, gy_reach *reach) {
    const int64_t extent = gy_problem_extent(problem, side, d);
    const int64_t start = side == GY_INPUT ? problem->in_starts[d] : problem->out_starts[d];
    const int64_t length = side == GY_INPUT ? problem->in_lengths[d] : problem->out_lengths[d];
    const bool is_halved = d == problem->rank - 1 && problem->kind != GYRE_C2C &&
                           gy_side_is_complex(problem->kind, side);
    const bool may_be_longer = side == GY_INPUT && (start != GYRE_FFT_ORDER || is_halved);
    if (length < 0 || (length > extent && !may_be_longer)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "%s_lengths[%d] is %" PRId64 ", but must be from 0 to %" PRId64 "%s",
                       side == GY_INPUT ? "in" : "out", d, length, extent,
                       side == GY_INPUT ? " with GYRE_FFT_ORDER" : "");
    }
    *reach = gy_reach_of(extent, length && length < extent ? length : extent, start, is_halved);
    reach->strides.array =
        saturated(side == GY_INPUT ? problem->dims[d].in_stride : problem->dims[d].out_stride);
    return GYRE_OK;
}

/* A copy is a transform of length 1. */
static gyre_status take_axes(const gyre_problem *problem, gy_staged *staged) {
    staged->rank = problem->rank ? problem->rank : 1;
    const gy_reach one = gy_reach_of(1, 1, 0, false);
    staged->axes[0] = (gy_staged_axis){
        .n = 1, .r2r = problem->kind == GYRE_R2R ? GYRE_HARTLEY : 0, .sides = {one, one}};
    gy_problem lengths = {.rank = problem->rank};
    for (int d = 0; d < problem->rank; d++) {
        gy_staged_axis *axis = &staged->axes[d];
        axis->n = problem->dims[d].n;
        axis->r2r = problem->r2r_kinds[d];
        GY_TRY(take_reach(problem, GY_INPUT, d, &axis->sides[GY_INPUT]));
        GY_TRY(take_reach(problem, GY_OUTPUT, d, &axis->sides[GY_OUTPUT]));
        lengths.rank = axis->n > 1;
        lengths.axes[0] = (gy_axis){.n = axis->n, .r2r = {.kind = axis->r2r}};
        GY_TRY(gy_check_algorithm(&lengths, staged->algorithm));
    }
    return GYRE_OK;
}

/* Finds the axis, the outermost one if several fit, along which a summed loop's outputs meet. If
 * they never do, it is an ordinary loop. `extents` are the output's. */
static gyre_status take_sum(gy_staged *staged, int index, int64_t *extents) {
    gy_staged_loop *loop = &staged->loops[index];
    const int64_t stride = loop->count > 1 ? loop->strides[GY_OUTPUT].array : 0;
    loop->is_summed = stride == 0;
    for (int d = 0; d < staged->rank && stride != 0 && stride != INT64_MIN; d++) {
        const int64_t step = staged->axes[d].sides[GY_OUTPUT].strides.array;
        const int64_t count = gy_stored_count(staged, d);
        const int64_t hop = count > 1 && step != 0 && stride % step == 0 ? stride / step : 0;
        const bool abuts = hop == count && extents[d] == count;
        if (hop != 0 && (llabs(hop) < count || abuts) &&
            (!loop->is_summed || llabs(hop) < llabs(loop->hop))) {
            loop->is_summed = true;
            loop->axis = d;
            loop->hop = hop;
        }
    }
    const bool is_second = loop->hop && extents[loop->axis] > gy_stored_count(staged, loop->axis);
    if (loop->hop < 0 || is_second) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "loops[%d] is summed with a hop of %" PRId64 " along dimension %d, but %s",
                       index, loop->hop, loop->axis,
                       is_second ? "so is an earlier loop" : "a hop must be positive");
    }
    extents[loop->axis] += (loop->count - 1) * loop->hop;
    return GYRE_OK;
}

static void add_to_array(gy_array_shape *array, int64_t count, int64_t stride) {
    array->counts[array->rank] = count;
    array->strides[array->rank++] = stride;
}

static gyre_status take_loops(gy_job *job, const gyre_problem *problem, const gy_loops *loops) {
    gy_staged *staged = &job->staged;
    gy_shape *shape = &job->shape;
    int64_t extents[GYRE_MAX_RANK] = {0};
    for (int d = 0; d < staged->rank; d++) {
        extents[d] = gy_stored_count(staged, d);
    }
    staged->loop_rank = loops->rank;
    for (int i = 0; i < loops->rank; i++) {
        const gyre_dim dim = loops->dims[i];
        staged->loops[i] = (gy_staged_loop){
            .count = dim.n,
            .strides = {{.array = saturated(dim.in_stride)}, {.array = saturated(dim.out_stride)}}};
        if (problem->summed_loops >> i & 1) {
            GY_TRY(take_sum(staged, i, extents));
        }
        if (staged->loops[i].is_summed && dim.n > 0) {
            add_to_array(&shape->sides[GY_INPUT], dim.n, dim.in_stride);
        } else {
            shape->loops.dims[shape->loops.rank++] = dim;
        }
    }
    for (int d = 0; d < problem->rank; d++) {
        const gy_reach *sides = staged->axes[d].sides;
        add_to_array(&shape->sides[GY_INPUT], sides[GY_INPUT].count, problem->dims[d].in_stride);
        add_to_array(&shape->sides[GY_OUTPUT], extents[d], problem->dims[d].out_stride);
    }
    staged->finish.length = extents[0];
    return GYRE_OK;
}

/* Once the shape is checked. */
static void count_strides_in_bytes(gy_staged *staged, gy_side side) {
    const ptrdiff_t unit = gy_unit_bytes(&staged->sides[side].format);
    for (int d = 0; d < staged->rank; d++) {
        gy_reach *reach = &staged->axes[d].sides[side];
        const int64_t count = side == GY_INPUT ? reach->count : gy_stored_count(staged, d);
        reach->strides.array = count > 1 ? reach->strides.array * unit : 0;
    }
    for (gy_staged_loop *loop = staged->loops; loop < staged->loops + staged->loop_rank; loop++) {
        const bool moves = loop->count > 1 && !(loop->is_summed && side == GY_OUTPUT);
        loop->strides[side].array = moves ? loop->strides[side].array * unit : 0;
    }
}

/* ---- Factors ---- */

/* The axes along which factors differ: the loops, then the dimensions. */
typedef struct factor_axes {
    int rank;
    int64_t counts[GY_MAX_STAGED_LOOPS];
    int64_t *strides[GY_MAX_STAGED_LOOPS];
    ptrdiff_t bytes; /* of one factor */
    int64_t run;     /* factors that stay together: 1, or all the vectors of separable ones */
} factor_axes;

static gyre_status add_factor_axis(factor_axes *axes, gy_footprint *footprint, int64_t count,
                                   int64_t *stride) {
    GY_TRY(gy_add_axis(footprint, count, stride));
    if (*stride) {
        axes->counts[axes->rank] = count;
        axes->strides[axes->rank++] = stride;
    }
    return GYRE_OK;
}

static char *copy_factors(const factor_axes *axes, int d, const char *from, char *to) {
    const bool is_row = d == axes->rank - 1 && *axes->strides[d] == axes->run;
    if (d == axes->rank || is_row) {
        const size_t bytes = (size_t)((is_row ? axes->counts[d] : 1) * axes->run * axes->bytes);
        return (char *)memcpy(to, from, bytes) + bytes;
    }
    for (int64_t i = 0; i < axes->counts[d]; i++) {
        to = copy_factors(axes, d + 1, from + i * *axes->strides[d] * axes->bytes, to);
    }
    return to;
}

/* The copy keeps the order of the strides, which is likely that of the array. */
static gyre_status pack_factors(gy_job *job, factor_axes *axes, gyre_factors *factors) {
    int64_t total = axes->run;
    for (int d = 0; d < axes->rank; d++) {
        const int64_t count = axes->counts[d];
        int64_t *const stride = axes->strides[d];
        int at = d;
        for (; at > 0 && llabs(*axes->strides[at - 1]) < llabs(*stride); at--) {
            axes->counts[at] = axes->counts[at - 1];
            axes->strides[at] = axes->strides[at - 1];
        }
        axes->counts[at] = count;
        axes->strides[at] = stride;
        total *= count;
    }
    void *copy = NULL;
    GY_TRY(gy_job_keep(job, total * (factors->type == GYRE_COMPLEX_FACTORS ? 2 : 1), &copy));
    copy_factors(axes, 0, factors->values, copy);
    factors->values = copy;
    for (int d = 0; d < axes->rank; d++) {
        total /= axes->counts[d];
        *axes->strides[d] = total;
    }
    return GYRE_OK;
}

static gyre_status check_factors(const gyre_factors *factors, const char *side, bool is_complex) {
    char name[NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s_factors.separable", side);
    GY_TRY(gy_check_range(name, factors->separable, 0, 1));
    (void)snprintf(name, sizeof name, "%s_factors.type", side);
    GY_TRY(gy_check_range(name, (int)factors->type, GYRE_NO_FACTORS, GYRE_COMPLEX_FACTORS));
    if (factors->type == GYRE_COMPLEX_FACTORS && !is_complex) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "%s is GYRE_COMPLEX_FACTORS, but that side of the transform is real", name);
    }
    if (factors->type == GYRE_NO_FACTORS && factors->values) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is GYRE_NO_FACTORS, but there are values",
                       name);
    }
    return GYRE_OK;
}

static gyre_status take_factors(gy_job *job, gyre_factors *factors, gy_side side, int rank) {
    gy_staged *staged = &job->staged;
    if (!factors->type) {
        return GYRE_OK;
    }
    const bool separable = factors->separable && rank > 0;
    const gy_format format = gy_native_format(job->precision, factors->type != GYRE_REAL_FACTORS);
    const ptrdiff_t bytes = gy_unit_bytes(&format);
    factor_axes axes = {.bytes = bytes};
    gy_footprint footprint;
    gy_begin_footprint(&footprint, side == GY_INPUT ? "in_factors' stride" : "out_factors' stride",
                       1, bytes);
    for (int i = 0; i < staged->loop_rank; i++) {
        GY_TRY(
            add_factor_axis(&axes, &footprint, staged->loops[i].count, &factors->loop_strides[i]));
    }
    int64_t end_to_end = 0;
    for (int d = 0; d < rank; d++) {
        gy_reach *reach = &staged->axes[d].sides[side];
        if (separable) {
            reach->own_factors = end_to_end * bytes;
            end_to_end += reach->count;
        } else {
            GY_TRY(add_factor_axis(&axes, &footprint, reach->count, &factors->strides[d]));
        }
    }
    if (factors->values) {
        axes.run = separable ? end_to_end : 1;
        GY_TRY(pack_factors(job, &axes, factors));
    }
    for (int i = 0; i < staged->loop_rank; i++) {
        staged->loops[i].strides[side].factors = factors->loop_strides[i] * bytes;
    }
    for (int d = 0; d < rank; d++) {
        staged->axes[d].sides[side].strides.factors = (separable ? 1 : factors->strides[d]) * bytes;
    }
    staged->sides[side].factor_type = factors->type;
    staged->sides[side].separable = separable;
    staged->sides[side].factors = factors->values;
    return GYRE_OK;
}

/* For gyre_get_problem alone. */
static gyre_status keep_weights(gy_job *job, gyre_bands *bands) {
    const gy_staged *staged = &job->staged;
    const int64_t reals = bands->count * staged->axes[staged->rank - 1].sides[GY_OUTPUT].count;
    void *copy = NULL;
    if (reals > 0) {
        GY_TRY(gy_job_keep(job, reals, &copy));
        bands->weights =
            memcpy(copy, bands->weights, (size_t)reals * gy_real_bytes(job->precision));
    }
    return GYRE_OK;
}

/* ---- The whole problem ---- */

static gyre_status check_fields(const gyre_problem *problem, int loop_rank) {
    GY_TRY(gy_check_storage("in_storage", problem->in_storage, GY_INPUT));
    GY_TRY(gy_check_storage("out_storage", problem->out_storage, GY_OUTPUT));
    GY_TRY(gy_check_finite("in_bias", problem->in_bias));
    GY_TRY(check_factors(&problem->in_factors, "in", gy_side_is_complex(problem->kind, GY_INPUT)));
    GY_TRY(
        check_factors(&problem->out_factors, "out", gy_side_is_complex(problem->kind, GY_OUTPUT)));
    GY_TRY(gy_check_range("output", (int)problem->output, GYRE_VALUES, GYRE_MAGNITUDE));
    if (problem->summed_loops >> loop_rank) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "summed_loops is %#x, but loop_rank is %d",
                       problem->summed_loops, loop_rank);
    }
    if (problem->rank == 0 && problem->bands.count) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "bands.count is %" PRId64 ", but a rank of 0 has no dimension for bands",
                       problem->bands.count);
    }
    return GYRE_OK;
}

gyre_status gy_staged_job(gy_job *job, gyre_problem *problem, const gy_loops *loops,
                          const gyre_options *options) {
    GY_TRY(check_fields(problem, loops->rank));
    GY_TRY(gy_check_elements(problem, loops));
    job->precision = problem->precision;
    job->scale = gy_problem_scale(problem, options);
    gy_staged *staged = &job->staged;
    *staged = (gy_staged){.kind = problem->kind,
                          .precision = problem->precision,
                          .direction = problem->direction,
                          .algorithm = options->algorithm,
                          .scale = job->scale,
                          .output = problem->output};
    const bool stays_complex = gy_side_is_complex(problem->kind, GY_OUTPUT) && !problem->output;
    gy_format *in = &staged->sides[GY_INPUT].format;
    gy_format *out = &staged->sides[GY_OUTPUT].format;
    *in = gy_format_of(job->precision, problem->in_storage,
                       gy_side_is_complex(problem->kind, GY_INPUT), options->layout);
    in->bias = problem->in_bias;
    *out = gy_format_of(job->precision, problem->out_storage, stays_complex, options->layout);
    job->shape.sides[GY_INPUT].format = *in;
    job->shape.sides[GY_OUTPUT].format = *out;
    GY_TRY(take_axes(problem, staged));
    GY_TRY(gy_take_bands(job, problem->bands, staged->axes[staged->rank - 1].sides[GY_OUTPUT].count,
                         stays_complex));
    GY_TRY(keep_weights(job, &problem->bands));
    GY_TRY(take_loops(job, problem, loops));
    if (gy_loops_are_empty(loops)) {
        problem->in_factors.values = problem->out_factors.values = NULL;
        return GYRE_OK;
    }
    double outputs = 1;
    for (int i = 0; i < loops->rank + staged->rank; i++) {
        outputs *= (double)(i < staged->rank ? gy_stored_count(staged, i)
                                             : loops->dims[i - staged->rank].n);
    }
    GY_TRY(gy_check_product("bands.count times the other outputs", outputs));
    GY_TRY(gy_check_shape(job, "in_stride", "out_stride"));
    count_strides_in_bytes(staged, GY_INPUT);
    count_strides_in_bytes(staged, GY_OUTPUT);
    GY_TRY(take_factors(job, &problem->in_factors, GY_INPUT, problem->rank));
    GY_TRY(take_factors(job, &problem->out_factors, GY_OUTPUT, problem->rank));
    const bool has_sums = job->shape.loops.rank < loops->rank;
    job->works_in_place =
        !has_sums && gy_turns_are_apart(&job->shape) &&
        !(gy_side_is_plain(staged, GY_INPUT) && gy_side_is_plain(staged, GY_OUTPUT));
    return GYRE_OK;
}
