/* Lays out, fills and compares the arrays of one case. */
#include "arrays.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 4096, MALLOC_OFFSET = 16 };

static size_t real_bytes(gyre_precision precision) {
    return precision == GYRE_F32 ? sizeof(float) : sizeof(double);
}

/* Sets one stride for each dimension, then the batch's. */
static side lay_out(const bench_case *subject, const bench_options *options, bool complex_values,
                    int64_t *strides) {
    int last = subject->rank - 1;
    int64_t n = subject->shape[last];
    bool halved = complex_values && subject->kind != GYRE_C2C;
    side result = {.complex_values = complex_values, .last_length = halved ? n / 2 + 1 : n};

    /* In place, a row starts at the same address on both sides. */
    int64_t pitch = result.last_length;
    if (options->in_place && options->split)
        pitch = n;
    else if (options->in_place && !complex_values && subject->kind != GYRE_R2R)
        pitch = 2 * (n / 2 + 1);

    int64_t interleaved = subject->columns ? subject->batch : 1;
    int64_t stride = interleaved;
    result.rows = subject->batch / interleaved;
    for (int d = last; d >= 0; d--) {
        strides[d] = stride;
        stride *= d == last ? pitch : subject->shape[d];
        result.rows *= d == last ? 1 : subject->shape[d];
    }
    strides[subject->rank] = subject->columns ? 1 : stride;
    int64_t reals = interleaved * (complex_values && !options->split ? 2 : 1);
    result.row_used = result.last_length * reals;
    result.row_pitch = pitch * reals;
    return result;
}

/* Starts every plane on a page, so that a time does not depend on the state of the heap. */
static void allocate(side *target, gyre_precision precision, const bench_options *options) {
    size_t plane = (size_t)(target->rows * target->row_pitch) * real_bytes(precision);
    size_t whole_pages = (plane + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    bool two_planes = options->split && target->complex_values;
    target->bytes = two_planes ? whole_pages + plane : plane;
    target->allocation = resize_array(NULL, target->bytes + PAGE_BYTES + MALLOC_OFFSET, 1);
    target->real = target->allocation + -(uintptr_t)target->allocation % PAGE_BYTES +
                   (options->misalign ? MALLOC_OFFSET : 0);
    target->imag = two_planes ? target->real + whole_pages : NULL;
}

arrays create_arrays(const bench_case *subject, const bench_options *options) {
    int64_t in_strides[GYRE_MAX_RANK + 1];
    int64_t out_strides[GYRE_MAX_RANK + 1];
    bool is_c2c = subject->kind == GYRE_C2C;
    arrays data = {
        .problem = {.struct_size = sizeof data.problem,
                    .kind = subject->kind,
                    .precision = subject->precision,
                    .direction = subject->kind == GYRE_C2R ? GYRE_INVERSE : GYRE_FORWARD,
                    .rank = subject->rank,
                    .loop_rank = subject->batch > 1},
        .in = lay_out(subject, options, is_c2c || subject->kind == GYRE_C2R, in_strides),
        .out = lay_out(subject, options, is_c2c || subject->kind == GYRE_R2C, out_strides),
        .split = options->split && subject->kind != GYRE_R2R,
        .in_place = options->in_place,
    };
    for (int d = 0; d < subject->rank; d++) {
        data.problem.dims[d] = (gyre_dim){subject->shape[d], in_strides[d], out_strides[d]};
        data.problem.r2r_kinds[d] = subject->r2r_kind;
    }
    data.problem.loops[0] =
        (gyre_dim){subject->batch, in_strides[subject->rank], out_strides[subject->rank]};

    side *larger = data.in.complex_values ? &data.in : &data.out;
    side *other = data.in.complex_values ? &data.out : &data.in;
    allocate(larger, subject->precision, options);
    if (options->in_place) {
        other->real = larger->real;
        other->imag = other->complex_values ? larger->imag : NULL;
        other->bytes = larger->bytes;
    } else {
        allocate(other, subject->precision, options);
    }
    return data;
}

void destroy_arrays(arrays *data) {
    free(data->in.allocation);
    free(data->out.allocation);
}

origins origins_of(const arrays *data) {
    return (origins){data->in.real, data->in.imag, data->out.real, data->out.imag};
}

static void store(gyre_precision precision, void *plane, int64_t index, double value) {
    if (precision == GYRE_F32)
        ((float *)plane)[index] = (float)value;
    else
        ((double *)plane)[index] = value;
}

static double load(gyre_precision precision, const void *plane, int64_t index) {
    return precision == GYRE_F32 ? ((const float *)plane)[index] : ((const double *)plane)[index];
}

/* Bins 0 and n/2 of the last dimension must be Hermitian along the others, as a real constant is.
 */
static void make_bin_constant(const arrays *data, int64_t bin) {
    const side *in = &data->in;
    gyre_precision precision = data->problem.precision;
    int64_t bin_reals = in->row_used / in->last_length;
    for (int64_t row = 0; row < in->rows; row++) {
        for (int64_t i = 0; i < bin_reals; i++) {
            int64_t index = row * in->row_pitch + bin * bin_reals + i;
            store(precision, in->real, index, in->imag || i % 2 == 0 ? 0.25 : 0);
            if (in->imag)
                store(precision, in->imag, index, 0);
        }
    }
}

void fill_input(const arrays *data) {
    gyre_precision precision = data->problem.precision;
    uint64_t state = 1;
    int64_t count = (int64_t)(data->in.bytes / real_bytes(precision));
    for (int64_t i = 0; i < count; i++)
        store(precision, data->in.real, i, random_fraction(&state) - 0.5);
    if (data->problem.kind != GYRE_C2R)
        return;
    int64_t n = data->problem.dims[data->problem.rank - 1].n;
    make_bin_constant(data, 0);
    if (n % 2 == 0)
        make_bin_constant(data, n / 2);
}

void dirty_output(const arrays *data) {
    memset(data->out.real, 0xFF, data->out.bytes);
}

bool changes_input(const arrays *data) {
    return data->in_place || data->problem.kind == GYRE_C2R ||
           data->problem.r2r_kinds[0] == GYRE_FROM_HALFCOMPLEX;
}

void prepare_for_repeats(const arrays *data) {
    if (changes_input(data))
        memset(data->in.real, 0, data->in.bytes);
}

double output_distance(const arrays *data, const char *earlier) {
    const side *out = &data->out;
    gyre_precision precision = data->problem.precision;
    const char *planes[] = {out->real, out->imag};
    double difference = 0;
    double energy = 0;
    for (int p = 0; p < 2 && planes[p]; p++) {
        const char *earlier_plane = earlier + (planes[p] - out->real);
        for (int64_t row = 0; row < out->rows; row++) {
            for (int64_t i = row * out->row_pitch, end = i + out->row_used; i < end; i++) {
                double value = load(precision, planes[p], i);
                double error = value - load(precision, earlier_plane, i);
                difference += error * error;
                energy += value * value;
            }
        }
    }
    return sqrt(difference / energy);
}

double allowed_distance(const arrays *data) {
    return data->problem.precision == GYRE_F32 ? 5e-6 : 1e-14;
}
