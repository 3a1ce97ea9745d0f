/* Rader's and Bluestein's algorithms for one transform at a time, around two inner transforms. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cpu/line/line.h"
#include "cpu/spectrum.h"

static gy_line inner_line(const gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const bool matrices = line->algorithm == GYRE_ALGORITHM_MATRIX;
    return (gy_line){.kind = GYRE_C2C,
                     .n = choice->size,
                     .in_length = choice->size,
                     .sign = -1,
                     .scale = 1,
                     .algorithm = matrices ? GYRE_ALGORITHM_MATRIX : GYRE_ALGORITHM_BUTTERFLIES,
                     .src = gy_any_contiguous(b),
                     .dst = gy_any_contiguous(b),
                     .aliased = true};
}

double gy_convolution_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_line inner = inner_line(b, choice, line);
    double cycles = 2 * gy_estimate(b, &inner).cycles + gy_elementwise_cycles(b, inner.n, 6);
    if (choice->scheme == GY_LONG_RADER) {
        cycles += 2 * (1.2 * (double)line->n + gy_elementwise_cycles(b, line->n, 0));
    } else {
        cycles += 2 * gy_elementwise_cycles(b, line->n, 6);
    }
    cycles += gy_elementwise_cycles(b, inner.n - line->n + 1, 2);
    cycles += gy_is_contiguous(b, line->src) ? 0 : gy_copy_cycles(b, line->src, line->n);
    return cycles + (gy_is_contiguous(b, line->dst) ? 0 : gy_copy_cycles(b, line->dst, line->n));
}

static void emit_product(gy_builder *b, gy_view src, gy_view dst, const void *factors,
                         int64_t count) {
    gy_emit_elementwise(b, b->widths[0]->line->multiply, src, dst, factors,
                        (gy_line_args){.count = count});
}

typedef struct tables {
    void *spectrum;
    void *chirp;       /* Bluestein */
    void *dc;          /* Rader: the spectrum's first entry, which is 1 in its place */
    uint32_t *powers;  /* Rader: where each term of the convolution comes from */
    uint32_t *indices; /* and each output */
} tables;

/* Convolves `data` in place. Rader's x[0] follows it, and becomes X[0]. */
static void emit_convolution(gy_builder *b, const gy_choice *choice, const gy_line *line,
                             const tables *t, gy_view data) {
    gy_line inner = inner_line(b, choice, line);
    const gy_choice inner_choice = gy_choose(b, &inner, NULL, 0);
    const ptrdiff_t scratch = b->scratch;
    inner.aliased = inner_choice.scheme != GY_TWO_SWEEPS;
    const gy_view bins = inner.aliased ? data : gy_scratch_line(b, inner.n);
    inner.src = data;
    inner.dst = bins;
    b->note_depth++;
    gy_emit_choice(b, &inner_choice, inner, NULL, 0);
    if (t->dc) {
        gy_op *op = gy_emit(b, b->widths[0]->line->rader_dc, bins.at.re,
                            gy_ref_plus(data.at.re, inner.n * b->complex_size), 0);
        op->table = t->dc;
        op->line.scale = line->scale;
    }
    emit_product(b, bins, bins, t->spectrum, inner.n);
    inner.src = bins;
    inner.dst = data;
    gy_emit_choice(b, &inner_choice, inner, NULL, 0);
    b->note_depth--;
    b->scratch = scratch;
}

static tables *new_tables(gy_builder *b, int64_t length) {
    tables *t = gy_temporary(b, sizeof *t);
    *t = (tables){.spectrum = gy_keep(b, (size_t)(length * b->complex_size))};
    return t;
}

static const tables *bluestein_tables(gy_builder *b, const gy_line *line, int64_t length,
                                      int64_t outputs) {
    static char kind;
    const int64_t n = line->n;
    const int64_t terms = line->in_length + outputs - 1;
    void **known = gy_memo(b, (gy_key){&kind, NULL, {n, length, terms, line->sign}, line->scale});
    if (!*known) {
        tables *t = *known = new_tables(b, length);
        gy_bluestein_sequence(b, t->spectrum, length, n, terms, line->sign);
        gy_compute_spectrum(b, t->spectrum, length, line->scale);
        t->chirp = gy_keep(b, (size_t)((n + 1) * b->complex_size));
        gy_chirp chirp = gy_chirp_start(b, n, -line->sign);
        for (int64_t j = 0; 2 * j <= n; j++) {
            const gy_complex c = gy_chirp_next(&chirp);
            gy_set_complex(b, t->chirp, n - j, gy_scaled(c, n % 2 ? -1 : 1));
            gy_set_complex(b, t->chirp, j, c);
        }
    }
    return *known;
}

void gy_emit_bluestein(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const int64_t outputs = line->wanted ? line->wanted : line->n;
    const tables *t = bluestein_tables(b, line, choice->size, outputs);
    const gy_view data = gy_scratch_line(b, choice->size);
    const bool reads = gy_is_contiguous(b, line->src);
    const bool writes = gy_is_contiguous(b, line->dst);
    gy_add_note(b, "Bluestein %" PRId64 " as %" PRId64, line->n, choice->size);
    if (!reads) {
        gy_emit_copy(b, line->src, data, line->in_length, false);
    }
    emit_product(b, reads ? line->src : data, data, t->chirp, line->in_length);
    gy_emit_zeros(b, data, line->in_length, choice->size);
    emit_convolution(b, choice, line, t, data);
    emit_product(b, data, writes ? line->dst : data, t->chirp, outputs);
    if (!writes) {
        gy_emit_copy(b, data, line->dst, outputs, false);
    }
}

static const tables *rader_tables(gy_builder *b, const gy_line *line, int64_t length) {
    static char kind;
    const int64_t p = line->n;
    void **known = gy_memo(b, (gy_key){&kind, NULL, {p, length, line->sign}, line->scale});
    if (!*known) {
        tables *t = *known = new_tables(b, length);
        t->powers = gy_keep(b, (size_t)p * sizeof(uint32_t));
        t->indices = gy_keep(b, (size_t)p * sizeof(uint32_t));
        gy_generator_powers(p, t->powers);
        t->indices[0] = 0; /* X[0] is copied by itself: its index might not fit */
        for (int64_t j = 0; j < p - 1; j++) {
            t->indices[t->powers[j]] = (uint32_t)j;
        }
        gy_rader_sequence(b, t->spectrum, length, p, t->powers, line->sign);
        gy_compute_spectrum(b, t->spectrum, length, line->scale);
        t->dc = memcpy(gy_keep(b, (size_t)b->complex_size), t->spectrum, (size_t)b->complex_size);
        gy_set_complex(b, t->spectrum, 0, (gy_complex){1, 0});
    }
    return *known;
}

static void emit_permutation(gy_builder *b, gy_view src, gy_view dst, const uint32_t *indices,
                             int64_t count) {
    src.stride = 0;
    gy_emit_elementwise(b, b->widths[0]->line->gather, src, dst, indices,
                        (gy_line_args){.count = count});
}

void gy_emit_rader(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const int64_t p = line->n;
    const int64_t length = choice->size;
    const tables *t = rader_tables(b, line, length);
    const gy_view data = gy_scratch_line(b, length + 1);
    const gy_view first = {gy_array_plus(data.at, length * data.stride), data.stride};
    const ptrdiff_t scratch = b->scratch;
    gy_add_note(b, "Rader %" PRId64 " as %" PRId64, p, length);
    gy_line staged = *line;
    if (!gy_is_contiguous(b, line->src) || line->in_length < p) {
        gy_stage_input(b, &staged);
    }
    gy_emit_copy(b, staged.src, first, 1, false);
    emit_permutation(b, staged.src, data, t->powers, p - 1);
    b->scratch = scratch;
    gy_emit_zeros(b, data, p - 1, length);
    emit_convolution(b, choice, line, t, data);
    const bool writes = gy_is_contiguous(b, line->dst);
    const gy_view result = writes ? line->dst : gy_scratch_line(b, p);
    emit_permutation(b, data, result, t->indices, p);
    gy_emit_copy(b, first, result, 1, false);
    if (!writes) {
        gy_emit_copy(b, result, line->dst, p, false);
    }
}
