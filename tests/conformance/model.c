/* The images of a model, and the steps that stages and jobs share. */
#include "model.h"

#include <math.h>

#include "check.h"
#include "reference_r2r.h"

image *model_add(model *m, int which, gyre_storage storage, bool is_complex, int rank,
                 const int64_t *counts, const int64_t *strides) {
    image *array = &m->images[which];
    *array = (image){.format = {m->c->problem.precision, storage},
                     .is_complex = is_complex,
                     .seed = mix(m->seed, (uint64_t)which),
                     .source = which == INPUT ? m->c->job.input : NULL};
    for (int a = 0; a < rank; a++)
        *(strides[a] < 0 ? &array->low : &array->high) += max64(counts[a] - 1, 0) * strides[a];
    array->values = allocate_zeros(array->high - array->low + 1, sizeof *array->values);
    array->users = allocate_zeros(array->high - array->low + 1, sizeof *array->users);
    return array;
}

image *model_add_side(model *m, side which, gyre_storage storage, bool is_complex, int rank,
                      const int64_t *counts, int64_t *strides) {
    bool is_packed = true;
    for (int a = 0; a < rank; a++)
        is_packed &= strides[a] == 0;
    for (int a = rank - 1; a >= 0 && is_packed; a--)
        strides[a] = a == rank - 1 ? 1 : strides[a + 1] * counts[a + 1];
    if (which == INPUT && strides[0] == 0)
        m->repeats = counts[0];
    return model_add(m, which, storage, is_complex, rank, counts, strides);
}

void model_free(model *m) {
    for (int i = 0; i < IMAGES; i++) {
        free(m->images[i].values);
        free(m->images[i].users);
    }
    free(m->error_weights);
}

static double number_at(const image *array, int64_t index) {
    return array->source ? array->source(index)
                         : random_number(mix(array->seed, (uint64_t)index), array->format);
}

static int64_t use(image *array, int64_t offset, int64_t row) {
    CHECK(offset >= array->low && offset <= array->high);
    array->users[offset - array->low] |= row ? OTHER_ROWS : FIRST_ROW;
    return offset - array->low;
}

wide image_read(image *array, int64_t offset, int64_t row) {
    bool is_new = !array->users[offset - array->low];
    int64_t at = use(array, offset, row);
    if (is_new && array->is_complex)
        array->values[at] = (wide){number_at(array, 2 * at), number_at(array, 2 * at + 1)};
    else if (is_new)
        array->values[at].re = number_at(array, at);
    return array->values[at];
}

void image_add(image *array, int64_t offset, int64_t row, wide term) {
    bool is_new = !array->users[offset - array->low];
    wide *sum = &array->values[use(array, offset, row)];
    *sum = is_new ? term : wide_add(*sum, term);
    if (!array->is_complex)
        sum->im = 0;
}

wide model_input(model *m, int64_t offset, int64_t row, double bias) {
    image *in = &m->images[INPUT];
    wide x = image_read(in, offset, row);
    return bias == 0 ? x : wide_add(x, (wide){bias, in->is_complex ? bias : 0});
}

int64_t number_of(int64_t element, int64_t count, int64_t extent, int64_t start, bool is_halved) {
    if (start != GYRE_FFT_ORDER)
        return (element + start % extent + extent) % extent;
    return is_halved || element < (count + 1) / 2 ? element : extent - (count - element);
}

static void conjugate_all(wide *data, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        data[i].im = -data[i].im;
}

static void complete_by_symmetry(wide *data, int64_t lines, int64_t n) {
    for (wide *x = data; x < data + lines * n; x += n)
        for (int64_t k = 0; 2 * k <= n; k++) {
            if (k == 0 || 2 * k == n)
                x[k].im = 0;
            else
                x[n - k] = wide_conjugate(x[k]);
        }
}

void model_transform(const test_case *c, wide *data, int64_t rows) {
    const gyre_problem *p = &c->problem;
    int64_t total = rows * case_length(c), outer = rows;
    bool conjugates = p->direction == GYRE_INVERSE && p->kind != GYRE_R2R;
    conjugate_all(data, conjugates ? total : 0);
    for (int d = 0; d < p->rank && total > 0; outer *= p->dims[d++].n) {
        int64_t n = p->dims[d].n, inner = total / outer / n;
        if (p->kind == GYRE_C2R && d == p->rank - 1)
            complete_by_symmetry(data, outer, n);
        if (p->kind == GYRE_R2R)
            reference_r2r(data, outer, n, inner, r2r_directed(p->r2r_kinds[d], p->direction),
                          c->options.orthogonal);
        else
            reference_transform(data, outer, n, inner);
    }
    conjugate_all(data, conjugates ? total : 0);
    for (int64_t i = 0; i < total && !case_is_complex(c, OUTPUT); i++)
        data[i].im = 0;
}

long double mean_norm(const wide *values, int64_t count) {
    long double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += wide_norm(values[i]);
    return sum / (long double)count;
}

/* A band is a run of weights that are not negative. Some runs are empty, and some have holes. */
void model_add_bands(model *m, int64_t count, int64_t outputs) {
    if (count == 0)
        return;
    image *weights = model_add(m, WEIGHTS, GYRE_STORAGE_NATIVE, false, 1,
                               &(int64_t){count * outputs}, &(int64_t){1});
    memset(weights->users, FIRST_ROW, (size_t)(count * outputs));
    rng r = {.seed = weights->seed};
    for (int64_t band = 0; band < count; band++) {
        int64_t first = one_in(&r, 8) ? 0 : draw(&r, 0, (int)outputs - 1);
        int64_t width = one_in(&r, 8) ? outputs : draw(&r, 0, 2 + (int)(3 * outputs / count));
        for (int64_t k = first; k < min64(first + width, outputs); k++)
            if (!one_in(&r, 16))
                weights->values[band * outputs + k].re =
                    fabs(random_number(draw_bits(&r), weights->format));
    }
}

static sized sum_band(const wide *weights, const sized *line, int64_t count) {
    sized sum = {{0, 0}, 0};
    for (int64_t k = 0; k < count; k++)
        if (weights[k].re != 0) {
            sum.value.re += weights[k].re * line[k].value.re;
            sum.energy += weights[k].re * weights[k].re * line[k].energy;
        }
    return sum;
}

void model_store_line(model *m, sized *line, int64_t count, gyre_output output, int64_t offset,
                      int64_t stride, int64_t row) {
    for (sized *x = line; x < line + count && output != GYRE_VALUES; x++)
        *x = output == GYRE_POWER ? (sized){{wide_norm(x->value), 0}, x->energy * x->energy}
                                  : (sized){{sqrtl(wide_norm(x->value)), 0}, x->energy};
    const image *bands = &m->images[WEIGHTS];
    for (int64_t i = 0; i < (bands->values ? (bands->high + 1) / count : count); i++) {
        sized term = bands->values ? sum_band(bands->values + i * count, line, count) : line[i];
        image_add(&m->images[OUTPUT], offset + i * stride, row, term.value);
        m->energy += term.energy;
    }
}

void model_bound_transform(model *m, const char *name, bool is_reduced) {
    m->bound_name = name;
    m->bound = (1 + is_reduced) * (bound_factor(m->c) * bound_unit(m->c) + 2);
}
