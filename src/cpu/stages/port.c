/* Finds the kernels for the segments of a port. */
#include "cpu/stages/port.h"

#include "cpu/stages/move.h"

bool gy_port_as_view(gy_line_port *p, int64_t number_count) {
    const gy_segment *s = p->port->segments;
    if (!s) {
        p->numbers = p->array;
        return true;
    }
    const gy_parts parts = gy_parts_of(p->array, p->port->is_complex, s->array);
    if (p->port->segment_count > 1 || s->count != number_count || !p->has_complex_numbers ||
        gy_has_factors(&s->factors) || s->conjugates || s->prime || s->numbers[0].step != 1 ||
        s->numbers[1].step != 1 || !s->array[0].step || s->array[0].step != s->array[1].step) {
        return false;
    }
    p->numbers = (gy_view){parts.at, parts.strides[0]};
    return true;
}

int64_t gy_port_reach(const gy_port *port) {
    if (!port->segments) {
        return port->length;
    }
    int64_t reach = 0;
    for (int i = 0; i < 2 * port->segment_count; i++) {
        const gy_segment *s = &port->segments[i / 2];
        const gy_walk walk = s->array[i % 2];
        const int64_t last =
            s->prime ? s->prime - 1 : gy_walk_at(walk, walk.step > 0 ? s->count - !s->mirrors : 0);
        reach = last >= reach ? last + 1 : reach;
    }
    return reach;
}

static void emit_mirroring(gy_builder *b, const gy_segment *s, gy_side side, gy_view src,
                           gy_view dst) {
    static char kind;
    const gy_kernels *k = b->widths[0];
    const int64_t count = s->count / 2;
    const int64_t chunk = gy_chunk_of(count);
    /* The last vector may reach past the middle. */
    const int64_t fine = chunk ? chunk : count + k->lanes;
    const int64_t coarse = chunk ? (count + chunk - 1) / chunk : 0;
    void *table = NULL;
    if (gy_new_table(b->tables, gy_factors_key(&kind, &s->factors, s->count + fine),
                     (fine + coarse) * b->complex_size, &table)) {
        gy_factor_cursor at = gy_first_factor(b->tables, &s->factors, false);
        gy_next_factor(&at);
        for (int64_t i = 0; i < fine; i++) {
            gy_complex t = gy_next_factor(&at);
            t.re += chunk ? 0 : 0.5;
            gy_set_complex(b->tables, table, i, t);
        }
        const gy_factors by_chunk = gy_coarse_factors(&s->factors, chunk);
        at = gy_first_factor(b->tables, &by_chunk, false);
        for (int64_t i = 0; i < coarse; i++) {
            gy_set_complex(b->tables, table, fine + i, gy_next_factor(&at));
        }
    }
    gy_emit_elementwise(b, side == GY_INPUT ? k->line->tangle : k->line->untangle, src, dst, table,
                        (gy_line_args){.count = count,
                                       .length = s->count,
                                       .second_table = (char *)table + fine * b->complex_size});
}

/* Both ways read at random and write in order. */
static void emit_permutation(gy_builder *b, const gy_segment *s, gy_side side, gy_view src,
                             gy_view dst) {
    static char kind;
    void *table = NULL;
    if (gy_new_table(b->tables, (gy_key){.kind = &kind, .numbers = {s->prime, side}},
                     s->count * (int64_t)sizeof(uint32_t), &table)) {
        const uint32_t *powers = gy_generator_powers(b->tables, s->prime);
        uint32_t *sources = table;
        for (int64_t t = 0; t < s->count; t++) {
            sources[side == GY_INPUT ? t : powers[t] - 1] =
                side == GY_INPUT ? powers[t] : (uint32_t)t;
        }
    }
    src.stride = 0;
    dst.at = gy_array_plus(dst.at, side == GY_INPUT ? 0 : dst.stride);
    gy_emit_elementwise(b, b->widths[0]->line->permute, src, dst, table,
                        (gy_line_args){.count = s->count});
}

static void emit_between(gy_builder *b, gy_side side, gy_parts outer, gy_parts inner, int64_t count,
                         const gy_factors *factors) {
    gy_emit_move(b, side == GY_INPUT ? outer : inner, side == GY_INPUT ? inner : outer, count,
                 factors, side);
}

/* Vectors cannot follow even elements that rise while odd ones fall. Dealt into the two halves of
 * scratch, those are a folded line. */
static void emit_dealt(gy_builder *b, const gy_line_port *p, const gy_segment *s,
                       gy_parts numbers) {
    const gy_view dealt = {gy_scratch_line(b, s->count).at, b->real_size};
    const gy_parts pairs = gy_parts_of(p->array, false, (gy_walk[]){{0, 2}, {1, 2}});
    const gy_parts halves = gy_parts_of(dealt, false, (gy_walk[]){{0, 1}, {s->count, 1}});
    gy_parts folded = gy_parts_of(dealt, false, (gy_walk[]){{0, 1}, {2 * s->count - 1, -1}});
    folded.conjugated = s->conjugates;
    for (int i = 0; i < 2; i++) {
        if (i == (int)p->side) {
            emit_between(b, p->side, pairs, halves, s->count, &(gy_factors){.constant = {1, 0}});
        } else {
            emit_between(b, p->side, folded, numbers, s->count, &s->factors);
        }
    }
    b->scratch = dealt.at.re.offset;
}

void gy_emit_port(gy_builder *b, const gy_line_port *p) {
    const gy_view src = p->side == GY_INPUT ? p->array : p->numbers;
    const gy_view dst = p->side == GY_INPUT ? p->numbers : p->array;
    for (int i = 0; i < p->port->segment_count; i++) {
        const gy_segment *s = &p->port->segments[i];
        const gy_parts numbers = gy_parts_of(p->numbers, p->has_complex_numbers, s->numbers);
        gy_parts array = gy_parts_of(p->array, p->port->is_complex, s->array);
        array.conjugated = s->conjugates;
        if (s->mirrors) {
            emit_mirroring(b, s, p->side, src, dst);
        } else if (s->prime) {
            emit_permutation(b, s, p->side, src, dst);
        } else if (s->array[0].first == 0 && s->array[0].step == 2 &&
                   s->array[1].first == 2 * s->count - 1 && s->array[1].step == -2) {
            emit_dealt(b, p, s, numbers);
        } else {
            emit_between(b, p->side, array, numbers, s->count, &s->factors);
        }
    }
}

double gy_port_cycles(const gy_builder *b, const gy_line_port *p) {
    const gy_tuning *t = b->widths[0]->tuning;
    const bool is_dense =
        p->port->is_complex ? gy_is_contiguous(b, p->array) : p->array.stride == b->real_size;
    double cycles = is_dense
                        ? 0
                        : gy_copy_cycles(b, p->array, p->port->length, !p->port->is_complex) +
                              (gy_port_needs_contiguous(p->port) || p->array.stride == b->real_size
                                   ? 0
                                   : t->parted_cycles * (double)p->port->length / 2);
    for (int i = 0; i < p->port->segment_count; i++) {
        const gy_segment *s = &p->port->segments[i];
        const double work = s->mirrors                    ? t->line_tangle
                            : gy_has_factors(&s->factors) ? t->line_product
                                                          : t->line_copy;
        if (s->prime) {
            cycles += t->permuted_cycles * (double)s->count + gy_elementwise_cycles(b, s->count, 0);
        } else {
            cycles += s->count > 1 ? gy_elementwise_cycles(b, s->count, work) : t->op_cycles / 2;
        }
    }
    return cycles;
}
