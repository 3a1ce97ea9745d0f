/* A transform of n = n1 n2 as two sweeps over a matrix of n1 rows.
 *
 * The first transforms the columns, multiplies by twiddles and writes them as rows. The second
 * transforms the columns of that in place, which leaves bin k1 + n1 k2 in row k2. For odd real
 * lengths only k1 <= n1/2 is computed, and the upper half of the rows holds the mirror images of
 * the other bins. C2R takes the same way backwards.
 *
 * In place, the first sweep needs a second array, unless n2 divides n1. Then the matrix is n1 / n2
 * interleaved squares, and transposing each where it lies turns every column into the row that the
 * sweep is to write. */
#include <math.h>

#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/sweep.h"
#include "cpu/stages/move.h"
#include "cpu/stages/swap.h"
#include "math/factor.h"

static gy_view strided(gy_view view, int64_t factor) {
    return (gy_view){view.at, view.stride * factor};
}

enum { MOST_LOPSIDED = 32 };

/* A further sweep is as fast as a second array, once that is beyond the caches. */
static bool swaps(const gy_builder *b, const gy_line *line, int64_t n1) {
    const int64_t n2 = line->n / n1;
    return line->aliased && line->kind == GYRE_C2C && line->in_length == line->n &&
           gy_is_contiguous(b, line->src) && gy_is_contiguous(b, line->dst) &&
           line->n * b->complex_size > GY_L3_BYTES / 4 && n1 % n2 == 0 &&
           n1 / n2 <= MOST_LOPSIDED && n1 <= GY_MAX_TILE_LENGTH;
}

static bool plan_sweeps(gy_builder *b, const gy_choice *choice, const gy_line *line,
                        gy_view between, gy_sweep sweeps[2]) {
    const int64_t n1 = choice->size;
    const int64_t n2 = line->n / n1;
    const bool to_real = line->kind == GYRE_C2R;
    const int64_t columns = to_real ? n2 / 2 + 1 : n2;
    const int64_t rows = line->kind == GYRE_R2C ? n1 / 2 + 1 : n1;
    const gy_view middle = strided(between, rows);
    sweeps[0] = (gy_sweep){.line = {.kind = to_real ? GYRE_C2C : line->kind,
                                    .n = n1,
                                    .in_length = n1,
                                    .sign = line->sign,
                                    .scale = line->scale,
                                    .src = strided(line->src, n2),
                                    .dst = between},
                           .lanes = {columns, line->src.stride, middle.stride},
                           .twiddle_order = line->n,
                           .mirrored_src = to_real};
    sweeps[1] = (gy_sweep){.line = {.kind = to_real ? GYRE_C2R : GYRE_C2C,
                                    .n = n2,
                                    .in_length = columns,
                                    .sign = line->sign,
                                    .scale = 1,
                                    .src = middle,
                                    .dst = strided(line->dst, n1)},
                           .lanes = {rows, between.stride, line->dst.stride},
                           .mirrored_dst = line->kind == GYRE_R2C};
    if (swaps(b, line, n1)) {
        sweeps[0].line.src = line->src;
        sweeps[0].lanes.src = middle.stride;
        sweeps[0].phases = n1 / n2;
    }
    sweeps[0].line.is_cold = sweeps[1].line.is_cold =
        line->is_cold || 2 * rows * columns * b->complex_size > GY_L2_BYTES;
    if (rows < choice->kernels->lanes || n1 > GY_MAX_TILE_LENGTH || n2 > GY_MAX_TILE_LENGTH) {
        return false;
    }
    sweeps[0].line.algorithm = sweeps[1].line.algorithm = line->algorithm;
    return gy_find_recipe(b, choice->kernels, &sweeps[0]) &&
           gy_find_recipe(b, choice->kernels, &sweeps[1]);
}

/* For any factors. A real length has half the work. */
static double least_cycles(const gy_kernels *k, const gy_line *line) {

    const gy_tuning *t = k->tuning;
    const double around =
        (t->twiddled_transpose + 2 * t->fused_load + 2 * t->fused_store - t->least_factor[2]) *
        (double)line->n;
    return (gy_least_cycles(k, line->n) + gy_work_cycles(k, around)) /
           (line->kind == GYRE_C2C ? k->lanes : 2 * k->lanes);
}

/* The part of the lanes that the better filled sweep uses. */
static double best_filling(const gy_kernels *k, const gy_line *line, int64_t n1) {
    const int64_t n2 = line->n / n1;
    const int64_t lines[2] = {line->kind == GYRE_C2R ? n2 / 2 + 1 : n2,
                              line->kind == GYRE_R2C ? n1 / 2 + 1 : n1};
    const int64_t last = k->lanes - 1;
    return fmax((double)lines[0] / (double)((lines[0] + last) & ~last),
                (double)lines[1] / (double)((lines[1] + last) & ~last));
}

/* In a frame of its own, as room for any length's divisors is a quarter of planning's stack. */
__attribute__((noinline)) static const int64_t *list_divisors(gy_tables *tables, int64_t n,
                                                              int *count) {
    int64_t divisors[GY_MAX_DIVISORS];
    *count = gy_divisors(n, divisors);
    const size_t bytes = (size_t)*count * sizeof *divisors;
    return memcpy(gy_temporary(tables, bytes), divisors, bytes);
}

static void offer(gy_search *s) {
    enum { MANY_DIVISORS = 16, LEAST_OPS = 10 };
    const gy_line *line = s->line;
    const int64_t n = line->n;
    /* In cache, a spreading pass that fills its lanes always beats a whole sweep. */
    const bool is_beaten = s->best.number == GY_SPREAD_NUMBER &&
                           s->best.size % s->best.kernels->lanes == 0 &&
                           n * s->b->complex_size <= GY_L2_BYTES / 4;
    if (is_beaten || line->mapped || (line->kind != GYRE_C2C && n % 2 == 0) ||
        !(gy_allows(line, GYRE_ALGORITHM_BUTTERFLIES) || gy_allows(line, GYRE_ALGORITHM_MATRIX))) {
        return;
    }
    int count = 0;
    const int64_t *divisors = list_divisors(s->b->tables, n, &count);
    /* With many divisors, some are near enough to the square root. */
    const int64_t lopsided = count > MANY_DIVISORS ? MOST_LOPSIDED : n;
    bool must_swap = false;
    for (int i = 0; i < count; i++) {
        must_swap |= swaps(s->b, line, divisors[i]);
    }
    for (int width = 0; width < gy_spreading_widths(s); width++) {
        const gy_kernels *k = s->b->widths[width];
        const double least = s->lines * least_cycles(k, line);
        const double ops = s->lines * LEAST_OPS * k->tuning->op_cycles;
        for (int i = 1; i < count - 1 && gy_may_win(s, ops + least); i++) {
            const int64_t n1 = divisors[i];
            const int64_t n2 = n / n1;
            if (n1 / n2 <= lopsided && n2 / n1 <= lopsided && swaps(s->b, line, n1) == must_swap &&
                gy_may_win(s, ops + least / best_filling(k, line, n1))) {
                gy_consider(s, GY_TWO_SWEEPS_NUMBER, k, n1);
            }
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    gy_sweep sweeps[2];
    if (!plan_sweeps(b, choice, line, gy_any_contiguous(b), sweeps)) {
        return INFINITY;
    }
    const double bytes =
        (double)(line->n * (line->kind == GYRE_C2C ? b->complex_size : b->real_size));
    double total = gy_sweep_cycles(b, &sweeps[0]) + gy_sweep_cycles(b, &sweeps[1]) +
                   3 * gy_memory_cycles(choice->kernels, bytes, 2 * bytes);
    if (line->in_length < gy_input_count(line)) {
        total += gy_copy_cycles(b, line->src, line->n, gy_reads_reals(line));
    }
    return total;
}

static void emit_swaps(gy_builder *b, gy_array at, int64_t n1, int64_t n2) {
    const ptrdiff_t size = b->complex_size;
    gy_array same = at;
    GY_NOTE(b, "transpose squares of %d in place", (int)n2);
    const gy_loop loop = gy_loop_open(b, n1 / n2, &at, n2 * size, &same, n2 * size);
    gy_emit_swap(
        b, at.re,
        (gy_swap_args){.side = n2, .size = size, .row_stride = n1 * size, .column_stride = size});
    gy_loop_close(b, &loop);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    gy_line staged = *line;
    if (line->in_length < gy_input_count(line)) {
        gy_stage_input(b, &staged);
    }
    const int64_t n1 = choice->size;
    const int64_t n2 = line->n / n1;
    gy_view between = line->dst;
    if (line->kind != GYRE_C2C) {
        between = gy_scratch_line(b, (line->n + (n1 > n2 ? n1 : n2)) / 2);
    } else if (swaps(b, &staged, n1)) {
        emit_swaps(b, staged.src.at, n1, n2);
    } else if (staged.aliased || !gy_is_contiguous(b, line->dst)) {
        between = gy_scratch_line(b, line->n);
    }
    gy_sweep sweeps[2];
    plan_sweeps(b, choice, &staged, between, sweeps);
    for (int i = 0; i < 2; i++) {
        GY_NOTE(b, "sweep %d of 2, length %d in %s", i + 1, (int)sweeps[i].line.n,
                gy_recipe_text(b, sweeps[i].recipe));
        gy_emit_sweep(b, &sweeps[i]);
    }
}

const gy_scheme gy_two_sweeps_scheme = {
    .name = "two sweeps", .offer = offer, .cycles = cycles, .emit = emit};
