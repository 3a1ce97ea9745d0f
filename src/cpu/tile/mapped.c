/* Applies ports within a tile. Every reordering goes into the tile's positions and costs nothing,
 * which leaves the factors, a few signs and the zeros. */
#include "cpu/tile/mapped.h"

#include <string.h>

#include "cpu/tile/passes.h"

enum { NOWHERE = -1 };

typedef struct mapping {
    gy_builder *b;
    gy_tile *tile;
    const gy_port *port;
    bool is_store, has_complex_numbers;
    int32_t *array;         /* the positions that the port sets */
    const int32_t *numbers; /* and those that the inner tile has */
    const bool *negated;
    /* Gathered over all segments, each for one op. */
    int32_t *zeros, *scaled;
    double *scales;
    int64_t zero_count, scale_count;
} mapping;

static int64_t real_index(bool is_complex, int64_t element, int part) {
    return is_complex ? 2 * element + part : element;
}

/* Places one part of number t, and returns its position and the sign that it has there. */
static int32_t place_part(mapping *m, const gy_segment *s, const uint32_t *powers, int64_t t,
                          int part, double *sign) {
    const bool in_array = s->array[part].step;
    const bool in_numbers = s->numbers[part].step;
    *sign = 0;
    if (!(m->is_store ? in_array || in_numbers : in_numbers)) {
        return NOWHERE;
    }
    /* An output part that the transform does not give takes the place that it would have. */
    const gy_walk walk = s->numbers[in_numbers ? part : !part];
    const int64_t index = real_index(m->has_complex_numbers, gy_walk_at(walk, t), part);
    const int32_t position = m->numbers[index];
    if (in_array) {
        const int64_t element = gy_walk_at(s->array[part], t);
        m->array[real_index(m->port->is_complex, powers ? powers[element] : element, part)] =
            position;
    }
    if (m->is_store ? in_numbers : in_array) {
        *sign = m->negated && m->negated[index] ? -1 : 1;
    } else {
        m->zeros[m->zero_count++] = position;
    }
    return position;
}

/* Returns the op's tables, as an op that is yet to be added, if the segment mixes its two parts. */
static gy_op place_segment(mapping *m, const gy_segment *s) {
    gy_tables *tables = m->b->tables;
    const bool mixes = s->factors.order > 2 || s->factors.constant.im != 0;
    const uint32_t *powers = s->prime ? gy_generator_powers(tables, s->prime) : NULL;
    int32_t *pairs = mixes ? gy_keep(tables, (size_t)s->count * 2 * sizeof *pairs) : NULL;
    void *matrices = mixes ? gy_keep(tables, (size_t)(2 * s->count * tables->complex_size)) : NULL;
    const double flip = s->conjugates ? -1 : 1;
    const double after = m->is_store ? flip : 1;
    gy_factor_cursor factors = gy_first_factor(tables, &s->factors, m->is_store);
    for (int64_t t = 0; t < s->count; t++) {
        const gy_complex w = gy_next_factor(&factors);
        double signs[2];
        const int32_t at[2] = {place_part(m, s, powers, t, 0, &signs[0]),
                               place_part(m, s, powers, t, 1, &signs[1])};
        signs[1] *= flip / after;
        if (mixes) {
            memcpy(pairs + 2 * t, at, sizeof at);
            gy_set_complex(tables, matrices, 2 * t,
                           (gy_complex){w.re * signs[0], -w.im * signs[1]});
            gy_set_complex(tables, matrices, 2 * t + 1,
                           gy_scaled((gy_complex){w.im * signs[0], w.re * signs[1]}, after));
        }
        for (int part = 0; part < 2 && !mixes; part++) {
            const double scale = w.re * signs[part] * (part ? after : 1);
            if (scale != 1 && signs[part] != 0) {
                m->scaled[m->scale_count] = at[part];
                m->scales[m->scale_count++] = scale;
            }
        }
    }
    return (gy_op){.table = pairs, .tile = {.count = mixes ? s->count : 0, .factors = matrices}};
}

static void emit_segments(mapping *m) {
    gy_builder *b = m->b;
    const gy_tile_kernels *kernels = m->tile->recipe->kernels->tile;
    gy_op mixes[GY_MAX_SEGMENTS];
    for (int i = 0; i < m->port->segment_count; i++) {
        mixes[i] = place_segment(m, &m->port->segments[i]);
    }
    gy_emit_tile_zeros(b, m->tile, GY_TILE, m->zeros, m->zero_count, 1);
    for (int i = 0; i < m->port->segment_count; i++) {
        if (mixes[i].tile.count) {
            gy_emit_tile_op(b, kernels->mix, GY_TILE, mixes[i].tile.count, mixes[i].table,
                            mixes[i].tile.factors);
        }
    }
    if (m->scale_count) {
        void *scales = gy_keep(b->tables, (size_t)(m->scale_count * b->real_size));
        for (int64_t i = 0; i < m->scale_count; i++) {
            gy_set_real(b->tables, scales, i, m->scales[i]);
        }
        gy_emit_tile_op(b, kernels->rescale, GY_TILE, m->scale_count,
                        gy_keep_positions(b, m->scaled, m->scale_count, 1), scales);
    }
}

static int32_t new_element(gy_tile *tile) {
    const int32_t position = (int32_t)tile->size;
    tile->size += gy_element_bytes(tile->recipe->kernels);
    return position;
}

/* The bins lie where the numbers do, and the last in one more element. */
static void emit_mirroring(const mapping *m, const gy_segment *s) {
    gy_builder *b = m->b;
    const gy_tile_kernels *kernels = m->tile->recipe->kernels->tile;
    const int64_t count = s->count / 2;
    memcpy(m->array, m->numbers, (size_t)s->count * 2 * sizeof *m->array);
    gy_set_element(m->tile, m->array, s->count, new_element(m->tile));
    int32_t *pairs = gy_keep(b->tables, (size_t)(count + 1) * 2 * sizeof *pairs);
    char *factors = gy_keep(b->tables, (size_t)((count + 1) * b->complex_size));
    gy_factor_cursor at = gy_first_factor(b->tables, &s->factors, m->is_store);
    for (int64_t i = 0; i <= count; i++) {
        const gy_complex t = gy_next_factor(&at);
        gy_set_complex(b->tables, factors, i, (gy_complex){t.re + 0.5, t.im});
        pairs[2 * i] = m->array[2 * i];
        pairs[2 * i + 1] = m->array[2 * (s->count - i)];
    }
    gy_emit_tile_op(b, m->is_store ? kernels->untangle : kernels->tangle, GY_TILE, count, pairs,
                    factors + b->complex_size);
}

/* Returns the positions of the array's reals. */
static int32_t *apply_port(gy_builder *b, gy_tile *tile, const gy_step *step, gy_side side,
                           const gy_tile *inner) {
    const bool is_store = side == GY_OUTPUT;
    const gy_port *port = is_store ? &step->store : &step->load;
    if (!port->segments) {
        return is_store ? inner->out : inner->in;
    }
    const gy_transform whole = gy_transform_of(step->whole.kind, step->whole.n, tile->sign);
    const int64_t reals = (is_store ? whole.outputs : whole.inputs) * (port->is_complex ? 2 : 1);
    const int64_t most = 2 * (step->whole.n + 2);
    mapping m = {.b = b,
                 .tile = tile,
                 .port = port,
                 .is_store = is_store,
                 .has_complex_numbers = gy_side_is_complex(step->transform.kind, side),
                 .array =
                     memset(gy_new_positions(b, reals), NOWHERE, (size_t)reals * sizeof(int32_t)),
                 .numbers = is_store ? inner->out : inner->in,
                 .negated = is_store ? inner->negated : NULL};
    if (port->segments->mirrors) {
        emit_mirroring(&m, port->segments);
        return m.array;
    }
    m.zeros = gy_new_positions(b, most);
    m.scaled = gy_new_positions(b, most);
    m.scales = gy_temporary(b->tables, (size_t)most * sizeof *m.scales);
    emit_segments(&m);
    /* Inputs that the port ignores go out of the way. */
    for (int64_t i = 0, spare = NOWHERE; i < reals && !is_store; i++) {
        if (m.array[i] == NOWHERE) {
            spare = spare == NOWHERE ? new_element(tile) : spare;
            m.array[i] = (int32_t)spare;
        }
    }
    return m.array;
}

void gy_build_mapped(gy_builder *b, gy_tile *tile) {
    const gy_recipe *recipe = tile->recipe;
    gy_transform whole = gy_transform_of(recipe->kind, recipe->n, tile->sign);
    whole.outputs = recipe->outputs;
    const gy_step step =
        recipe->step ? *recipe->step : recipe->rewrite->apply(b->tables, whole, recipe->inner->n);
    const gy_tile inner = step.convolution.fill
                              ? gy_convolution_tile(b, recipe->inner, &step)
                              : *gy_tile_of(b, recipe->inner, step.transform.sign);
    tile->size = inner.size;
    /* A line brings the scale of its own step. */
    tile->gain = inner.gain * (recipe->step ? 1 : gy_step_scale(&step));
    tile->in = apply_port(b, tile, &step, GY_INPUT, &inner);
    if (step.transform.kind == GYRE_C2C) {
        gy_emit_tile_zeros(b, tile, GY_TILE, inner.in + 2 * step.transform.inputs,
                           2 * (step.transform.n - step.transform.inputs), 1);
    }
    gy_emit_tiles(b, &inner, GY_TILE, 1, 0, 0);
    tile->out = apply_port(b, tile, &step, GY_OUTPUT, &inner);
}
