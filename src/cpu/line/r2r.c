/* Real-to-real transforms, one at a time, by the formulas in cpu/r2r.h: a pass into scratch, the
 * inner transform there, and a pass out. */
#include <inttypes.h>
#include <math.h>

#include "cpu/cost.h"
#include "cpu/line/line.h"

typedef struct build {
    gy_builder *b;
    gy_line line, inner;
    int64_t n;
    bool is_sine;
    gy_view reals, bins; /* the same scratch */
} build;

/* Element j is multiplied by `factor` and by w^(start + step j), w being the root of the given
 * order and sign. An order of 0 stands for no product. */
typedef struct rotation {
    int64_t order, start, step;
    int sign;
    gy_complex factor;
} rotation;

static const rotation NO_ROTATION = {0};

static gy_view from_element(gy_view view, int64_t first) {
    return (gy_view){gy_array_plus(view.at, first * view.stride), view.stride};
}

/* Real parts rise from one element, and imaginary parts fall from another. */
static gy_view folded(gy_view reals, int64_t rising, int64_t falling) {
    return (gy_view){{from_element(reals, rising).at.re, from_element(reals, falling).at.re},
                     reals.stride};
}

static const void *rotation_tables(gy_builder *b, rotation t, gy_line_args *args) {
    const int64_t chunk = gy_chunk_of(args->count);
    const int64_t fine = chunk ? chunk : args->count;
    const int64_t coarse = chunk ? (args->count + chunk - 1) / chunk : 0;
    const gy_roots *roots = gy_roots_of(b, t.order);
    char *table = gy_keep(b, (size_t)((fine + coarse) * b->complex_size));
    for (int64_t j = 0; j < fine; j++) {
        const gy_complex w = gy_root(roots, t.start + t.step * j, t.sign);
        gy_set_real(b, table, j, w.re * t.factor.re - w.im * t.factor.im);
        gy_set_real(b, table, fine + j, w.re * t.factor.im + w.im * t.factor.re);
    }
    for (int64_t i = 0; i < coarse; i++) {
        gy_set_complex(b, table, fine + i, gy_root(roots, t.step * i * chunk, t.sign));
    }
    args->length = fine;
    args->second_table = coarse ? table + fine * b->complex_size : NULL;
    return table;
}

static void emit_folding(gy_builder *b, gy_kernel kernel, gy_view src, gy_view dst, int64_t count,
                         double falling_sign, rotation t) {
    gy_line_args args = {.count = count, .scale = falling_sign};
    if (count > 0) {
        const void *table = t.order ? rotation_tables(b, t, &args) : NULL;
        gy_emit_elementwise(b, kernel, src, dst, table, args);
    }
}

static void emit_fold(gy_builder *b, gy_view src, gy_view dst, int64_t count, double falling_sign,
                      rotation t) {
    const gy_r2r_kernels *k = b->widths[0]->r2r;
    emit_folding(b, t.order ? k->turn_and_fold : k->fold, src, dst, count, falling_sign, t);
}

static void emit_unfold(gy_builder *b, gy_view src, gy_view dst, int64_t count, double falling_sign,
                        rotation t) {
    const gy_r2r_kernels *k = b->widths[0]->r2r;
    emit_folding(b, t.order ? k->unfold_and_turn : k->unfold, src, dst, count, falling_sign, t);
}

static void emit_one(gy_builder *b, gy_view src, int64_t from, gy_view dst, int64_t to,
                     double factor) {
    gy_emit_elementwise(b, b->widths[0]->line->copy_one, from_element(src, from),
                        from_element(dst, to), NULL, (gy_line_args){.count = 1, .scale = factor});
}

static void emit_type_1(const build *r) {
    gy_builder *b = r->b;
    const gy_line *line = &r->line;
    const int64_t half = r->inner.n / 2;
    const gy_view middle = from_element(line->src, !r->is_sine);
    const gy_view twice = {{middle.at.re, middle.at.re}, middle.stride};
    emit_fold(b, twice, folded(r->reals, 1, 2 * half - 1), half - 1, r->is_sine ? -1 : 1,
              NO_ROTATION);
    for (int64_t end = 0; end <= half; end += half) {
        if (r->is_sine) {
            gy_emit_zeros(b, r->reals, end, end + 1);
        } else {
            emit_one(b, line->src, end, r->reals, end, gy_end_weight(line->r2r, GY_INPUT));
        }
    }
    gy_emit_line(b, &r->inner);
    const gy_view parts = {from_element(r->reals, r->is_sine ? 3 : 0).at, r->bins.stride};
    gy_emit_elementwise(b, b->widths[0]->line->keep_real, parts, line->dst, NULL,
                        (gy_line_args){.count = r->n});
    for (int64_t end = 0; end <= half && line->r2r.orthogonal; end += half) {
        emit_one(b, r->bins, end, line->dst, end, gy_end_weight(line->r2r, GY_OUTPUT));
    }
}

/* Where a side keeps the bins of a real transform. The sine kinds have them in reverse, which also
 * exchanges the real and the imaginary parts. */
typedef struct bin_layout {
    gy_view pairs; /* from bin 1 on */
    int64_t pair_count, dc, nyquist;
} bin_layout;

static bin_layout bins_in(const build *r, gy_view side) {
    const int64_t n = r->n;
    return (bin_layout){folded(side, !r->is_sine, n - 1 - r->is_sine), (n - 1) / 2,
                        r->is_sine ? n - 1 : 0, n / 2 - r->is_sine};
}

static void emit_bins_out(const build *r, double falling_sign, rotation t, double dc,
                          double nyquist) {
    const gy_view dst = r->line.dst;
    const bin_layout to = bins_in(r, dst);
    emit_fold(r->b, from_element(r->bins, 1), to.pairs, to.pair_count, falling_sign, t);
    emit_one(r->b, r->bins, 0, dst, to.dc, dc);
    if (r->n % 2 == 0) {
        emit_one(r->b, r->bins, r->n / 2, dst, to.nyquist, nyquist);
    }
}

static void emit_bins_in(const build *r, double falling_sign, rotation t, double dc,
                         double nyquist) {
    const gy_view src = r->line.src;
    const bin_layout from = bins_in(r, src);
    emit_one(r->b, src, from.dc, r->bins, 0, dc);
    if (r->n % 2 == 0) {
        emit_one(r->b, src, from.nyquist, r->bins, r->n / 2, nyquist);
    }
    emit_unfold(r->b, from.pairs, from_element(r->bins, 1), from.pair_count, falling_sign, t);
}

static void emit_type_2(const build *r) {
    const int64_t n = r->n;
    const double sine = r->is_sine ? -1 : 1;
    emit_fold(r->b, gy_in_pairs(r->line.src), folded(r->reals, 0, n - 1), n / 2, sine, NO_ROTATION);
    if (n % 2) {
        emit_one(r->b, r->line.src, n - 1, r->reals, n / 2, 1);
    }
    gy_emit_line(r->b, &r->inner);
    const rotation t = {4 * n, 1, 1, -1, {2.0 * !r->is_sine, 2.0 * r->is_sine}};
    emit_bins_out(r, -sine, t, 2 * gy_end_weight(r->line.r2r, GY_OUTPUT), M_SQRT2);
}

static void emit_type_3(const build *r) {
    const int64_t n = r->n;
    const double sine = r->is_sine ? -1 : 1;
    const rotation t = {4 * n, 1, 1, 1, {!r->is_sine, -r->is_sine}};
    emit_bins_in(r, -sine, t, gy_end_weight(r->line.r2r, GY_INPUT), M_SQRT2);
    gy_emit_line(r->b, &r->inner);
    emit_unfold(r->b, folded(r->reals, 0, n - 1), gy_in_pairs(r->line.dst), n / 2, sine,
                NO_ROTATION);
    if (n % 2) {
        emit_one(r->b, r->reals, n / 2, r->line.dst, n - 1, 1);
    }
}

/* With the even elements dealt into the first half and the odd ones into the second, x[2j] and
 * x[n-1-2j] are a folded line. */
static void emit_even_type_4(const build *r) {
    gy_builder *b = r->b;
    const int64_t n = r->n;
    const double sine = r->is_sine ? -1 : 1;
    const gy_view dealt = {gy_scratch_line(b, n / 2).at, b->real_size};
    const gy_view halves = folded(dealt, 0, n / 2);
    gy_emit_copy(b, gy_in_pairs(r->line.src), halves, n / 2, false);
    emit_unfold(b, folded(dealt, 0, n - 1), r->bins, n / 2, sine,
                (rotation){8 * n, 1, 4, -1, {!r->is_sine, r->is_sine}});
    gy_emit_line(b, &r->inner);
    emit_fold(b, r->bins, folded(dealt, 0, n - 1), n / 2, -sine,
              (rotation){8 * n, 0, 4, -1, {2, 0}});
    gy_emit_copy(b, halves, gy_in_pairs(r->line.dst), n / 2, false);
}

static void emit_walks(const build *r, gy_side side) {
    const gy_r2r_kernels *k = r->b->widths[0]->r2r;
    const gy_view hartley = {r->reals.at, 0};
    for (int parity = 0; parity < 2; parity++) {
        const gy_walk walk = gy_walk_of(r->line.r2r.kind, r->n, side, parity);
        int64_t *table = gy_keep(r->b, 2 * sizeof *table);
        table[0] = walk.first;
        table[1] = walk.step;
        const gy_line_args args = {.count = r->n / 2 + !parity, .length = r->n, .scale = walk.sign};
        gy_view own = from_element(side == GY_INPUT ? r->line.src : r->line.dst, parity);
        own.stride *= 2;
        if (side == GY_INPUT) {
            gy_emit_elementwise(r->b, k->walk_in, own, hartley, table, args);
        } else {
            gy_emit_elementwise(r->b, k->walk_out, hartley, own, table, args);
        }
    }
}

static void emit_type_4(const build *r) {
    if (r->n % 2 == 0) {
        emit_even_type_4(r);
        return;
    }
    gy_line hartley = r->inner;
    hartley.scale *= M_SQRT2;
    emit_walks(r, GY_INPUT);
    gy_emit_line(r->b, &hartley);
    emit_walks(r, GY_OUTPUT);
}

/* Here the inner transform reads the caller's line itself. */
static void emit_halfcomplex_or_hartley(const build *r) {
    gy_line inner = r->inner;
    inner.src = r->line.src;
    inner.aliased = inner.disposable = false;
    gy_emit_line(r->b, &inner);
    const rotation hartley = {1, 0, 0, 1, {1, 1}};
    emit_bins_out(r, 1, r->line.r2r.kind == GYRE_HARTLEY ? hartley : NO_ROTATION, 1, 1);
}

static void emit_from_halfcomplex(const build *r) {
    gy_line inner = r->inner;
    inner.dst = r->line.dst;
    inner.aliased = false;
    emit_bins_in(r, 1, NO_ROTATION, 1, 1);
    gy_emit_line(r->b, &inner);
}

static gy_line inner_line(const gy_builder *b, const gy_line *line, gy_view bins) {
    const gy_inner_transform under = gy_r2r_inner(line->r2r.kind, line->n);
    const gy_view reals = {bins.at, b->real_size};
    gy_line inner = {.kind = under.kind,
                     .r2r = under.r2r,
                     .n = under.n,
                     .sign = under.sign,
                     .scale = line->scale,
                     .algorithm = line->algorithm,
                     .aliased = true,
                     .disposable = true,
                     .is_cold = line->n * b->real_size > GY_L2_BYTES};
    inner.in_length = gy_input_count(&inner);
    inner.src = gy_reads_reals(&inner) ? reals : bins;
    inner.dst = gy_writes_reals(&inner) ? reals : bins;
    return inner;
}

double gy_r2r_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    const gy_line inner = inner_line(b, line, gy_any_contiguous(b));
    const int64_t pairs = line->n / 2;
    return gy_estimate(b, &inner).cycles + gy_elementwise_cycles(b, pairs, 4) +
           gy_copy_cycles(b, line->src, line->src.stride == b->real_size ? pairs : line->n) +
           gy_copy_cycles(b, line->dst, line->dst.stride == b->real_size ? pairs : line->n);
}

void gy_emit_r2r(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    static void (*const EMIT[])(const build *) = {[GYRE_DCT1] = emit_type_1,
                                                  [GYRE_DST1] = emit_type_1,
                                                  [GYRE_DCT2] = emit_type_2,
                                                  [GYRE_DST2] = emit_type_2,
                                                  [GYRE_DCT3] = emit_type_3,
                                                  [GYRE_DST3] = emit_type_3,
                                                  [GYRE_DCT4] = emit_type_4,
                                                  [GYRE_DST4] = emit_type_4,
                                                  [GYRE_TO_HALFCOMPLEX] =
                                                      emit_halfcomplex_or_hartley,
                                                  [GYRE_FROM_HALFCOMPLEX] = emit_from_halfcomplex,
                                                  [GYRE_HARTLEY] = emit_halfcomplex_or_hartley};
    (void)choice;
    const gyre_r2r_kind kind = line->r2r.kind;
    const gy_inner_transform under = gy_r2r_inner(kind, line->n);
    build r = {.b = b, .line = *line, .n = line->n, .is_sine = gy_is_sine(kind)};
    r.bins = gy_scratch_line(b, under.kind == GYRE_C2C ? under.n : under.n / 2 + 1);
    r.reals = (gy_view){r.bins.at, b->real_size};
    r.inner = inner_line(b, line, r.bins);
    if (line->in_length < line->n) {
        gy_stage_input(b, &r.line);
    }
    gy_add_note(b, "%s %" PRId64 " as %" PRId64, gy_r2r_name(kind), line->n, under.n);
    EMIT[kind](&r);
}
