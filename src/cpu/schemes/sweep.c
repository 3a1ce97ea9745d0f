/* A sweep: gathers a batch into tiles, one transform in each lane, transforms and scatters them.
 *
 * Several tiles go together where the lanes are neighbours in memory, so that each row of the
 * array is touched in a run of cache lines rather than in one. */
#include "cpu/schemes/sweep.h"

#include <math.h>
#include <stdlib.h>

#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/stages/prefetch.h"
#include "cpu/stages/transfer.h"
#include "cpu/tile/passes.h"
#include "cpu/tile/search.h"

enum { ROUNDS_PER_THREAD = 4 };

static gy_batch_view source_of(const gy_sweep *sweep) {
    return (gy_batch_view){sweep->line.src, sweep->lanes.src, gy_reads_reals(&sweep->line)};
}

static gy_batch_view destination_of(const gy_sweep *sweep) {
    return (gy_batch_view){sweep->line.dst, sweep->lanes.dst, gy_writes_reals(&sweep->line)};
}

static bool is_across(const gy_builder *b, gy_batch_view side) {
    return gy_access_of(b, &side) != GY_ROWS;
}

static bool has_only_rows(const gy_builder *b, const gy_sweep *sweep) {
    return !is_across(b, source_of(sweep)) &&
           (sweep->twiddle_order || !is_across(b, destination_of(sweep)));
}

/* Whether one op moves a side of all of a round's tiles. Otherwise each tile moves its rows by
 * itself, while it is in the first cache. */
static bool moves_at_once(const gy_builder *b, const gy_sweep *sweep, gy_batch_view side) {
    return is_across(b, side) || has_only_rows(b, sweep);
}

bool gy_find_recipe(gy_builder *b, const gy_kernels *k, gy_sweep *sweep) {
    const gy_line *line = &sweep->line;
    const bool is_complex = line->kind == GYRE_C2C;
    const bool first =
        is_complex && gy_pass_crowds(line->n, line->src.stride) && is_across(b, source_of(sweep));
    const bool last = is_complex && gy_pass_crowds(line->n, line->dst.stride) &&
                      is_across(b, destination_of(sweep));
    const int crowded = (first ? GY_FIRST_PASS : 0) | (last ? GY_LAST_PASS : 0);
    sweep->recipe = line->mapped
                        ? gy_best_mapped(b, k, line->mapped, line->algorithm)
                        : gy_best_recipe(b, k, line->kind, line->n, line->algorithm, crowded);
    return sweep->recipe != NULL;
}

/* The passes that can read or write full tiles' columns themselves. */
static int fused_edges(const gy_builder *b, const gy_sweep *sweep) {
    const gy_recipe *recipe = sweep->recipe;
    const gy_batch_view src = source_of(sweep);
    const gy_batch_view dst = destination_of(sweep);
    const bool first = recipe->method == GY_PASSES && recipe->pass_count > !recipe->inner &&
                       !gy_pass_is_matrix(recipe, 0) && gy_access_of(b, &src) == GY_PAIRS &&
                       sweep->line.in_length == recipe->n && !sweep->mirrored_src;
    const bool last = gy_ends_with_butterfly(recipe) && gy_access_of(b, &dst) == GY_PAIRS &&
                      !sweep->twiddle_order && !sweep->mirrored_dst;
    return (first ? GY_FIRST_PASS : 0) | (last ? GY_LAST_PASS : 0);
}

/* What one output takes in a tile. */
static ptrdiff_t output_bytes(const gy_sweep *sweep) {
    const gy_kernels *k = sweep->recipe->kernels;
    return gy_reads_reals(&sweep->line) && gy_writes_reals(&sweep->line) ? k->vector_bytes
                                                                         : gy_element_bytes(k);
}

/* More groups make longer runs in each row of the array, which pays only if that comes from memory.
 * Small tiles stay in the second cache that way. Large ones leave it anyway, and then go for
 * twice the run. */
static int groups_per_round(const gy_builder *b, const gy_sweep *sweep) {
    enum { RUN_BYTES = 512 };
    const gy_kernels *k = sweep->recipe->kernels;
    const ptrdiff_t element = output_bytes(sweep);
    const int64_t size = gy_output_count(&sweep->line) * element;
    const int64_t full = sweep->lanes.count / k->lanes;
    if (has_only_rows(b, sweep)) {
        /* Short tiles go together only to share the cost of starting each op. */
        const int64_t fitting = GY_L1_BYTES / 8 / size;
        return (int)(fitting < 1 || full < 1 ? 1 : fitting < full ? fitting : full);
    }
    const int64_t most = (size > GY_L1_BYTES ? 2 * RUN_BYTES : RUN_BYTES) / element;
    const int64_t least = (GY_CACHE_LINE + element - 1) / element;
    int64_t groups = (sweep->line.is_cold ? b->tile_budget : GY_L1_BYTES / 2) / size;
    groups = groups > most ? most : groups;
    groups = groups < least ? least : groups;
    return (int)(groups < full || full == 0 ? groups : full);
}

/* Scattered lanes are more streams than a processor's prefetcher follows. */
static double scattered_misses(const gy_builder *b, const gy_batch_view *side, int64_t elements) {
    return gy_access_of(b, side) == GY_SCATTERED
               ? (double)elements * fmin(1, fmin((double)llabs(side->view.stride),
                                                 (double)llabs(side->lane_stride)) /
                                                GY_CACHE_LINE)
               : 0;
}

static double tile_cycles(const gy_builder *b, const gy_sweep *sweep, int edges, int groups) {
    const gy_kernels *k = sweep->recipe->kernels;
    const gy_batch_view src = source_of(sweep);
    const gy_batch_view dst = destination_of(sweep);
    const int64_t outputs = gy_output_count(&sweep->line);
    const gy_tuning *t = k->tuning;
    const double fused = gy_work_cycles(k, t->fused_load * (double)sweep->line.n);
    const double tile_bytes = (double)(outputs * output_bytes(sweep));
    double cycles = sweep->recipe->cycles;
    cycles += edges & GY_FIRST_PASS ? fused
                                    : gy_transfer_cycles(b, k, &src, gy_input_count(&sweep->line)) +
                                          gy_memory_cycles(k, tile_bytes, 2 * tile_bytes);
    cycles += edges & GY_LAST_PASS ? fused
                                   : gy_transfer_cycles(b, k, &dst, outputs) +
                                         gy_memory_cycles(k, tile_bytes, 2 * tile_bytes);
    if (sweep->line.is_cold && is_across(b, src)) {
        /* Each run starts with a miss that nothing hides. */
        cycles += t->miss_cycles * (double)outputs / groups;
    }
    if (sweep->line.is_cold) {
        cycles +=
            t->miss_cycles * (scattered_misses(b, &src, k->lanes * gy_input_count(&sweep->line)) +
                              scattered_misses(b, &dst, k->lanes * outputs));
    }
    cycles += t->op_cycles * (sweep->recipe->pass_count + 4.0) / groups;
    return cycles +
           (sweep->twiddle_order ? gy_work_cycles(k, t->twiddled_transpose * (double)outputs) : 0);
}

static double least_cycles(const gy_kernels *k, const gy_line *line, double lines) {
    const gy_transform t =
        line->mapped ? line->mapped->transform : gy_transform_of(line->kind, line->n, -1);
    const double tile =
        gy_least_cycles(k, t.n) + gy_work_cycles(k, 2 * k->tuning->fused_store * (double)t.n);
    return ceil(lines / k->lanes) * tile * (t.kind == GYRE_C2C ? 1 : 0.5);
}

double gy_sweep_cycles(const gy_builder *b, const gy_sweep *sweep) {
    const int lanes = sweep->recipe->kernels->lanes;
    const int64_t full = sweep->lanes.count / lanes;
    double cycles = full ? (double)full * tile_cycles(b, sweep, fused_edges(b, sweep),
                                                      groups_per_round(b, sweep))
                         : 0;
    if (sweep->lanes.count % lanes) {
        cycles += sweep->recipe->kernels->tuning->partial_tile * tile_cycles(b, sweep, 0, 1);
    }
    return cycles;
}

static void emit_load_pass(gy_builder *b, const gy_tiles *tiles, const gy_batch_view *src,
                           double scale) {
    const gy_tile *tile = tiles->tile;
    const gy_kernels *k = tile->recipe->kernels;
    const int radix = tile->recipe->radices[0];
    const int64_t rest = tile->recipe->n / radix;
    const int64_t run = tile->padded ? tile->block : rest;
    const ptrdiff_t element = gy_element_bytes(k);
    const ptrdiff_t row = (radix - 1) * b->complex_size;
    const char *twiddles = gy_pass_twiddles(b, tile, 0, scale);
    const gy_level groups = {tiles->groups, element, tiles->stride, 0};
    const gy_level butterflies = {run, src->view.stride, element, row};
    for (int64_t j = 0; j < rest; j += run) {
        gy_op *op =
            gy_emit(b, (*k->load)[radix], gy_ref_plus(src->view.at.re, j * src->view.stride),
                    gy_ref_plus(tiles->at, gy_position(tile, j)),
                    gy_butterfly_cycles(k, radix, true) * (double)(run * tiles->groups));
        gy_set_loops(op, groups.count > 1 ? groups : butterflies,
                     groups.count > 1 ? butterflies : groups);
        op->table = twiddles + j * row;
        op->pass.src_leg = rest * src->view.stride;
        op->pass.dst_leg = gy_position(tile, rest);
        op->pass.scale = scale;
        op->pass.prefetch = tiles->is_cold ? src->view.stride : 0;
    }
}

static void emit_padding(gy_builder *b, const gy_tiles *one, const gy_line *line) {
    const int parts = gy_reads_reals(line) ? 1 : 2;
    const int64_t zeros = parts * (gy_input_count(line) - line->in_length);
    gy_emit_tile_zeros(b, one->tile, one->at, one->tile->in + parts * line->in_length, zeros, 1);
}

static void emit_each_tile(gy_builder *b, const gy_sweep *sweep, const gy_tiles *tiles, int edges) {
    const gy_line *line = &sweep->line;
    gy_batch_view src = source_of(sweep);
    gy_batch_view dst = destination_of(sweep);
    gy_tiles one = *tiles;
    one.groups = 1;
    for (int g = 0; g < tiles->groups; g++) {
        if (!moves_at_once(b, sweep, src)) {
            gy_emit_gather(b, &one, &src, line->in_length, sweep->mirrored_src, line->scale);
        }
        emit_padding(b, &one, line);
        gy_emit_tiles(b, one.tile, one.at, 1, 0, edges);
        if (sweep->twiddle_order) {
            gy_emit_transpose(b, &one, dst.view.at.re, sweep->lanes, sweep->twiddle_order);
        } else if (!moves_at_once(b, sweep, dst)) {
            gy_emit_scatter(b, &one, &dst, gy_output_count(line), sweep->mirrored_dst);
        }
        one.at.offset += one.stride;
        one.first_lane += one.lanes;
        src.view.at = gy_array_plus(src.view.at, one.lanes * src.lane_stride);
        dst.view.at = gy_array_plus(dst.view.at, one.lanes * dst.lane_stride);
    }
}

static void emit_tiles(gy_builder *b, const gy_sweep *sweep, gy_tiles tiles) {
    const gy_line *line = &sweep->line;
    const gy_kernels *k = sweep->recipe->kernels;
    const gy_batch_view src = source_of(sweep);
    const gy_batch_view dst = destination_of(sweep);
    const int edges = tiles.lanes == k->lanes ? fused_edges(b, sweep) : 0;
    const bool gathers = moves_at_once(b, sweep, src);
    const bool scatters = !sweep->twiddle_order && moves_at_once(b, sweep, dst);
    tiles.stride = gy_tile_stride(tiles.tile, tiles.groups);
    tiles.at = gy_scratch(b, tiles.groups * tiles.stride);

    if (edges & GY_FIRST_PASS) {
        emit_load_pass(b, &tiles, &src, line->scale);
    } else if (gathers) {
        gy_emit_gather(b, &tiles, &src, line->in_length, sweep->mirrored_src, line->scale);
    }
    if (sweep->mirrored_src && tiles.first_lane == 0) {
        gy_emit_tile_op(b, k->tile->clear_first_lane, gy_ref_plus(tiles.at, tiles.tile->in[1]),
                        tiles.lanes_per_index != 0, NULL, NULL);
    }
    if (gathers && scatters && line->in_length == gy_input_count(line)) {
        gy_emit_tiles(b, tiles.tile, tiles.at, tiles.groups, tiles.stride, edges);
    } else {
        emit_each_tile(b, sweep, &tiles, edges);
    }
    if (edges & GY_LAST_PASS) {
        const gy_level groups = {tiles.groups, tiles.stride, gy_element_bytes(k), 0};
        gy_emit_store_pass(b, tiles.tile, k->store, tiles.at, groups, dst.view.at, dst.view.stride)
            ->pass.prefetch = tiles.is_cold ? dst.view.stride : 0;
    } else if (scatters) {
        gy_emit_scatter(b, &tiles, &dst, gy_output_count(line), sweep->mirrored_dst);
    }
    b->scratch = tiles.at.offset;
}

/* The lanes that are left after the full rounds: some whole tiles, and a partial one. */
static void emit_rest(gy_builder *b, gy_sweep sweep, gy_tiles tiles, int64_t first) {
    const int64_t left = sweep.lanes.count - first;
    const int lanes = tiles.lanes;
    tiles.lanes_per_index = 0;
    tiles.first_lane = first;
    tiles.groups = (int)(left / lanes);
    if (tiles.groups) {
        emit_tiles(b, &sweep, tiles);
    }
    const int64_t whole = left - left % lanes;
    sweep.line.src.at = gy_array_plus(sweep.line.src.at, whole * sweep.lanes.src);
    sweep.line.dst.at = gy_array_plus(sweep.line.dst.at, whole * sweep.lanes.dst);
    tiles.first_lane += whole;
    tiles.groups = 1;
    tiles.lanes = (int)(left % lanes);
    if (tiles.lanes) {
        emit_tiles(b, &sweep, tiles);
    }
}

static const gy_tile *tile_of(gy_builder *b, const gy_sweep *sweep) {
    const gy_tile *tile = gy_tile_of(b, sweep->recipe, sweep->line.sign);
    if (sweep->phases < 2) {
        return tile;
    }
    const int64_t n = sweep->line.n;
    gy_tile *sorted = gy_temporary(b->tables, sizeof *sorted);
    *sorted = *tile;
    sorted->in = gy_new_positions(b, 2 * n);
    for (int64_t j = 0; j < 2 * n; j++) {
        const int64_t place = j / 2 % sweep->phases * (n / sweep->phases) + j / 2 / sweep->phases;
        sorted->in[2 * place + j % 2] = tile->in[j];
    }
    return sorted;
}

void gy_emit_sweep(gy_builder *b, const gy_sweep *whole) {
    gy_sweep sweep = *whole;
    gy_line *line = &sweep.line;
    gy_tiles tiles = {.tile = tile_of(b, &sweep),
                      .groups = groups_per_round(b, &sweep),
                      .lanes = sweep.recipe->kernels->lanes,
                      .is_cold = line->is_cold};
    /* Threads need several rounds each to finish together. Grouping changes no result. */
    while (b->threads > 1 && tiles.groups > 2 && tiles.is_cold &&
           sweep.lanes.count <
               (int64_t)ROUNDS_PER_THREAD * b->threads * tiles.groups * tiles.lanes) {
        tiles.groups = (tiles.groups + 1) / 2;
    }
    const int64_t width = (int64_t)tiles.groups * tiles.lanes;
    const int64_t full = sweep.lanes.count / width;
    const int64_t rounds = full + (sweep.lanes.count % width != 0);
    const gy_batch round = {width, sweep.lanes.src, sweep.lanes.dst};
    gy_loop loop =
        gy_loop_open(b, rounds, &line->src.at, width * round.src, &line->dst.at, width * round.dst);
    if (full) {
        const int first_op = b->op_count;
        tiles.lanes_per_index = rounds > 1 ? width : 0;
        emit_tiles(b, &sweep, tiles);
        if (tiles.is_cold && full > 1 && has_only_rows(b, &sweep)) {
            gy_prefetch_next_round(b, first_op, line, round);
        }
    }
    if (full && rounds > full) {
        gy_loop_begin_last(b, &loop);
    }
    if (rounds > full) {
        emit_rest(b, sweep, tiles, full * width);
    }
    gy_loop_close(b, &loop);
}

/* The size of a candidate that leaves the lines of a partial tile to another scheme. */
enum { LEAVES_REST = 1 };

static gy_batch rest_of(const gy_choice *choice) {
    const gy_batch all = choice->taken;
    return (gy_batch){choice->size == LEAVES_REST ? all.count % choice->kernels->lanes : 0, all.src,
                      all.dst};
}

static void offer(gy_search *s) {
    const gy_line *line = s->line;
    const bool has_rows = llabs(line->src.stride) <= s->b->complex_size &&
                          llabs(line->dst.stride) <= s->b->complex_size;
    for (int i = 0; i < s->b->width_count; i++) {
        const gy_kernels *k = s->b->widths[i];
        /* Long rows are better off one at a time than in tiles far beyond the cache, and one long
         * line would leave most of a tile empty. */
        const int64_t longest = has_rows ? GY_L2_BYTES / gy_element_bytes(k) : GY_MAX_TILE_LENGTH;
        if (!gy_may_win(s, least_cycles(k, line, s->lines))) {
            continue;
        }
        if (line->n <= (s->batch_count ? longest : GY_NARROW_LENGTH)) {
            gy_consider_batches(s, GY_SWEEP_NUMBER, k, 0);
        }
        if (line->n <= longest && s->batch_count) {
            gy_consider_batches(s, GY_SWEEP_NUMBER, k, LEAVES_REST);
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    enum { MANY_TILES = 8 }; /* beside which a partial one does not matter */
    const int lanes = choice->kernels->lanes;
    const gy_batch rest = rest_of(choice);
    gy_sweep sweep = {.line = *line, .lanes = choice->taken};
    sweep.lanes.count -= rest.count;
    const bool may_leave = rest.count && 2 * rest.count <= lanes && sweep.lanes.count &&
                           sweep.lanes.count < (int64_t)MANY_TILES * lanes;
    if ((choice->size == LEAVES_REST && !may_leave) ||
        !gy_find_recipe(b, choice->kernels, &sweep)) {
        return INFINITY;
    }
    return gy_sweep_cycles(b, &sweep) + (rest.count ? gy_estimate(b, line, rest).cycles : 0);
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_batch rest = rest_of(choice);
    gy_sweep sweep = {.line = *line, .lanes = choice->taken};
    sweep.lanes.count -= rest.count;
    gy_find_recipe(b, choice->kernels, &sweep);
    GY_NOTE(b, "one sweep in %s", gy_recipe_text(b, sweep.recipe));
    gy_emit_sweep(b, &sweep);
    if (rest.count) {
        sweep.line.src.at = gy_array_plus(line->src.at, sweep.lanes.count * rest.src);
        sweep.line.dst.at = gy_array_plus(line->dst.at, sweep.lanes.count * rest.dst);
        gy_emit_batch(b, &sweep.line, rest);
    }
}

const gy_scheme gy_sweep_scheme = {.name = "sweep", .offer = offer, .cycles = cycles, .emit = emit};
