/* Real transforms, one at a time, by way of a complex one. */
#include <inttypes.h>
#include <math.h>

#include "cpu/cost.h"
#include "cpu/line/line.h"

/* The complex transform of half the length, whose other side is `bins`. */
static gy_line half_line(const gy_line *line, gy_view bins) {
    gy_line half = *line;
    half.kind = GYRE_C2C;
    half.n = half.in_length = line->n / 2;
    half.src = line->kind == GYRE_R2C ? gy_in_pairs(line->src) : bins;
    half.dst = line->kind == GYRE_R2C ? bins : gy_in_pairs(line->dst);
    half.scale *= line->kind == GYRE_R2C ? 1 : 2;
    half.disposable = false;
    return half;
}

double gy_halved_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    const gy_line half = half_line(line, gy_any_contiguous(b));
    const gy_view bins = line->kind == GYRE_R2C ? line->dst : line->src;
    double cycles = gy_estimate(b, &half).cycles + gy_elementwise_cycles(b, half.n, 6.5);
    if (line->in_length < gy_input_count(line)) {
        cycles += gy_copy_cycles(b, line->src, half.n);
    }
    return cycles + (gy_is_contiguous(b, bins) ? 0 : gy_copy_cycles(b, bins, half.n));
}

static void emit_exchange(gy_builder *b, const gy_line *line, gy_view src, gy_view dst) {
    static char kind;
    const gy_kernels *k = b->widths[0];
    const bool to_real = line->kind == GYRE_C2R;
    const int64_t count = line->n / 4;
    const int64_t chunk = gy_chunk_of(count);
    /* The last vector may reach past the middle. */
    const int64_t fine = chunk ? chunk : count + k->lanes;
    const int64_t coarse = chunk ? (count + chunk - 1) / chunk : 0;
    void **known = gy_memo(b, (gy_key){&kind, NULL, {line->n, line->sign, to_real}, 0});
    if (!*known) {
        const gy_roots *roots = gy_roots_of(b, line->n);
        *known = gy_keep(b, (size_t)((fine + coarse) * b->complex_size));
        for (int64_t i = 0; i < fine; i++) {
            gy_complex t =
                gy_untangling_term(roots, i + 1 < line->n ? i + 1 : 0, line->sign, to_real);
            t.re += chunk ? 0 : 0.5;
            gy_set_complex(b, *known, i, t);
        }
        for (int64_t i = 0; i < coarse; i++) {
            gy_set_complex(b, *known, fine + i, gy_root(roots, i * chunk, line->sign));
        }
    }
    gy_emit_elementwise(b, to_real ? k->line->tangle : k->line->untangle, src, dst, *known,
                        (gy_line_args){.count = count,
                                       .length = line->n / 2,
                                       .second_table = (char *)*known + fine * b->complex_size});
}

static void emit_halved_r2c(gy_builder *b, gy_line line) {
    const bool staged = line.in_length < line.n;
    const bool writes = gy_is_contiguous(b, line.dst);
    gy_view bins = line.dst;
    if (staged) {
        gy_stage_input(b, &line);
    }
    if (!writes) {
        bins = staged ? gy_in_pairs(line.src) : gy_scratch_line(b, line.n / 2 + 1);
        line.aliased = staged;
    }
    const gy_line half = half_line(&line, bins);
    gy_emit_line(b, &half);
    emit_exchange(b, &line, bins, writes ? line.dst : bins);
    if (!writes) {
        gy_emit_copy(b, bins, line.dst, line.n / 2 + 1, false);
    }
}

static void emit_halved_c2r(gy_builder *b, gy_line line) {
    const int64_t count = line.n / 2 + 1;
    const bool staged = !gy_is_contiguous(b, line.src) || line.in_length < count;
    if (staged) {
        gy_stage_input(b, &line);
    }
    /* A short line is better off in scratch, which is aligned and already in cache. */
    gy_view bins = line.src;
    if (!staged && (!line.disposable || count * b->complex_size <= GY_L1_BYTES)) {
        bins = gy_scratch_line(b, count);
        line.aliased = false;
    }
    emit_exchange(b, &line, line.src, bins);
    const gy_line half = half_line(&line, bins);
    gy_emit_line(b, &half);
}

void gy_emit_halved(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    gy_add_note(b, "halved %" PRId64 " as %" PRId64, line->n, line->n / 2);
    if (line->kind == GYRE_R2C) {
        emit_halved_r2c(b, *line);
    } else {
        emit_halved_c2r(b, *line);
    }
}

/* C2R is twice the real part of the transform of its bins, with DC halved and zeros above. */
static gy_line wide_line(const gy_line *line, gy_view data) {
    gy_line wide = *line;
    wide.kind = GYRE_C2C;
    wide.wanted = line->kind == GYRE_R2C ? line->n / 2 + 1 : 0;
    wide.scale *= line->kind == GYRE_R2C ? 1 : 2;
    wide.src = wide.dst = data;
    wide.aliased = true;
    return wide;
}

double gy_widened_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    const gy_line wide = wide_line(line, gy_any_contiguous(b));
    /* A long smooth transform must not take this much scratch. */
    const gy_choice inner = gy_estimate(b, &wide);
    return inner.scheme == GY_TWO_SWEEPS && line->n * b->complex_size > GY_L2_BYTES
               ? 2 * inner.cycles
               : inner.cycles + gy_copy_cycles(b, line->src, line->in_length) +
                     gy_copy_cycles(b, line->dst, gy_output_count(line));
}

static void emit_scale_dc(gy_builder *b, gy_view bins, double scale) {
    gy_emit_arrays(b, b->widths[0]->line->scale_dc, bins.at, bins.at, 0)->line.scale = scale;
}

void gy_emit_widened(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    const gy_line_kernels *kernels = b->widths[0]->line;
    const gy_view data = gy_scratch_line(b, line->n);
    gy_line wide = wide_line(line, data);
    const gy_choice inner = gy_choose(b, &wide, NULL, 0);
    gy_add_note(b, "widened to complex");
    if (line->kind == GYRE_R2C) {
        gy_emit_elementwise(b, kernels->widen, line->src, data, NULL,
                            (gy_line_args){.count = line->in_length});
    } else {
        gy_emit_copy(b, line->src, data, line->in_length, false);
        emit_scale_dc(b, data, 0.5);
    }
    if (inner.scheme != GY_LONG_BLUESTEIN) {
        gy_emit_zeros(b, data, wide.in_length, wide.n);
        wide.in_length = wide.n;
    }
    b->note_depth++;
    gy_emit_choice(b, &inner, wide, NULL, 0);
    b->note_depth--;
    if (line->kind == GYRE_R2C) {
        gy_emit_copy(b, data, line->dst, wide.wanted, false);
        emit_scale_dc(b, line->dst, 1);
    } else {
        gy_emit_elementwise(b, kernels->keep_real, data, line->dst, NULL,
                            (gy_line_args){.count = line->n});
    }
}
