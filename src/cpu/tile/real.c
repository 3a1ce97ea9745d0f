/* Odd real transforms within a tile, at about half the cost of complex ones. */
#include "cpu/tile/real.h"

#include <string.h>

#include "cpu/tile/passes.h"
#include "plan/rader.h"

static void emit_real_butterflies(gy_builder *b, const gy_tile *tile, const gy_tile *part) {
    const gy_kernels *k = tile->recipe->kernels;
    const int radix = tile->recipe->radices[0];
    const int64_t count = part->recipe->n;
    const int legs = radix / 2;
    const gy_roots *roots = gy_roots_of(b->tables, tile->recipe->n);
    void *twiddles = gy_keep(b->tables, (size_t)(count * legs * b->complex_size));
    for (int64_t j = 0, i = 0; j < count; j++) {
        for (int leg = 1; leg <= legs; leg++) {
            gy_set_complex(b->tables, twiddles, i++, gy_root(roots, j * leg, -1));
        }
    }
    const bool is_matrix = gy_pass_is_matrix(tile->recipe, 0);
    gy_op *op = gy_emit(b, is_matrix ? k->real_matrix : (*k->real_pass)[radix], GY_TILE, GY_TILE,
                        tile->recipe->cycles - (legs + 1) * part->recipe->cycles);
    op->table = twiddles;
    op->pass.src_leg = part->size;
    gy_set_loops(op, (gy_level){count, gy_element_bytes(k), 0, legs * b->complex_size},
                 (gy_level){.count = 1});
    if (is_matrix) {
        gy_set_matrix(b, k, op, radix);
    }
}

/* After a first pass of odd radix r, part k holds the bins k + r j. The parts above r/2 would hold
 * only mirror images of the others' bins, so they are never computed. */
void gy_build_real_pass(gy_builder *b, gy_tile *tile) {
    const int64_t n = tile->recipe->n;
    tile->in = gy_new_positions(b, n);
    tile->out = gy_new_positions(b, n + 1);
    const int radix = tile->recipe->radices[0];
    const gy_tile *part = gy_tile_of(b, tile->recipe->inner, -1);
    const int64_t rest = n / radix;
    tile->size = (radix / 2 + 1) * part->size;
    for (int leg = 0; leg < radix; leg++) {
        for (int64_t j = 0; j < rest; j++) {
            tile->in[leg * rest + j] = (int32_t)(leg / 2 * part->size + part->in[2 * j + leg % 2]);
        }
    }
    tile->negated = memset(gy_temporary(b->tables, (size_t)n + 1), 0, (size_t)n + 1);
    for (int64_t bin = 0; bin <= n / 2; bin++) {
        tile->negated[2 * bin + 1] = bin % radix > radix / 2;
        const int64_t held = tile->negated[2 * bin + 1] ? n - bin : bin;
        gy_set_element(tile, tile->out, bin,
                       held % radix * part->size + part->out[2 * (held / radix)]);
    }
    emit_real_butterflies(b, tile, part);
    gy_emit_tiles(b, part, GY_TILE, radix / 2 + 1, part->size, 0);
}

/* The load's kernel also sums its input, and the store's takes two results for each bin. */
void gy_build_twisted(gy_builder *b, gy_tile *tile) {
    const gy_recipe *recipe = tile->recipe;
    const gy_kernels *k = recipe->kernels;
    const int64_t p = recipe->n;
    const gy_step step =
        recipe->rewrite->apply(b->tables, gy_transform_of(GYRE_R2C, p, -1), recipe->inner->n);
    const gy_tile core = gy_convolution_tile(b, recipe->inner, &step);
    tile->size = core.size + 2 * gy_element_bytes(k);

    const uint32_t *powers = gy_generator_powers(b->tables, p);
    gy_factor_cursor twists = gy_first_factor(b->tables, &step.load.segments->factors, false);
    void *factors = gy_keep(b->tables, (size_t)(p * b->complex_size));
    tile->in = gy_new_positions(b, p);
    tile->in[0] = (int32_t)core.size;
    for (int64_t j = 0; j < p - 1; j++) {
        tile->in[powers[j]] = core.in[2 * j];
        gy_set_complex(b->tables, factors, j, gy_next_factor(&twists));
    }
    gy_emit_tile_op(b, k->tile->twist, GY_TILE, p - 1, gy_keep_positions(b, core.in, p - 1, 2),
                    factors)
        ->dst.offset = core.size;
    gy_emit_tile_zeros(b, tile, GY_TILE, core.in + 2 * (p - 1), 2 * (recipe->inner->n - p + 1), 1);
    gy_emit_tiles(b, &core, GY_TILE, 1, 0, 0);

    const gy_rader_bin *bins = gy_real_rader_bins(b->tables, &step);
    int32_t *results = gy_keep(b->tables, (size_t)p * sizeof *results);
    factors = gy_keep(b->tables, (size_t)(p * b->complex_size));
    tile->out = gy_new_positions(b, p + 1);
    gy_set_element(tile, tile->out, 0, core.size + gy_element_bytes(k));
    for (int64_t i = 0; i < p - 1; i++) {
        const gy_rader_bin *bin = &bins[i / 2];
        results[i] = core.out[2 * bin->results[i % 2]];
        gy_set_complex(b->tables, factors, i, bin->factors[i % 2]);
        gy_set_element(tile, tile->out, bin->bin, results[i - i % 2]);
    }
    gy_emit_tile_op(b, k->tile->untwist, GY_TILE, p / 2, results, factors)->dst.offset = core.size;
}
