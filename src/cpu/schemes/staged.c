/* Runs a step as a pass into scratch, its transform there, and a pass out. Separate passes stream
 * well, and save a kernel for every port and radix. A port that is only a view needs none. */
#include "cpu/schemes/staged.h"

#include <inttypes.h>
#include <string.h>

#include "cpu/loop.h"
#include "cpu/notes.h"
#include "cpu/stages/move.h"
#include "cpu/stages/port.h"
#include "math/spectrum.h"

typedef struct staging {
    gy_line_port ports[2]; /* by side */
    bool is_view[2];
    gy_line inner;
} staging;

/* With the transform's numbers in `data`, unless it can work on the line's own arrays. */
static staging stage(const gy_builder *b, const gy_step *step, const gy_line *line, gy_view data) {
    const gy_transform *t = &step->transform;
    const gy_transform full = gy_transform_of(t->kind, t->n, t->sign);
    staging s;
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        const bool is_complex = gy_side_is_complex(t->kind, side);
        s.ports[side] =
            (gy_line_port){.port = side == GY_INPUT ? &step->load : &step->store,
                           .side = side,
                           .array = side == GY_INPUT ? line->src : line->dst,
                           .numbers = {data.at, is_complex ? b->complex_size : b->real_size},
                           .has_complex_numbers = is_complex};
        s.is_view[side] =
            gy_port_as_view(&s.ports[side], side == GY_INPUT ? full.inputs : full.outputs);
    }
    const bool keeps_algorithm =
        !step->convolution.fill || line->algorithm == GYRE_ALGORITHM_MATRIX;
    const bool has_view = s.is_view[GY_INPUT] || s.is_view[GY_OUTPUT];
    s.inner = (gy_line){.kind = t->kind,
                        .n = t->n,
                        .in_length = step->convolution.fill ? t->n : t->inputs,
                        .out_length = step->convolution.fill ? t->n : t->outputs,
                        .sign = t->sign,
                        .scale = step->convolution.fill ? 1 : line->scale,
                        .algorithm = keeps_algorithm ? line->algorithm : GYRE_ALGORITHM_BUTTERFLIES,
                        .src = s.ports[GY_INPUT].numbers,
                        .dst = s.ports[GY_OUTPUT].numbers,
                        .aliased = !has_view,
                        .disposable = !s.is_view[GY_INPUT],
                        .has_room = !s.is_view[GY_INPUT],
                        .is_cold = has_view ? line->is_cold
                                            : full.outputs * s.ports[GY_OUTPUT].numbers.stride >
                                                  GY_L2_BYTES};
    return s;
}

static bool lacks_input(const gy_step *step, const gy_line *line) {
    return line->in_length < (step->load.segments ? gy_port_reach(&step->load) : line->n);
}

double gy_staged_cycles(gy_builder *b, const gy_step *step, const gy_line *line, gy_choice *inner) {
    const gy_tuning *t = b->widths[0]->tuning;
    const staging s = stage(b, step, line, gy_any_contiguous(b));
    *inner = gy_estimate(b, &s.inner, GY_ONE_LINE);
    double cycles = inner->cycles;
    if (step->convolution.fill) {
        cycles += inner->cycles + gy_elementwise_cycles(b, s.inner.n, t->line_product) +
                  gy_elementwise_cycles(b, s.inner.n - step->transform.inputs, t->line_zero);
    }
    for (int side = 0; side < 2; side++) {
        cycles += s.is_view[side] ? 0 : gy_port_cycles(b, &s.ports[side]);
    }
    return cycles + (lacks_input(step, line)
                         ? gy_copy_cycles(b, line->src, gy_input_count(line), gy_reads_reals(line))
                         : 0);
}

/* By the convolution's own forward transform, which saves planning another. */
static void compute_spectrum(gy_builder *b, const gy_step *step, const gy_choice *choice,
                             gy_line line, char *spectrum, double scale) {
    if (line.n <= GY_EXACT_SPECTRUM_LENGTH) {
        gy_fill_spectrum(b->tables, step, spectrum, scale);
        return;
    }
    const size_t bytes = (size_t)gy_checked_size(b->tables, line.n * b->complex_size);
    gy_frame frame = {
        .base = {[GY_SRC] = memset(gy_temporary(b->tables, bytes), 0, bytes), [GY_DST] = spectrum}};
    step->convolution.fill(b->tables, step, frame.base[GY_SRC]);
    line.src.at = gy_interleaved(b, (gy_ref){0, GY_SRC});
    line.dst.at = gy_interleaved(b, (gy_ref){0, GY_DST});
    gy_text *notes = b->notes;
    b->notes = NULL;
    const gy_list_mark mark = gy_list_open(b);
    gy_emit_choice(b, choice, line, NULL, 0);
    gy_emit_copy(b, (gy_view){line.dst.at, b->real_size}, (gy_view){line.dst.at, b->real_size},
                 2 * line.n, true, scale / (double)line.n);
    const gy_list list = gy_list_close(b, mark, false);
    b->notes = notes;
    frame.base[GY_SCRATCH] =
        gy_temporary(b->tables, gy_settle_scratch(b->tables, list.ops, list.scratch));
    frame.base[GY_SRC_IMAG] = frame.base[GY_DST_IMAG] = spectrum;
    gy_run_ops(list.ops, &frame);
}

/* With an extra number, the first entry is 1, and its value follows the last. */
static const char *spectrum_of(gy_builder *b, const gy_step *step, const gy_choice *choice,
                               const gy_line *line, double scale) {
    static char kind;
    const size_t size = (size_t)b->complex_size;
    gy_key key = gy_spectrum_key(&kind, step, scale);
    /* The transform decides its last bits. */
    key.numbers[4] = 64 * (64 * choice->size + choice->number) + line->algorithm;
    key.numbers[5] = (intptr_t)choice->kernels;
    void *table = NULL;
    if (gy_new_table(b->tables, key, (step->transform.n + 1) * b->complex_size, &table)) {
        char *spectrum = table;
        compute_spectrum(b, step, choice, *line, spectrum, scale);
        if (step->convolution.has_extra) {
            memcpy(spectrum + (size_t)step->transform.n * size, spectrum, size);
            gy_set_complex(b->tables, spectrum, 0, (gy_complex){1, 0});
        }
    }
    return table;
}

static void emit_convolution(gy_builder *b, const gy_step *step, gy_line inner, double scale) {
    const gy_line_kernels *kernels = b->widths[0]->line;

    inner.aliased = false;
    const gy_choice choice = gy_choose(b, &inner, NULL, 0);
    const char *spectrum = spectrum_of(b, step, &choice, &inner, scale);
    const ptrdiff_t scratch = b->scratch;
    const gy_view data = inner.src;
    gy_emit_zeros(b, data, step->transform.inputs, inner.n);
    /* Two sweeps in place would take as much scratch, or a further sweep. */
    inner.aliased = choice.number != GY_TWO_SWEEPS_NUMBER;
    const gy_view bins = inner.dst = inner.aliased ? data : gy_scratch_line(b, inner.n);
    gy_emit_choice(b, &choice, inner, NULL, 0);
    if (step->convolution.has_extra) {
        gy_op *op = gy_emit(b, kernels->add_extra, bins.at.re,
                            gy_ref_plus(data.at.re, inner.n * b->complex_size), 0);
        op->table = spectrum + inner.n * b->complex_size;
        op->line.scale = scale;
    }
    gy_emit_elementwise(b, kernels->multiply, bins, bins, spectrum,
                        (gy_line_args){.count = inner.n});
    inner.src = bins;
    inner.dst = data;
    gy_emit_choice(b, &choice, inner, NULL, 0);
    b->scratch = scratch;
}

static void emit_store(gy_builder *b, gy_line_port store) {
    const gy_view dst = store.array;
    const bool copies = gy_port_needs_contiguous(store.port) && !gy_is_contiguous(b, dst);
    if (copies) {
        store.array =
            gy_port_mirrors(store.port) ? store.numbers : gy_scratch_line(b, store.port->length);
    }
    gy_emit_port(b, &store);
    if (copies) {
        gy_emit_copy(b, store.array, dst, store.port->length, false, 1);
    }
}

/* A port that mirrors works in place, so the numbers can lie in its array, or in a staged input.
 * Returns whether they do. */
static bool borrow_room(const gy_builder *b, const gy_step *step, const gy_line *line,
                        bool is_staged, gy_view *data) {
    const bool loads = gy_port_mirrors(&step->load);
    const bool stores = gy_port_mirrors(&step->store);
    const bool in_output = stores && gy_is_contiguous(b, line->dst);
    /* A short line is better off in scratch, which is aligned and already in cache. */
    const bool is_long = line->in_length * b->complex_size > GY_L1_BYTES;
    *data = (gy_view){in_output ? line->dst.at : line->src.at, b->complex_size};
    return in_output || (is_staged && (loads || stores)) || (loads && line->disposable && is_long);
}

void gy_emit_staged(gy_builder *b, const gy_step *step, gy_line line) {
    const gy_transform *t = &step->transform;
    GY_NOTE(b, "%s %" PRId64 " as %" PRId64, step->name, line.n, t->n);
    const bool is_staged = lacks_input(step, &line) || (gy_port_needs_contiguous(&step->load) &&
                                                        !gy_is_contiguous(b, line.src));
    if (is_staged) {
        gy_stage_input(b, &line);
    }
    gy_view data;
    const bool borrows = borrow_room(b, step, &line, is_staged, &data);
    const bool is_on_input = borrows && data.at.re.slot == line.src.at.re.slot &&
                             data.at.re.offset == line.src.at.re.offset;
    if (!borrows) {
        /* A store that mirrors in place adds the last bin. */
        const bool has_extra = step->convolution.has_extra || gy_port_mirrors(&step->store);
        data = gy_scratch_line(b, (t->kind == GYRE_C2C ? t->n : t->n / 2 + 1) + has_extra);
    }
    staging s = stage(b, step, &line, data);
    s.inner.aliased |= (borrows && line.aliased) || (is_on_input && s.is_view[GY_INPUT]);
    if (!s.is_view[GY_INPUT]) {
        gy_emit_port(b, &s.ports[GY_INPUT]);
    }
    if (step->convolution.fill) {
        emit_convolution(b, step, s.inner, line.scale);
    } else {
        gy_emit_batch(b, &s.inner, GY_ONE_LINE);
    }
    if (!s.is_view[GY_OUTPUT]) {
        emit_store(b, s.ports[GY_OUTPUT]);
    }
}

static void offer(gy_search *s) {
    if (s->line->mapped) {
        gy_consider(s, GY_STAGED_NUMBER, s->b->widths[0], 0);
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    return gy_staged_cycles(b, line->mapped, line, &(gy_choice){0});
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    (void)choice;
    gy_emit_staged(b, line->mapped, *line);
}

const gy_scheme gy_staged_scheme = {
    .name = "staged", .offer = offer, .cycles = cycles, .emit = emit};
