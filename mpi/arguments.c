/* Reads and checks one process's arguments. */
#include "arguments.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "array.h"
#include "base/record.h"
#include "fold.h"
#include "math/extended.h"

static const char *const SIDE_NAMES[] = {"in", "out"};

static gyre_status check_range(const char *name, int64_t value, int64_t least, int64_t most) {
    if (value >= least && value <= most) {
        return GYRE_OK;
    }
    const bool is_size = most >= GYRE_MAX_LENGTH;
    return FAIL(is_size && value > most ? GYRE_ERROR_TOO_LARGE : GYRE_ERROR_INVALID_ARGUMENT,
                "%s is %" PRId64 ", but must be from %" PRId64 " to %" PRId64, name, value, least,
                most);
}

static gyre_status read_record(const gyre_mpi_problem *theirs, gyre_mpi_problem *ours) {
    return gy_record_read_with(set_last_error, "problem", GY_RECORD(gyre_mpi_problem, reserved),
                               theirs, ours);
}

static gyre_status check_entry(const char *field, int index, int64_t value, int64_t least,
                               int64_t most) {
    char name[48];
    (void)snprintf(name, sizeof name, "%s[%d]", field, index);
    return check_range(name, value, least, most);
}

static gyre_status read_shape(problem *p, const gyre_mpi_problem *given) {
    TRY(check_range("kind", given->kind, GYRE_C2C, GYRE_R2R));
    TRY(check_range("rank", given->rank, 1, AXES));
    p->kind = given->kind;
    p->direction = given->direction;
    p->first_axis = AXES - given->rank;
    const int64_t longest = given->rank == 1 ? GYRE_MPI_MAX_ELEMENTS : GYRE_MAX_LENGTH;
    for (int axis = 0, d = -p->first_axis; axis < AXES; axis++, d++) {
        p->lengths[axis] = d < 0 ? 1 : given->lengths[d];
        TRY(check_entry("lengths", d, p->lengths[axis], 1, longest));
    }
    const int skippable = given->rank - has_halved_axis(p->kind);
    TRY(check_range("skipped_dims", given->skipped_dims, 0, (1 << skippable) - 1));
    p->transformed = all_axes(p) & ~(given->skipped_dims << p->first_axis);
    TRY(check_range("in_scrambled", given->in_scrambled, 0, can_fold(p)));
    TRY(check_range("out_scrambled", given->out_scrambled, 0, can_fold(p)));
    p->is_scrambled[INPUT] = given->in_scrambled;
    p->is_scrambled[OUTPUT] = given->out_scrambled;
    return GYRE_OK;
}

static gyre_status read_r2r_kinds(problem *p, const gyre_mpi_problem *given) {
    for (int axis = p->first_axis, d = 0; axis < AXES; axis++, d++) {
        const bool is_r2r = p->kind == GYRE_R2R && has_axis(p->transformed, axis);
        TRY(check_entry("r2r_kinds", d, given->r2r_kinds[d], is_r2r ? GYRE_DCT1 : 0,
                        is_r2r ? GYRE_HARTLEY : 0));
        p->r2r_kinds[axis] = given->r2r_kinds[d];
        if (p->r2r_kinds[axis] == GYRE_DCT1) {
            TRY(check_entry("for GYRE_DCT1, lengths", d, p->lengths[axis], 2, GYRE_MAX_LENGTH));
        }
    }
    return GYRE_OK;
}

static gyre_status check_size(const problem *p) {
    if (rank_of(p) == AXES && p->batch > 1) {
        return FAIL(GYRE_ERROR_TOO_LARGE, "batch is %" PRId64 ", but must be 1 with a rank of %d",
                    p->batch, AXES);
    }
    double elements = 1;
    for (int axis = 0; axis < AXES; axis++) {
        elements *= (double)p->lengths[axis];
    }
    if (elements * (double)p->batch > GYRE_MPI_MAX_ELEMENTS) {
        return FAIL(GYRE_ERROR_TOO_LARGE,
                    "%" PRId64 " arrays of %.0f elements are past the limit of %" PRId64 " in all",
                    p->batch, elements, GYRE_MPI_MAX_ELEMENTS);
    }
    return GYRE_OK;
}

/* The N of gyre_scaling. */
static double product_of_periods(const problem *p) {
    double product = 1;
    for (int axis = 0; axis < AXES; axis++) {
        const gyre_r2r_kind kind = p->r2r_kinds[axis];
        const int64_t n = p->lengths[axis] - (kind == GYRE_DCT1) + (kind == GYRE_DST1);
        if (has_axis(p->transformed, axis)) {
            product *= (double)(kind >= GYRE_DCT1 && kind <= GYRE_DST4 ? 2 * n : n);
        }
    }
    return product;
}

gyre_status problem_read_shape(problem *p, const gyre_mpi_problem *given) {
    gyre_mpi_problem ours;
    TRY(read_record(given, &ours));
    return read_shape(p, &ours);
}

/* An empty plan has Gyre check the options, and fill in their defaults. */
static gyre_status read_options(problem *p, const gyre_options *given) {
    gyre_plan probe = 0;
    TRY(from_gyre(gyre_plan_1d(&probe, GYRE_C2C, p->precision, p->direction, 1, 0, given)));
    gyre_options *options = &p->options;
    options->struct_size = sizeof *options;
    (void)gyre_get_options(probe, options);
    (void)gyre_destroy(probe);
    if (options->device.type != GYRE_CPU || options->layout != GYRE_INTERLEAVED) {
        return FAIL(GYRE_ERROR_UNSUPPORTED, "options.%s, but over MPI it must be",
                    options->layout ? "layout is not interleaved" : "device is not the CPU");
    }
    const double size = product_of_periods(p);
    if (options->scaling == GYRE_SCALE_BY_N || options->scaling == GYRE_SCALE_BY_SQRT_N) {
        options->scale_factor = options->scaling == GYRE_SCALE_BY_N
                                    ? 1 / size
                                    : gy_over(gy_extend(1), gy_square_root(size)).high;
    }
    options->scaling = GYRE_SCALE_FACTOR;
    return GYRE_OK;
}

static gyre_status read_box(const problem *p, side which, const gyre_mpi_box *given, box *held) {
    const box whole = whole_array(p, side_is_real(p->kind, which));
    bool is_empty = false;
    for (int d = 0; d < rank_of(p); d++) {
        is_empty |= given->count[d] == 0;
    }
    *held = is_empty ? (box){{0}, {0}} : whole;
    for (int axis = p->first_axis, d = 0; axis < AXES && !is_empty; axis++, d++) {
        const int64_t start = held->start[axis] = given->start[d];
        const int64_t count = held->count[axis] = given->count[d];
        if (start < 0 || count < 0 || count > whole.count[axis] - start) {
            return FAIL(GYRE_ERROR_INVALID_ARGUMENT,
                        "%s.start[%d] is %" PRId64 " and %s.count[%d] is %" PRId64
                        ", but that dimension has %" PRId64 " indices",
                        SIDE_NAMES[which], d, start, SIDE_NAMES[which], d, count,
                        whole.count[axis]);
        }
    }
    return GYRE_OK;
}

/* Planning a copy has Gyre refuse a size past its limit, strides that overflow, and an output that
 * overlaps itself. */
static gyre_status check_strides(const problem *p, side which) {
    const array *own = &p->arrays[which];
    array packed = *own;
    pack_array(p, &packed, ROW_MAJOR);
    const gyre_options options = {.placement = GYRE_OUT_OF_PLACE};
    gyre_plan probe = 0;
    const gyre_status status =
        plan_locally(p, &own->held, 0, own, which == INPUT ? &packed : own, &options, &probe);
    if (probe) {
        (void)gyre_destroy(probe);
    }
    return status == GYRE_OK
               ? GYRE_OK
               : FAIL(status, "the box `%s`: %s", SIDE_NAMES[which], gyre_last_error());
}

static gyre_status read_array(problem *p, side which, const gyre_mpi_box *given) {
    array *own = &p->arrays[which];
    own->is_real = side_is_real(p->kind, which);
    TRY(read_box(p, which, given, &own->held));
    pack_array(p, own, ROW_MAJOR);
    bool has_strides = false;
    for (int d = 0; d < rank_of(p); d++) {
        has_strides |= given->strides[d] != 0;
    }
    double widest = 1;
    for (int axis = p->first_axis, d = 0; axis < AXES; axis++, d++) {
        own->strides[axis] = has_strides ? given->strides[d] : own->strides[axis];
        widest = fmax(widest, fabs((double)own->strides[axis]) * (double)own->held.count[axis]);
    }
    /* Exact for any array that memory can hold. A larger one is refused below. */
    own->strides[BATCH] = given->batch_stride ? given->batch_stride : (int64_t)fmin(widest, 0x1p62);
    TRY(check_strides(p, which));
    for (int dim = 0; dim < DIMS; dim++) {
        own->strides[dim] *= count_along(p, &own->held, dim) > 1;
    }
    return GYRE_OK;
}

gyre_status problem_read(problem *p, const gyre_mpi_problem *given, const gyre_options *options) {
    gyre_mpi_problem ours;
    TRY(read_record(given, &ours));
    TRY(read_shape(p, &ours));
    TRY(check_range("batch", ours.batch, 0, GYRE_MAX_ELEMENTS));
    TRY(check_range("decomposition", ours.decomposition, GYRE_MPI_AUTO, GYRE_MPI_PENCILS));
    TRY(check_range("problem.reserved", ours.reserved, 0, 0));
    p->precision = ours.precision;
    p->decomposition = ours.decomposition;
    p->batch = ours.batch ? ours.batch : 1;
    TRY(read_r2r_kinds(p, &ours));
    TRY(check_size(p));
    TRY(read_options(p, options));
    TRY(read_array(p, INPUT, &ours.in));
    return read_array(p, OUTPUT, &ours.out);
}
