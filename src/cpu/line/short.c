/* Transforms that are a single kernel, run straight from the input to the output. */
#include <math.h>
#include <stdlib.h>

#include "cpu/cost.h"
#include "cpu/line/line.h"
#include "cpu/tile/passes.h"

enum {
    BYTES_PER_OP = 16 << 10, /* longer runs become a loop, which threads can share */
    PREFETCH_BYTES = 2 << 10
};

#define SHAPE(r, m) {r, m},
static const struct { int radix, columns; } SMALL_SHAPES[] = {GY_SMALL_SHAPES(SHAPE)};

/* One kernel, as it serves a line. */
typedef struct runner {
    gy_kernel kernel; /* NULL if none does */
    int width;        /* transforms at a time */
    double cycles;    /* for those */
    const void *table;
} runner;

static const runner NO_RUNNER = {.width = 1};

static runner dense_runner(const gy_builder *b, const gy_choice *choice, const gy_line *line,
                           gy_batch batch) {
    const gy_kernels *k = choice->kernels;
    const double n = (double)line->n;
    const double product = k->has_fma ? 1.6 : 2.2;
    if (line->n > GY_MAX_RADIX || choice->scheme == GY_SINGLE) {
        return NO_RUNNER;
    }
    if (choice->scheme == GY_SMALL) {
        const double vectors = ceil(n / k->lanes);
        const double stores = line->dst.stride == b->real_size ? 3 : 4 * n;
        return (runner){(*k->dense_rows)[line->n], 1,
                        gy_vector_cycles(k, n * (product * vectors + 0.5) + stores), NULL};
    }
    if (batch.src != b->real_size || batch.dst != b->real_size || batch.count < k->lanes) {
        return NO_RUNNER;
    }
    return (runner){(*k->dense_columns)[line->n], k->lanes,
                    gy_vector_cycles(k, n * (product * n + 3)), NULL};
}

/* The rows of the transposed matrix, each padded to whole vectors. */
static const void *dense_matrix(gy_builder *b, const gy_kernels *k, const gy_line *line) {
    static char kind;
    const int64_t n = line->n;
    void **known =
        gy_memo(b, (gy_key){&kind, k, {n, line->r2r.kind, line->r2r.orthogonal}, line->scale});
    if (!*known) {
        const int64_t pitch = (n + k->lanes - 1) / k->lanes * k->lanes;
        *known = gy_keep(b, (size_t)(n * pitch * b->real_size));
        for (int64_t i = 0; i < n * pitch; i++) {
            const double entry =
                i % pitch < n ? gy_r2r_entry(b, line->r2r, n, i % pitch, i / pitch) : 0;
            gy_set_real(b, *known, i, entry * line->scale);
        }
    }
    return *known;
}

static runner single_runner(const gy_builder *b, const gy_line *line) {
    const gy_kernels *k = b->widths[b->width_count - 1];
    if (line->n > GY_MAX_RADIX || !(*k->single[line->kind])[line->n]) {
        return NO_RUNNER;
    }
    const int radix = (int)line->n;
    const double moves = line->kind == GYRE_C2C ? 2 : 1.2;
    return (runner){(*k->single[line->kind])[radix], 1, gy_packed_cycles(k, radix) + moves * radix,
                    NULL};
}

static runner direct_runner(const gy_builder *b, const gy_kernels *k, const gy_line *line,
                            gy_batch batch) {
    const int pairs = k->lanes / 2;
    if (line->n > GY_MAX_RADIX || !gy_is_interleaved(b, line->src.at) ||
        !gy_is_interleaved(b, line->dst.at) || batch.count < pairs) {
        return NO_RUNNER;
    }
    const int radix = (int)line->n;
    const bool adjacent =
        pairs == 1 || (batch.src == b->complex_size && batch.dst == b->complex_size);
    const double moves = gy_vector_cycles(k, radix * (adjacent ? 1.5 : 2 * pairs + 2.5));
    return (runner){(adjacent ? *k->direct : *k->strided)[radix], pairs,
                    gy_packed_cycles(k, radix) + moves, NULL};
}

static int small_shape(int64_t n) {
    for (int i = 0; i < (int)(sizeof SMALL_SHAPES / sizeof *SMALL_SHAPES); i++) {
        if ((int64_t)SMALL_SHAPES[i].radix * SMALL_SHAPES[i].columns == n) {
            return i;
        }
    }
    return -1;
}

static runner small_runner(const gy_builder *b, const gy_kernels *k, const gy_line *line) {
    const int shape = small_shape(line->n);
    if (shape < 0 || !gy_is_contiguous(b, line->src) || !gy_is_contiguous(b, line->dst)) {
        return NO_RUNNER;
    }
    const int r = SMALL_SHAPES[shape].radix;
    const int m = SMALL_SHAPES[shape].columns;
    const double turn = gy_vector_cycles(k, r * m * (2 + __builtin_ctz((unsigned)k->lanes)));
    const double cycles = m * gy_packed_cycles(k, r) + r * gy_packed_cycles(k, m) + turn;
    return (runner){k->small[line->sign > 0][shape], 1, 0.85 * cycles * 2 / k->lanes, NULL};
}

static const void *small_twiddles(gy_builder *b, const gy_kernels *k, const gy_line *line) {
    static char kind;
    void **known = gy_memo(b, (gy_key){&kind, k, {line->n, line->sign}, line->scale});
    if (!*known) {
        const int r = SMALL_SHAPES[small_shape(line->n)].radix;
        const int pairs = k->lanes / 2;
        const gy_roots *roots = gy_roots_of(b, line->n);
        *known = gy_keep(b, (size_t)(2 * line->n * b->complex_size));
        for (int64_t j = 0; j < line->n / r; j++) {
            for (int64_t leg = 0; leg < r; leg++) {
                const gy_complex w = gy_scaled(gy_root(roots, j * leg, line->sign), line->scale);
                const int64_t at = (j / pairs * r + leg) * k->lanes + j % pairs;
                gy_set_complex(b, *known, at, (gy_complex){w.re, w.re});
                gy_set_complex(b, *known, at + pairs, (gy_complex){-w.im, w.im});
            }
        }
    }
    return *known;
}

static runner runner_of(const gy_builder *b, const gy_choice *choice, const gy_line *line,
                        gy_batch batch) {
    if (line->in_length < gy_input_count(line)) {
        return NO_RUNNER;
    }
    if (line->kind == GYRE_R2R) {
        return dense_runner(b, choice, line, batch);
    }
    if (line->kind != GYRE_C2C && choice->scheme != GY_SINGLE) {
        return NO_RUNNER;
    }
    if (choice->scheme == GY_SINGLE) {
        return single_runner(b, line);
    }
    return choice->scheme == GY_DIRECT ? direct_runner(b, choice->kernels, line, batch)
                                       : small_runner(b, choice->kernels, line);
}

/* For the transforms that do not fill the usual runner's width. */
static runner rest_runner(const gy_builder *b, gy_choice choice, const gy_line *line) {
    choice.scheme = line->kind == GYRE_R2R ? GY_SMALL : GY_SINGLE;
    return runner_of(b, &choice, line, (gy_batch){1, 0, 0});
}

double gy_short_cycles(const gy_builder *b, const gy_choice *choice, const gy_line *line,
                       gy_batch batch) {
    const runner usual = runner_of(b, choice, line, batch);
    if (!usual.kernel) {
        return INFINITY;
    }
    const int64_t turns = batch.count / usual.width;
    return (double)turns * usual.cycles + GY_OP_CYCLES +
           (double)(batch.count % usual.width) * rest_runner(b, *choice, line).cycles;
}

/* `rounds` ops of `turns` turns each. Moves the line past them. */
static void emit_turns(gy_builder *b, const runner *r, gy_line *rest, gy_batch batch, int64_t turns,
                       int64_t rounds) {
    const int64_t lines = turns * r->width;
    gy_line line = *rest;
    if (lines * rounds == 0) {
        return;
    }
    const gy_loop loop =
        gy_loop_open(b, rounds, &line.src.at, lines * batch.src, &line.dst.at, lines * batch.dst);
    gy_op *op = gy_emit_arrays(b, r->kernel, line.src.at, line.dst.at, (double)turns * r->cycles);
    gy_set_loops(op, (gy_level){turns, r->width * batch.src, r->width * batch.dst, 0},
                 (gy_level){.count = 1});
    op->table = r->table;
    op->pass.src_leg = line.kind == GYRE_C2C ? -line.sign * line.src.stride : line.src.stride;
    op->pass.wrap = line.sign < 0 ? 0 : line.n * line.src.stride;
    op->pass.is_inverse = line.sign > 0;
    op->pass.dst_leg = line.dst.stride;
    op->pass.scale = line.scale;
    if (line.is_cold && batch.src == batch.dst && batch.src != 0) {
        op->pass.prefetch = (PREFETCH_BYTES / labs(batch.src) + 1) * batch.src;
    }
    gy_loop_close(b, &loop);
    rest->src.at = gy_array_plus(rest->src.at, rounds * lines * batch.src);
    rest->dst.at = gy_array_plus(rest->dst.at, rounds * lines * batch.dst);
}

void gy_emit_short(gy_builder *b, const gy_choice *choice, const gy_line *line, gy_batch batch) {
    runner usual = runner_of(b, choice, line, batch);
    runner single = rest_runner(b, *choice, line);
    if (line->kind == GYRE_R2R) {
        usual.table = single.table = dense_matrix(b, choice->kernels, line);
        gy_add_note(b, "one matrix in %d lanes, %d at a time", choice->kernels->lanes, usual.width);
    } else if (choice->scheme == GY_SMALL) {
        const int shape = small_shape(line->n);
        usual.table = small_twiddles(b, choice->kernels, line);
        gy_add_note(b, "one kernel in %d lanes: radix %d, radix %d", choice->kernels->lanes,
                    SMALL_SHAPES[shape].radix, SMALL_SHAPES[shape].columns);
    } else {
        gy_add_note(b, "one butterfly of radix %d, %d at a time", (int)line->n, usual.width);
    }
    const int64_t turns = batch.count / usual.width;
    const int64_t per_op = BYTES_PER_OP / (line->n * usual.width * b->complex_size);
    gy_line rest = *line;
    emit_turns(b, &usual, &rest, batch, per_op, turns / per_op);
    emit_turns(b, &usual, &rest, batch, turns % per_op, 1);
    emit_turns(b, &single, &rest, batch, batch.count % usual.width, 1);
}
