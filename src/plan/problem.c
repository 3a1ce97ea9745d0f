/* Checks a caller's problem and brings it into normal form. */
#include "plan/problem.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "math/extended.h"
#include "plan/footprint.h"

gy_loops gy_problem_loops(const gyre_problem *problem) {
    gy_loops loops = {.rank = problem->loop_rank};
    memcpy(loops.dims, problem->loops, sizeof problem->loops);
    return loops;
}

bool gy_loops_are_empty(const gy_loops *loops) {
    for (int i = 0; i < loops->rank; i++) {
        if (loops->dims[i].n == 0) {
            return true;
        }
    }
    return false;
}

static bool is_product(int64_t value, int64_t a, int64_t b) {
    int64_t product = 0;
    return !__builtin_mul_overflow(a, b, &product) && product == value;
}

void gy_loops_simplify(gy_loops *loops) {
    gyre_dim *dims = loops->dims;
    int sorted = 0;
    for (int i = 0; i < loops->rank; i++) {
        gyre_dim loop = dims[i];
        if (loop.n == 1) {
            continue;
        }
        int at = sorted++;
        for (; at > 0 && gy_magnitude(dims[at - 1].out_stride) < gy_magnitude(loop.out_stride);
             at--) {
            dims[at] = dims[at - 1];
        }
        dims[at] = loop;
    }
    int kept = 0;
    for (int i = 0; i < sorted; i++) {
        gyre_dim loop = dims[i];
        if (kept > 0 && is_product(dims[kept - 1].in_stride, loop.in_stride, loop.n) &&
            is_product(dims[kept - 1].out_stride, loop.out_stride, loop.n)) {
            loop.n *= dims[--kept].n;
        }
        dims[kept++] = loop;
    }
    loops->rank = kept;
}

static bool has_halved_axis(gyre_kind kind) {
    return kind == GYRE_R2C || kind == GYRE_C2R;
}

int64_t gy_problem_extent(const gyre_problem *problem, gy_side side, int dimension) {
    bool halved = has_halved_axis(problem->kind) && gy_side_is_complex(problem->kind, side) &&
                  dimension == problem->rank - 1;
    int64_t n = problem->dims[dimension].n;
    return halved ? n / 2 + 1 : n;
}

double gy_problem_scale(const gyre_problem *problem, const gyre_options *options) {
    double size = 1;
    for (int i = 0; i < problem->rank; i++) {
        size *= (double)gy_r2r_period(problem->r2r_kinds[i], problem->dims[i].n);
    }
    switch (options->scaling) {
    case GYRE_SCALE_BY_N:
        return 1 / size;
    case GYRE_SCALE_BY_SQRT_N:
        return gy_over(gy_extend(1), gy_square_root(size)).high;
    case GYRE_SCALE_FACTOR:
        return options->scale_factor;
    default:
        return 1;
    }
}

/* ---- Fields ---- */

gyre_status gy_check_size(const char *name, int64_t value, int least, int64_t most) {
    if (value < least) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is %" PRId64 ", but must be at least %d",
                       name, value, least);
    }
    if (value > most) {
        return gy_fail(GYRE_ERROR_TOO_LARGE, "%s is %" PRId64 ", past the limit of %" PRId64, name,
                       value, most);
    }
    return GYRE_OK;
}

gyre_status gy_check_length(const char *name, int64_t n) {
    return gy_check_size(name, n, 1, GY_MAX_LENGTH);
}

gyre_status gy_check_count(const char *name, int64_t count) {
    return gy_check_size(name, count, 0, GY_MAX_ELEMENTS);
}

static gyre_status check_r2r_kind(const gyre_problem *problem, int dimension) {
    const int kind = (int)problem->r2r_kinds[dimension];
    if (problem->kind != GYRE_R2R && kind != 0) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "r2r_kinds[%d] is %d, but must be 0 unless the kind is GYRE_R2R", dimension,
                       kind);
    }
    if (problem->kind == GYRE_R2R && (kind < GYRE_DCT1 || kind > GYRE_HARTLEY)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "r2r_kinds[%d] is %d, but GYRE_R2R needs a gyre_r2r_kind for each dimension",
                       dimension, kind);
    }
    if (kind == GYRE_DCT1 && problem->dims[dimension].n < 2) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "dims[%d].n is 1, but a DCT of type 1 needs at least 2", dimension);
    }
    return GYRE_OK;
}

gyre_status gy_problem_check(const gyre_problem *problem) {
    GY_TRY(gy_check_range("kind", (int)problem->kind, GYRE_C2C, GYRE_R2R));
    GY_TRY(gy_check_range("precision", (int)problem->precision, GYRE_F32, GYRE_F64));
    GY_TRY(gy_check_range("direction", (int)problem->direction, GYRE_FORWARD, GYRE_INVERSE));
    GY_TRY(gy_check_range("problem.reserved", problem->reserved, 0, 0));
    GY_TRY(gy_check_range("rank", problem->rank, 0, GYRE_MAX_RANK));
    GY_TRY(gy_check_range("loop_rank", problem->loop_rank, 0, GYRE_MAX_RANK));
    /* The index is patched in, as formatting a name for each field would slow every plan. */
    for (int i = 0; i < problem->rank; i++) {
        char length[] = "dims[#].n";
        char in_length[] = "in_lengths[#]";
        *strchr(length, '#') = *strchr(in_length, '#') = (char)('0' + i);
        GY_TRY(gy_check_length(length, problem->dims[i].n));
        GY_TRY(gy_check_size(in_length, problem->in_lengths[i], 0, INT64_MAX));
        GY_TRY(check_r2r_kind(problem, i));
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        char count[] = "loops[#].n";
        *strchr(count, '#') = (char)('0' + i);
        GY_TRY(gy_check_count(count, problem->loops[i].n));
    }
    return GYRE_OK;
}

/* ---- Sizes and layout ---- */

gyre_status gy_check_elements(const gyre_problem *problem, const gy_loops *loops) {
    int64_t factors[GY_MAX_AXES];
    int count = 0;
    for (int i = 0; i < loops->rank; i++) {
        if (loops->dims[i].n > 1) {
            factors[count++] = loops->dims[i].n;
        }
    }
    for (int i = 0; i < problem->rank; i++) {
        factors[count++] = problem->dims[i].n;
    }
    double elements = 1; /* exact up to the limit, and cannot wrap beyond it */
    for (int i = 0; i < count && elements <= (double)GY_MAX_ELEMENTS; i++) {
        elements *= (double)factors[i];
    }
    if (elements <= (double)GY_MAX_ELEMENTS) {
        return GYRE_OK;
    }
    char list[GY_MESSAGE_BYTES / 2];
    gy_text text = {list, sizeof list, 0};
    for (int i = 0; i < count; i++) {
        gy_text_printf(&text, "%s%" PRId64, i ? " x " : "", factors[i]);
    }
    return gy_fail(GYRE_ERROR_TOO_LARGE, "%s elements are past the limit of %" PRId64, list,
                   GY_MAX_ELEMENTS);
}

static void begin_side(gy_footprint *footprint, const gy_problem *problem, gy_side side) {
    const int64_t reals = gy_side_is_complex(problem->kind, side) && !problem->split ? 2 : 1;
    gy_begin_footprint(footprint, side == GY_INPUT ? "in_stride" : "out_stride", reals,
                       reals * (int64_t)gy_real_bytes(problem->precision));
}

static gyre_status add_transformed_axes(const gyre_problem *problem, bool orthogonal,
                                        gy_footprint *input, gy_footprint *output,
                                        gy_problem *normal) {
    int energy = 1; /* exact, where a product of square roots would gather their errors */
    for (int i = 0; i < problem->rank; i++) {
        const gyre_dim *dim = &problem->dims[i];
        gy_axis axis = {dim->n, gy_problem_extent(problem, GY_INPUT, i), dim->in_stride,
                        dim->out_stride,
                        gy_r2r_normal(problem->r2r_kinds[i], problem->direction, orthogonal)};
        if (problem->in_lengths[i] > 0 && problem->in_lengths[i] < axis.in_length) {
            axis.in_length = problem->in_lengths[i];
        }
        GY_TRY(gy_add_axis(input, axis.in_length, &axis.in_stride));
        GY_TRY(gy_add_axis(output, gy_problem_extent(problem, GY_OUTPUT, i), &axis.out_stride));
        if (axis.n > 1 || (has_halved_axis(problem->kind) && i == problem->rank - 1)) {
            normal->axes[normal->rank++] = axis;
        } else {
            energy *= gy_r2r_energy_of_one(axis.r2r);
        }
    }
    if (energy > 1) {
        normal->scale = gy_times(gy_extend(normal->scale), gy_square_root(energy)).high;
    }
    if (has_halved_axis(problem->kind) && problem->rank == 0) {
        normal->axes[normal->rank++] = (gy_axis){.n = 1, .in_length = 1};
    }
    return GYRE_OK;
}

gyre_status gy_problem_normalize(const gyre_problem *problem, const gyre_options *options,
                                 gy_loops *loops, gy_problem *normal) {
    *normal =
        (gy_problem){.kind = problem->kind,
                     .precision = problem->precision,
                     .direction = problem->kind == GYRE_R2R ? GYRE_FORWARD : problem->direction,
                     .split = options->layout == GYRE_SPLIT && problem->kind != GYRE_R2R,
                     .scale = gy_problem_scale(problem, options)};
    GY_TRY(gy_check_elements(problem, loops));
    if (gy_loops_are_empty(loops)) {
        return GYRE_OK;
    }

    gy_footprint input;
    gy_footprint output;
    begin_side(&input, normal, GY_INPUT);
    begin_side(&output, normal, GY_OUTPUT);
    GY_TRY(add_transformed_axes(problem, options->orthogonal, &input, &output, normal));
    for (int i = 0; i < loops->rank; i++) {
        gyre_dim *loop = &loops->dims[i];
        GY_TRY(gy_add_axis(&input, loop->n, &loop->in_stride));
        GY_TRY(gy_add_axis(&output, loop->n, &loop->out_stride));
    }
    GY_TRY(gy_check_overlap(&output));

    gy_loops_simplify(loops);
    normal->loop_rank = loops->rank < GYRE_MAX_RANK ? loops->rank : GYRE_MAX_RANK;
    loops->rank -= normal->loop_rank;
    memcpy(normal->loops, loops->dims + loops->rank, (size_t)normal->loop_rank * sizeof(gyre_dim));
    return GYRE_OK;
}
