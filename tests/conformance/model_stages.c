/* The model of a problem with stages. Sums need no rule: terms are added where their addresses
 * meet. */
#include "check.h"
#include "model.h"

/* One side's axes, numbered as a case's are. */
typedef struct staged_side {
    grid loops, elements;            /* with the array's strides, in elements */
    int64_t *numbers[GYRE_MAX_RANK]; /* each element's offset in a packed transform */
    const gyre_factors *factors;
    image *factor_image;
} staged_side;

static void add_axis(grid *g, int64_t n, int64_t stride) {
    g->n[g->rank] = n;
    g->stride[g->rank++] = stride;
    g->count *= n;
}

static void add_image(model *m, int which, gyre_storage storage, bool is_complex, const grid *loops,
                      const grid *elements) {
    int64_t counts[2 * GYRE_MAX_RANK], strides[2 * GYRE_MAX_RANK];
    for (int a = 0; a < loops->rank + elements->rank; a++) {
        counts[a] = a < loops->rank ? loops->n[a] : elements->n[a - loops->rank];
        strides[a] = a < loops->rank ? loops->stride[a] : elements->stride[a - loops->rank];
    }
    model_add(m, which, storage, is_complex, loops->rank + elements->rank, counts, strides);
}

static bool is_separable(const staged_side *s) {
    return s->factors->separable && s->elements.rank > 0;
}

static void add_factors(model *m, side which, staged_side *s) {
    grid loops = s->loops, elements = s->elements;
    memcpy(loops.stride, s->factors->loop_strides, sizeof loops.stride);
    memcpy(elements.stride, s->factors->strides, sizeof elements.stride);
    if (is_separable(s)) {
        elements = (grid){.rank = 1, .stride = {1}};
        for (int d = 0; d < s->elements.rank; d++)
            elements.n[0] += s->elements.n[d];
    }
    add_image(m, IN_FACTORS + (int)which, GYRE_STORAGE_NATIVE,
              s->factors->type == GYRE_COMPLEX_FACTORS, &loops, &elements);
    s->factor_image = &m->images[IN_FACTORS + which];
}

static staged_side open_side(model *m, side which) {
    const test_case *c = m->c;
    const gyre_problem *p = &c->problem;
    bool in = which == INPUT;
    staged_side s = {
        .loops.count = 1, .elements.count = 1, .factors = in ? &p->in_factors : &p->out_factors};
    for (int i = 0; i < p->loop_rank; i++)
        add_axis(&s.loops, p->loops[i].n, in ? p->loops[i].in_stride : p->loops[i].out_stride);
    int64_t step = case_length(c);
    for (int d = 0; d < p->rank; d++) {
        int64_t extent = case_needed(c, which, d), count = case_used(c, which, d);
        add_axis(&s.elements, count, in ? p->dims[d].in_stride : p->dims[d].out_stride);
        step /= p->dims[d].n;
        s.numbers[d] = allocate_zeros(count, sizeof(int64_t));
        for (int64_t j = 0; j < count; j++)
            s.numbers[d][j] =
                step * number_of(j, count, extent, in ? p->in_starts[d] : p->out_starts[d],
                                 case_halves(c, which, d));
    }
    grid stored = s.elements;
    if (!in && p->bands.count) {
        model_add_bands(m, p->bands.count, stored.n[p->rank - 1]);
        stored.n[p->rank - 1] = p->bands.count;
    }
    add_image(m, which, in ? p->in_storage : p->out_storage,
              case_is_complex(c, which) && (in || !p->output), &s.loops, &stored);
    if (s.factors->type)
        add_factors(m, which, &s);
    return s;
}

static int64_t number_at(const staged_side *s, const cursor *element) {
    int64_t number = 0;
    for (int d = 0; d < s->elements.rank; d++)
        number += s->numbers[d][element->index[d]];
    return number;
}

static wide factor_at(const staged_side *s, const cursor *row, const cursor *element) {
    int64_t offset = 0;
    for (int i = 0; i < s->loops.rank; i++)
        offset += row->index[i] * s->factors->loop_strides[i];
    if (!is_separable(s)) {
        for (int d = 0; d < s->elements.rank; d++)
            offset += element->index[d] * s->factors->strides[d];
        return image_read(s->factor_image, offset, 0);
    }
    wide product = {1, 0};
    for (int d = 0; d < s->elements.rank; offset += s->elements.n[d++])
        product =
            wide_multiply(product, image_read(s->factor_image, offset + element->index[d], 0));
    return product;
}

static void load(model *m, const staged_side *s, wide *data) {
    cursor row = {0};
    for (int64_t r = 0; r < s->loops.count; r++, advance(&row, &s->loops)) {
        wide *numbers = data + r * case_length(m->c);
        cursor at = {.offset = row.offset};
        for (int64_t j = 0; j < s->elements.count; j++, advance(&at, &s->elements)) {
            wide x = model_input(m, at.offset, r, m->c->problem.in_bias);
            numbers[number_at(s, &at)] =
                s->factor_image ? wide_multiply(x, factor_at(s, &row, &at)) : x;
        }
    }
}

static void store(model *m, const staged_side *s, const wide *data) {
    const grid *g = &s->elements;
    int64_t length = case_length(m->c), count = g->rank ? g->n[g->rank - 1] : 1;
    long double scale = scale_of(m->c);
    sized *line = allocate_zeros(count, sizeof *line);
    cursor row = {0};
    for (int64_t r = 0; r < s->loops.count; r++, advance(&row, &s->loops)) {
        const wide *numbers = data + r * length;
        long double energy = scale * scale * mean_norm(numbers, length);
        cursor at = {.offset = row.offset};
        for (int64_t done = 0; done < g->count; done += count) {
            int64_t offset = at.offset;
            for (sized *x = line; x < line + count; x++, advance(&at, g)) {
                *x = (sized){wide_scale(numbers[number_at(s, &at)], scale), energy};
                if (s->factor_image) {
                    wide factor = factor_at(s, &row, &at);
                    *x = (sized){wide_multiply(x->value, factor), energy * wide_norm(factor)};
                }
            }
            model_store_line(m, line, count, m->c->problem.output, offset,
                             g->rank ? g->stride[g->rank - 1] : 0, r);
        }
    }
    free(line);
}

/* Turns that read the same input make the same errors, which a sum does not average out. */
static void count_repeats(model *m) {
    const gyre_problem *p = &m->c->problem;
    for (int i = 0; i < p->loop_rank; i++) {
        const gyre_dim *loop = &p->loops[i];
        if (loop->in_stride == 0 && loop->out_stride == 0)
            m->energy *= (long double)loop->n;
        else if (loop->in_stride == 0)
            m->repeats *= max64(loop->n, 1);
    }
}

void model_stages(model *m) {
    const test_case *c = m->c;
    staged_side sides[2] = {open_side(m, INPUT), open_side(m, OUTPUT)};
    wide *data = allocate_zeros(case_batch(c) * case_length(c), sizeof *data);
    load(m, &sides[INPUT], data);
    model_transform(c, data, case_batch(c));
    store(m, &sides[OUTPUT], data);
    free(data);
    for (int d = 0; d < c->problem.rank; d++) {
        free(sides[INPUT].numbers[d]);
        free(sides[OUTPUT].numbers[d]);
    }
    count_repeats(m);
    bool is_reduced = c->problem.output || c->problem.bands.count;
    model_bound_transform(m, is_reduced ? "stages with power or bands" : "stages", is_reduced);
}
