/* One complex transform that stays in cache: the first pass spreads it over the lanes of a few
 * tiles, and what is left of it is then an ordinary batch. See kernels/spread.h. */
#include <math.h>

#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/choose.h"
#include "cpu/stages/move.h"
#include "cpu/stages/transfer.h"
#include "cpu/tile/passes.h"
#include "cpu/tile/search.h"

enum {
    /* Beyond this the twiddles are factored: a product for each, against their room in cache. */
    FULL_TABLE_BYTES = GY_L2_BYTES / 4,
    FINE_COLUMNS = 32,
    PREFETCH_BYTES = 256,
    /* Beyond this two sweeps are as fast, with smaller tables and less workspace. */
    LONGEST_BYTES = 8 * GY_L2_BYTES
};

typedef struct spread {
    const gy_kernels *k;
    const gy_line *line;
    int radix, groups;
    int64_t columns;
    bool factored;
    bool is_split; /* both ends work on split arrays directly */
    const gy_recipe *rest;
} spread;

/* The rest has no recipe if a tile cannot hold it. */
static spread spread_of(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const int radix = (int)choice->size;
    spread r = {.k = k,
                .line = line,
                .radix = radix,
                .groups = (radix + k->lanes - 1) / k->lanes,
                .columns = line->n / radix,
                .factored = line->n * b->complex_size > FULL_TABLE_BYTES};
    const bool crowded = gy_pass_crowds(line->n, line->dst.stride);
    r.rest = gy_best_passes(b, k, r.columns, line->algorithm, crowded ? GY_LAST_PASS : 0);
    r.is_split = line->src.stride == b->real_size && line->dst.stride == b->real_size &&
                 line->in_length == line->n && !r.factored && r.columns >= k->lanes &&
                 (*k->split_spread)[radix] && r.rest && gy_ends_with_butterfly(r.rest) &&
                 (*k->split_store)[r.rest->radices[r.rest->pass_count - 1]];
    return r;
}

static gy_kernel first_kernel(const spread *r) {
    return (r->is_split   ? *r->k->split_spread
            : r->factored ? *r->k->long_spread
                          : *r->k->spread)[r->radix];
}

/* The columns in each spreading butterfly. */
static int width_of(const spread *r) {
    return r->is_split ? r->k->lanes : r->k->lanes / 2;
}

static bool reads_input(const gy_builder *b, const spread *r) {
    return r->is_split || (gy_is_contiguous(b, r->line->src) && r->line->in_length == r->line->n);
}

/* Whether the last pass writes the output itself. */
static bool writes_output(const gy_builder *b, const spread *r) {
    return r->is_split || (gy_ends_with_butterfly(r->rest) && gy_is_contiguous(b, r->line->dst));
}

/* The spreading pass's output that the first lane of a tile holds. */
static int first_lane(const spread *r, int group) {
    return group < r->groups - 1 ? group * r->k->lanes : r->radix - r->k->lanes;
}

static gy_batch_view destination(const spread *r, int group) {
    const gy_view dst = r->line->dst;
    return (gy_batch_view){
        {gy_array_plus(dst.at, first_lane(r, group) * dst.stride), r->radix * dst.stride},
        dst.stride,
        false};
}

static double first_cycles(const spread *r) {
    const gy_tuning *t = r->k->tuning;
    const double per_vector =
        gy_transposing_work(r->k) + (r->factored ? t->long_spread : t->spread);
    const double moves = gy_work_cycles(r->k, r->groups * r->k->lanes * per_vector);
    return r->is_split ? (r->groups > 1 ? t->stacked_spread : 1) *
                             (gy_butterfly_cycles(r->k, r->radix, false) + 2 * moves)
                       : gy_interleaved_cycles(r->k, r->radix) + moves;
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    if (line->kind != GYRE_C2C || line->mapped || !gy_allows(line, GYRE_ALGORITHM_BUTTERFLIES)) {
        return;
    }
    for (int i = 0; i < gy_spreading_widths(s); i++) {
        const gy_kernels *k = s->b->widths[i];
        const double least = s->lines * gy_least_cycles(k, line->n) / k->lanes;
        for (int radix = k->lanes; radix <= GY_MAX_RADIX && gy_may_win(s, least); radix++) {
            const int filled = (radix + k->lanes - 1) / k->lanes * k->lanes;
            if (line->n % radix == 0 && gy_may_win(s, least * filled / radix)) {
                gy_consider(s, GY_SPREAD_NUMBER, k, radix);
            }
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_tuning *t = choice->kernels->tuning;
    const double bytes = (double)(line->n * b->complex_size);
    if (bytes > LONGEST_BYTES || !(*choice->kernels->spread)[choice->size]) {
        return INFINITY;
    }
    const spread r = spread_of(b, choice, line);
    const int width = width_of(&r);
    if (!r.rest || !first_kernel(&r) || r.columns < width) {
        return INFINITY;
    }
    const int64_t butterflies = (r.columns + width - 1) / width;
    const gy_batch_view dst = destination(&r, 0);
    const double store = writes_output(b, &r)
                             ? gy_work_cycles(r.k, t->fused_store * (double)r.columns)
                             : gy_transfer_cycles(b, r.k, &dst, r.columns) + 2 * t->op_cycles;
    double total = (double)butterflies * first_cycles(&r) + r.groups * (r.rest->cycles + store) +
                   t->op_cycles * (1 + r.rest->pass_count + (r.columns % width != 0)) +
                   2 * gy_memory_cycles(r.k, bytes, 3 * bytes);
    if (gy_legs_crowd(r.is_split ? 2 * r.radix : r.radix,
                      r.columns * (r.is_split ? b->real_size : b->complex_size))) {
        /* A line is evicted before its next vector is read. */
        total += gy_crowding_cycles(r.k, bytes * GY_CACHE_LINE / r.k->vector_bytes);
    }
    total += reads_input(b, &r) ? 0 : gy_copy_cycles(b, line->src, line->n, false);
    return total + (gy_access_of(b, &dst) == GY_SCATTERED
                        ? gy_copy_cycles(b, line->dst, line->n, false)
                        : 0);
}

/* The twiddles of `count` columns, from `first` on and `step` apart. */
static const void *twiddles(gy_builder *b, const spread *r, int64_t first, int64_t step,
                            int64_t count, double scale) {
    static char kind;
    const int sign = r->line->sign;
    const int lanes = r->k->lanes;
    void *table = NULL;
    if (gy_new_table(
            b->tables,
            (gy_key){.kind = &kind,
                     .object = r->is_split ? (const void *)r->k->split_spread : r->k,
                     .numbers = {sign * r->line->n, first * GY_MAX_RADIX + r->radix, step, count},
                     .scale = scale},
            count * r->groups * gy_element_bytes(r->k), &table)) {
        const gy_roots *roots = gy_roots_of(b->tables, r->line->n);
        for (int group = 0; group < r->groups; group++) {
            for (int lane = 0; lane < lanes; lane++) {
                const int64_t k =
                    first_lane(r, group) + (r->is_split ? lane : gy_transform_in_lane(r->k, lane));
                gy_set_roots(b->tables, table, 2 * group * lanes + lane,
                             2 * (int64_t)r->groups * lanes, lanes,
                             &(gy_root_run){roots, k * first, k * step, count, sign, scale});
            }
        }
    }
    return table;
}

/* `runs` runs of `run` columns each, from column `first` on. With factored twiddles, the table
 * goes on for `later_runs` more. */
static gy_op *emit_runs(gy_builder *b, const spread *r, const gy_tiles *tiles, int64_t first,
                        int64_t run, int64_t runs, int64_t later_runs) {
    const int width = width_of(r);
    const int64_t butterflies = run / width;
    const ptrdiff_t element = gy_element_bytes(r->k);
    const ptrdiff_t column_twiddles = r->groups * element;
    const ptrdiff_t leg = r->columns * r->line->src.stride;
    gy_op *op = gy_emit_arrays(
        b, first_kernel(r), gy_array_plus(r->line->src.at, first * r->line->src.stride),
        gy_array_plus((gy_array){tiles->at, tiles->at}, gy_position(tiles->tile, first)),
        (double)(butterflies * runs) * first_cycles(r));
    gy_set_loops(
        op, (gy_level){butterflies, r->k->vector_bytes, width * element, width * column_twiddles},
        (gy_level){runs, run * r->line->src.stride, gy_position(tiles->tile, run),
                   r->factored ? 0 : run * column_twiddles});
    op->pass.src_leg = -r->line->sign * leg;
    op->pass.wrap = r->line->sign < 0 ? 0 : r->radix * leg;
    op->pass.dst_leg = tiles->stride;
    op->pass.prefetch = r->line->n * b->complex_size > GY_L2_BYTES ? PREFETCH_BYTES : 0;
    if (r->factored) {
        op->table = twiddles(b, r, 0, 1, FINE_COLUMNS, r->line->scale);
        op->pass.second_table = twiddles(b, r, first, run, runs + later_runs, 1);
    } else {
        op->table = (const char *)twiddles(b, r, 0, 1, r->columns, r->line->scale) +
                    first * column_twiddles;
    }
    return op;
}

/* Factored twiddles make runs that are shorter than a padded tile's blocks. */
static void emit_blocks(gy_builder *b, spread r, gy_tiles tiles) {
    const int64_t block = tiles.tile->block;
    int64_t run = FINE_COLUMNS;
    while (block % run) {
        run /= 2;
    }
    gy_line line = *r.line;
    gy_array at = {tiles.at, tiles.at};
    const gy_loop loop = gy_loop_open(b, r.columns / block, &line.src.at, block * b->complex_size,
                                      &at, gy_position(tiles.tile, block));
    r.line = &line;
    tiles.at = at.re;
    emit_runs(b, &r, &tiles, 0, run, block / run, (r.columns - block) / run)
        ->pass.second_table_step = block / run * r.groups * gy_element_bytes(r.k);
    gy_loop_close(b, &loop);
}

static void emit_first_pass(gy_builder *b, const spread *r, const gy_tiles *tiles) {
    const int width = width_of(r);
    const int64_t block = tiles->tile->padded ? tiles->tile->block : r->columns;
    if (!r->factored) {
        emit_runs(b, r, tiles, 0, block, r->columns / block, 0);
    } else if (tiles->tile->padded) {
        emit_blocks(b, *r, *tiles);
    } else {
        const int64_t rest = block % FINE_COLUMNS;
        emit_runs(b, r, tiles, 0, FINE_COLUMNS, block / FINE_COLUMNS, 0);
        gy_divide_pass(b, r->groups * gy_element_bytes(r->k));
        if (rest >= width) {
            emit_runs(b, r, tiles, block - rest, rest, 1, 0);
        }
    }
    /* A last butterfly overlaps the one before. A padded tile has whole vectors in each block. */
    if (r->columns % width) {
        emit_runs(b, r, tiles, r->columns - width, width, 1, 0);
    }
}

static void emit_output(gy_builder *b, const spread *r, gy_tiles tiles, bool fused) {
    const int lanes = r->k->lanes;
    /* Two tiles are evenly spaced even if they overlap. */
    const int even = r->radix % lanes && r->groups > 2 ? r->groups - 1 : r->groups;
    for (int group = 0; group < r->groups; group += tiles.groups) {
        const gy_batch_view dst = destination(r, group);
        tiles.groups = fused && group == 0 ? even : 1;
        if (fused) {
            const gy_level groups = {tiles.groups, tiles.stride,
                                     first_lane(r, r->groups > 1) * dst.lane_stride, 0};
            gy_op *op =
                gy_emit_store_pass(b, tiles.tile, r->is_split ? r->k->split_store : r->k->store,
                                   tiles.at, groups, dst.view.at, dst.view.stride);
            op->pass.prefetch = r->line->n * b->complex_size > GY_L2_BYTES ? 2 * PREFETCH_BYTES : 0;
            gy_divide_pass(b, 0);
        } else {
            gy_emit_scatter(b, &tiles, &dst, r->columns, false);
        }
        tiles.at.offset += tiles.groups * tiles.stride;
    }
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    gy_line staged = *line;
    const spread r = spread_of(b, choice, &staged);
    const bool fused = writes_output(b, &r);
    GY_NOTE(b, "radix %d into %s", r.radix, gy_recipe_text(b, r.rest));

    if (!reads_input(b, &r)) {
        gy_stage_input(b, &staged);
    }
    gy_tiles tiles = {.tile = gy_tile_of(b, r.rest, line->sign), .lanes = r.k->lanes};
    tiles.stride = gy_tile_stride(tiles.tile, r.groups);
    tiles.at = gy_scratch(b, r.groups * tiles.stride);
    emit_first_pass(b, &r, &tiles);
    gy_emit_tiles(b, tiles.tile, tiles.at, r.groups, tiles.stride, fused ? GY_LAST_PASS : 0);
    emit_output(b, &r, tiles, fused);
}

const gy_scheme gy_spread_scheme = {
    .name = "spread", .offer = offer, .cycles = cycles, .emit = emit};
