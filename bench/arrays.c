/* Lays out, fills and compares the arrays of one case. */
#include "arrays.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 4096, MALLOC_OFFSET = 16 };

size_t real_bytes(gyre_precision precision) {
    return precision == GYRE_F32 ? sizeof(float) : sizeof(double);
}

bool fits_in_place(const bench_case *subject) {
    bool halves = subject->kind == GYRE_R2C || subject->kind == GYRE_C2R;
    return has_equal_sides(subject) && (!halves || subject->in.step == 1);
}

/* Sets one stride for each dimension, then the one within a group, then the groups'. */
static side lay_out(const bench_case *subject, case_layout layout, const bench_options *options,
                    bool complex_values, int64_t *strides) {
    int last = subject->rank - 1;
    int64_t n = subject->shape[last];
    bool halved = complex_values && subject->kind != GYRE_C2C;
    side result = {.complex_values = complex_values,
                   .last_length = halved ? n / 2 + 1 : n,
                   .step = layout.step};

    /* In place, a row starts at the same address on both sides. */
    int64_t pitch = result.last_length;
    if (options->in_place && options->split)
        pitch = n;
    else if (options->in_place && !complex_values && subject->kind != GYRE_R2R)
        pitch = 2 * (n / 2 + 1);

    int64_t members = subject->batch / subject->groups;
    int64_t interleaved = layout.columns ? members : 1;
    int64_t spacing = abs(layout.step);
    int64_t stride = interleaved * spacing * pitch;
    strides[last] = interleaved * layout.step;
    result.rows = subject->batch / interleaved;
    for (int d = last - 1; d >= 0; d--) {
        strides[d] = stride;
        stride *= subject->shape[d];
        result.rows *= subject->shape[d];
    }
    strides[subject->rank] = layout.columns ? 1 : stride;
    strides[subject->rank + 1] = layout.columns ? stride : stride * members;
    result.place_reals = interleaved * (complex_values && !options->split ? 2 : 1);
    result.row_used = result.last_length * spacing * result.place_reals;
    result.row_pitch = pitch * spacing * result.place_reals;
    result.bytes = (size_t)(result.rows * result.row_pitch) * real_bytes(subject->precision);
    return result;
}

/* Starts every plane on a page, so that a time does not depend on the state of the heap. */
static void allocate(side *target, const bench_options *options) {
    size_t plane = target->bytes;
    size_t whole_pages = (plane + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    bool two_planes = options->split && target->complex_values;
    target->bytes = two_planes ? whole_pages + plane : plane;
    target->allocation = resize_array(NULL, target->bytes + PAGE_BYTES + MALLOC_OFFSET, 1);
    target->real = target->allocation + -(uintptr_t)target->allocation % PAGE_BYTES +
                   (options->misalign ? MALLOC_OFFSET : 0);
    target->imag = two_planes ? target->real + whole_pages : NULL;
}

arrays lay_out_arrays(const bench_case *subject, const bench_options *options) {
    int64_t in_strides[GYRE_MAX_RANK + 2];
    int64_t out_strides[GYRE_MAX_RANK + 2];
    bool complex_in = subject->kind == GYRE_C2C || subject->kind == GYRE_C2R;
    bool complex_out = subject->kind == GYRE_C2C || subject->kind == GYRE_R2C;
    arrays data = {
        .problem = {.struct_size = sizeof data.problem,
                    .kind = subject->kind,
                    .precision = subject->precision,
                    .direction = subject->kind == GYRE_C2R ? GYRE_INVERSE : GYRE_FORWARD,
                    .rank = subject->rank,
                    .loop_rank = subject->groups > 1 ? 2 : subject->batch > 1},
        .in = lay_out(subject, subject->in, options, complex_in, in_strides),
        .out = lay_out(subject, subject->out, options, complex_out, out_strides),
        .split = options->split && subject->kind != GYRE_R2R,
        .in_place = options->in_place,
    };
    int rank = subject->rank;
    for (int d = 0; d < rank; d++) {
        data.problem.dims[d] = (gyre_dim){subject->shape[d], in_strides[d], out_strides[d]};
        data.problem.r2r_kinds[d] = subject->r2r_kind;
    }
    gyre_dim *loop = data.problem.loops;
    if (subject->groups > 1)
        *loop++ = (gyre_dim){subject->groups, in_strides[rank + 1], out_strides[rank + 1]};
    *loop = (gyre_dim){subject->batch / subject->groups, in_strides[rank], out_strides[rank]};
    return data;
}

arrays create_arrays(const bench_case *subject, const bench_options *options) {
    arrays data = lay_out_arrays(subject, options);
    side *larger = data.in.complex_values ? &data.in : &data.out;
    side *other = data.in.complex_values ? &data.out : &data.in;
    allocate(larger, options);
    if (options->in_place) {
        other->real = larger->real;
        other->imag = other->complex_values ? larger->imag : NULL;
        other->bytes = larger->bytes;
    } else {
        allocate(other, options);
    }
    return data;
}

void destroy_arrays(arrays *data) {
    free(data->in.allocation);
    free(data->out.allocation);
}

/* Where an index along the last dimension lies in its row, in real numbers. */
static int64_t place_of(const side *of, int64_t index) {
    return (of->step > 0 ? index : index + 1 - of->last_length) * of->step * of->place_reals;
}

static void *origin_in(char *plane, const side *of, gyre_precision precision) {
    return plane ? plane + (size_t)place_of(of, 0) * real_bytes(precision) : NULL;
}

origins origins_of(const arrays *data) {
    gyre_precision precision = data->problem.precision;
    return (origins){.in = origin_in(data->in.real, &data->in, precision),
                     .in_imag = origin_in(data->in.imag, &data->in, precision),
                     .out = origin_in(data->out.real, &data->out, precision),
                     .out_imag = origin_in(data->out.imag, &data->out, precision)};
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
    for (int64_t row = 0; row < in->rows; row++) {
        for (int64_t i = 0; i < in->place_reals; i++) {
            int64_t index = row * in->row_pitch + place_of(in, bin) + i;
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
    int spacing = abs(out->step);
    double difference = 0;
    double energy = 0;
    for (int p = 0; p < 2 && planes[p]; p++) {
        const char *earlier_plane = earlier + (planes[p] - out->real);
        for (int64_t row = 0; row < out->rows; row++) {
            int64_t start = row * out->row_pitch;
            for (int64_t i = start; i < start + out->row_used; i++) {
                if (spacing > 1 && (i - start) / out->place_reals % spacing != 0)
                    continue;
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
