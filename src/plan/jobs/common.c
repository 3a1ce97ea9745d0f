/* Checks a job's sizes and layout, and keeps its copies. */
#include "plan/jobs/common.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plan/footprint.h"

gyre_status gy_check_finite(const char *name, double value) {
    return isfinite(value)
               ? GYRE_OK
               : gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is %g, but must be finite", name, value);
}

gyre_status gy_check_storage(const char *name, gyre_storage storage, gy_side side) {
    GY_TRY(gy_check_range(name, (int)storage, GYRE_STORAGE_NATIVE, GYRE_STORAGE_BF16));
    if (side == GY_OUTPUT && storage != GYRE_STORAGE_NATIVE && storage < GYRE_STORAGE_F16) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "%s is %d, but an output cannot be integers", name,
                       (int)storage);
    }
    return GYRE_OK;
}

gyre_status gy_check_product(const char *what, double product) {
    if (product > (double)GY_MAX_ELEMENTS) {
        return gy_fail(GYRE_ERROR_TOO_LARGE, "%s is %.0f, past the limit of %" PRId64, what,
                       product, GY_MAX_ELEMENTS);
    }
    return GYRE_OK;
}

gyre_status gy_begin_job(gy_job *job, gyre_precision precision, int64_t channels,
                         const gyre_options *options) {
    GY_TRY(gy_check_range("precision", (int)precision, GYRE_F32, GYRE_F64));
    GY_TRY(gy_check_count("channels", channels));
    if (options->scaling != GYRE_SCALE_NONE && options->scaling != GYRE_SCALE_FACTOR) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "options.scaling is %d, but a job divides by its own length where that is "
                       "needed, and takes only GYRE_SCALE_NONE or GYRE_SCALE_FACTOR",
                       (int)options->scaling);
    }
    job->precision = precision;
    job->scale = options->scaling == GYRE_SCALE_FACTOR ? options->scale_factor : 1;
    job->shape.loops = (gy_loops){.rank = 1, .dims = {{.n = channels ? channels : 1}}};
    return GYRE_OK;
}

static int64_t *stride_of(gyre_dim *loop, gy_side side) {
    return side == GY_INPUT ? &loop->in_stride : &loop->out_stride;
}

void gy_take_strides(gy_job *job, gy_side side, const int64_t *strides, int listed) {
    gy_array_shape *array = &job->shape.sides[side];
    bool is_given = false;
    for (int i = 0; i <= listed; i++) {
        is_given |= strides[i] != 0;
    }
    int64_t packed = 1;
    for (int d = array->rank - 1; d >= 0; d--) {
        array->strides[d] = is_given ? strides[1 + listed - array->rank + d] : packed;
        packed *= array->counts[d];
    }
    *stride_of(job->shape.loops.dims, side) = is_given ? strides[0] : packed;
}

/* Widens the bytes from `bounds[0]` to before `bounds[1]` by an axis. */
static void widen(int64_t bounds[2], int64_t count, int64_t stride) {
    bounds[stride > 0] += (count - 1) * stride;
}

static void bound_turn(const gy_array_shape *array, int64_t bounds[2]) {
    const int64_t unit = gy_unit_bytes(&array->format);
    bounds[0] = 0;
    bounds[1] = unit;
    for (int d = 0; d < array->rank; d++) {
        widen(bounds, array->counts[d], array->strides[d] * unit);
    }
}

static gyre_status check_side(gy_shape *shape, gy_side side, const char *name) {
    static const int64_t MOST_BYTES = INT64_C(1) << 59; /* so that sums of offsets fit as well */
    gy_array_shape *array = &shape->sides[side];
    gy_footprint footprint;
    gy_begin_footprint(&footprint, name, 1, gy_unit_bytes(&array->format));
    for (int d = 0; d < array->rank; d++) {
        GY_TRY(gy_add_axis(&footprint, array->counts[d], &array->strides[d]));
    }
    for (gyre_dim *loop = shape->loops.dims; loop < shape->loops.dims + shape->loops.rank; loop++) {
        GY_TRY(gy_add_axis(&footprint, loop->n, stride_of(loop, side)));
    }
    if (footprint.span_bytes > MOST_BYTES) {
        return gy_fail(GYRE_ERROR_TOO_LARGE, "%s makes an array of %" PRId64 " bytes, past 2^59",
                       name, footprint.span_bytes);
    }
    return side == GY_OUTPUT ? gy_check_overlap(&footprint) : GYRE_OK;
}

gyre_status gy_check_shape(gy_job *job, const char *in_name, const char *out_name) {
    gy_shape *shape = &job->shape;
    GY_TRY(check_side(shape, GY_INPUT, in_name));
    GY_TRY(check_side(shape, GY_OUTPUT, out_name));
    int64_t bounds[2][2];
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        bound_turn(&shape->sides[side], bounds[side]);
        for (gyre_dim *loop = shape->loops.dims; loop < shape->loops.dims + shape->loops.rank;
             loop++) {
            widen(bounds[side], loop->n,
                  *stride_of(loop, side) * gy_unit_bytes(&shape->sides[side].format));
        }
    }
    job->input_start = bounds[GY_INPUT][0];
    job->input_bytes = bounds[GY_INPUT][1] - bounds[GY_INPUT][0];
    job->output_bytes = bounds[GY_OUTPUT][1] - bounds[GY_OUTPUT][0];
    return GYRE_OK;
}

bool gy_turns_are_apart(const gy_shape *shape) {
    const gy_array_shape *in = &shape->sides[GY_INPUT];
    const gy_array_shape *out = &shape->sides[GY_OUTPUT];
    gy_extent extents[GY_MAX_AXES];
    int count = 0;
    for (int i = 0; i < shape->loops.rank; i++) {
        const gyre_dim *loop = &shape->loops.dims[i];
        const int64_t stride = loop->in_stride * gy_unit_bytes(&in->format);
        if (stride != loop->out_stride * gy_unit_bytes(&out->format)) {
            return false;
        }
        if (loop->n > 1) {
            extents[count++] = (gy_extent){loop->n, llabs(stride)};
        }
    }
    if (gy_unit_bytes(&in->format) == gy_unit_bytes(&out->format) &&
        !memcmp(in->counts, out->counts, sizeof in->counts) &&
        !memcmp(in->strides, out->strides, sizeof in->strides)) {
        return true;
    }
    int64_t read[2];
    int64_t written[2];
    bound_turn(in, read);
    bound_turn(out, written);
    extents[count++] = (gy_extent){(read[1] > written[1] ? read[1] : written[1]) -
                                       (read[0] < written[0] ? read[0] : written[0]),
                                   1};
    return gy_find_overlap(extents, count) == GY_DISJOINT;
}

gyre_status gy_job_keep(gy_job *job, int64_t reals, void **memory) {
    enum { CHUNK_BYTES = 4 << 10 };
    const int64_t bytes = reals * (int64_t)gy_real_bytes(job->precision);
    GY_TRY(gy_check_size("the size in bytes of the factors or weights", bytes, 0, GY_MAX_BYTES));
    *memory = gy_arena_alloc(&job->memory, (size_t)bytes, CHUNK_BYTES);
    return *memory ? GYRE_OK : gy_out_of_memory("a copy of factors or weights", (size_t)bytes);
}

gyre_status gy_take_bands(gy_job *job, gyre_bands bands, int64_t outputs, bool is_complex) {
    GY_TRY(gy_check_size("bands.count", bands.count, 0, GY_MAX_LENGTH));
    if (bands.count == 0) {
        return !bands.weights ? GYRE_OK
                              : gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                                        "bands.count is 0, but bands.weights is not NULL");
    }
    GY_TRY(gy_check_pointer("bands.weights", bands.weights));
    GY_TRY(gy_check_product("bands.count times the bins", (double)bands.count * (double)outputs));
    if (is_complex) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "bands.count is %" PRId64 ", but bands are of real values: set output to "
                       "GYRE_POWER or GYRE_MAGNITUDE",
                       bands.count);
    }
    job->staged.bands = bands;
    return GYRE_OK;
}
