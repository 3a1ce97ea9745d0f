/* Real transforms within a tile. A lane never holds parts of two transforms, so a NaN in one
 * cannot reach another. */
#include <string.h>

#include "cpu/cost.h"
#include "cpu/tile/passes.h"

/* The positions of the complex side are those of the inner transform, and one more element. */
void gy_build_halved(gy_builder *b, gy_tile *tile) {
    const gy_kernels *k = tile->recipe->kernels;
    const bool to_real = tile->recipe->method == GY_HALVED_C2R;
    const int64_t half = tile->recipe->n / 2;
    const gy_tile *inner = gy_tile_of(b, tile->recipe->inner, tile->sign);
    int32_t *bins = gy_new_positions(b, 2 * half + 2);
    memcpy(bins, to_real ? inner->in : inner->out, (size_t)half * 2 * sizeof *bins);
    gy_set_element(tile, bins, half, inner->size);
    tile->size = inner->size + gy_element_bytes(k);
    tile->in = to_real ? bins : inner->in;
    tile->out = to_real ? inner->out : bins;
    tile->gain = to_real ? 2 : 1;

    const int64_t count = half / 2;
    const gy_roots *roots = gy_roots_of(b, tile->recipe->n);
    int32_t *pairs = gy_keep(b, (size_t)(count + 1) * 2 * sizeof *pairs);
    void *factors = gy_keep(b, (size_t)(count * b->complex_size));
    for (int64_t i = 0; i <= count; i++) {
        pairs[2 * i] = bins[2 * i];
        pairs[2 * i + 1] = bins[2 * (half - i)];
    }
    for (int64_t i = 0; i < count; i++) {
        gy_complex t = gy_untangling_term(roots, i + 1, tile->sign, to_real);
        t.re += 0.5;
        gy_set_complex(b, factors, i, t);
    }
    if (to_real) {
        gy_emit_tile_op(b, k->tile->tangle, GY_TILE, count, pairs, factors);
    }
    gy_emit_tiles(b, inner, GY_TILE, 1, 0, 0);
    if (!to_real) {
        gy_emit_tile_op(b, k->tile->untangle, GY_TILE, count, pairs, factors);
    }
}

static void emit_real_butterflies(gy_builder *b, const gy_tile *tile, const gy_tile *part) {
    const gy_kernels *k = tile->recipe->kernels;
    const int radix = tile->recipe->radices[0];
    const int64_t count = part->recipe->n;
    const int legs = radix / 2;
    const gy_roots *roots = gy_roots_of(b, tile->recipe->n);
    void *twiddles = gy_keep(b, (size_t)(count * legs * b->complex_size));
    for (int64_t j = 0, i = 0; j < count; j++) {
        for (int leg = 1; leg <= legs; leg++) {
            gy_set_complex(b, twiddles, i++, gy_root(roots, j * leg, -1));
        }
    }
    const bool is_matrix = gy_pass_is_matrix(tile->recipe, 0);
    gy_op *op = gy_emit(b, is_matrix ? k->real_matrix : (*k->real_first)[radix], GY_TILE, GY_TILE,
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
    const gy_kernels *k = tile->recipe->kernels;
    const int64_t n = tile->recipe->n;
    tile->in = gy_new_positions(b, n);
    tile->out = gy_new_positions(b, n + 1);
    if (n == 1) {
        tile->size = gy_element_bytes(k);
        tile->in[0] = 0;
        gy_set_element(tile, tile->out, 0, 0);
        gy_emit_tile_op(b, k->tile->zero, GY_TILE, 1, gy_keep_positions(b, tile->out + 1, 1, 1),
                        NULL);
        return;
    }
    const int radix = tile->recipe->radices[0];
    const gy_tile *part = gy_tile_of(b, tile->recipe->inner, -1);
    const int64_t rest = n / radix;
    tile->size = (radix / 2 + 1) * part->size;
    for (int leg = 0; leg < radix; leg++) {
        for (int64_t j = 0; j < rest; j++) {
            tile->in[leg * rest + j] = (int32_t)(leg / 2 * part->size + part->in[2 * j + leg % 2]);
        }
    }
    tile->conjugated = gy_temporary(b, (size_t)(n / 2 + 1));
    for (int64_t bin = 0; bin <= n / 2; bin++) {
        tile->conjugated[bin] = bin % radix > radix / 2;
        const int64_t held = tile->conjugated[bin] ? n - bin : bin;
        gy_set_element(tile, tile->out, bin,
                       held % radix * part->size + part->out[2 * (held / radix)]);
    }
    emit_real_butterflies(b, tile, part);
    gy_emit_tiles(b, part, GY_TILE, radix / 2 + 1, part->size, 0);
}

static double imaginary_sign(const gy_tile *forward, int64_t bin) {
    return forward->conjugated && forward->conjugated[bin] ? -1 : 1;
}

/* The inverse transform of real input is the conjugate of the forward one. */
void gy_build_odd_r2c(gy_builder *b, gy_tile *tile) {
    const gy_tile *forward = gy_tile_of(b, tile->recipe->inner, -1);
    const int64_t half = tile->recipe->n / 2;
    tile->size = forward->size;
    tile->in = forward->in;
    tile->out = forward->out;
    int32_t *wrong = gy_new_positions(b, half);
    int64_t count = 0;
    for (int64_t bin = 1; bin <= half; bin++) {
        if (imaginary_sign(forward, bin) == tile->sign) {
            wrong[count++] = tile->out[2 * bin + 1];
        }
    }
    gy_emit_tiles(b, forward, GY_TILE, 1, 0, 0);
    if (count) {
        gy_emit_tile_op(b, tile->recipe->kernels->tile->negate, GY_TILE, count,
                        gy_keep_positions(b, wrong, count, 1), NULL);
    }
}

/* Through Hartley's transform, which is its own inverse: with X = a + i b, let R be the forward
 * transform of the reals a - sign b. Then x = Re R - Im R. */
void gy_build_odd_c2r(gy_builder *b, gy_tile *tile) {
    const gy_kernels *k = tile->recipe->kernels;
    const gy_tile *forward = gy_tile_of(b, tile->recipe->inner, -1);
    const int64_t n = tile->recipe->n;
    tile->size = forward->size + gy_element_bytes(k);
    tile->in = gy_new_positions(b, n + 1);
    tile->out = gy_new_positions(b, n);
    tile->in[0] = forward->in[0];
    tile->in[1] = (int32_t)forward->size; /* out of the way: DC's imaginary part is ignored */
    tile->out[0] = forward->out[0];
    gy_mixer before = gy_mixer_start(b, n / 2);
    gy_mixer after = gy_mixer_start(b, n / 2);
    for (int64_t j = 1; j <= n / 2; j++) {
        const double sign = imaginary_sign(forward, j);
        tile->in[2 * j] = forward->in[j];
        tile->in[2 * j + 1] = forward->in[n - j];
        tile->out[j] = forward->out[2 * j];
        tile->out[n - j] = forward->out[2 * j + 1];
        gy_mixer_add(b, &before, forward->in[j], forward->in[n - j],
                     (double[4]){1, -tile->sign, 1, tile->sign});
        gy_mixer_add(b, &after, tile->out[j], tile->out[n - j], (double[4]){1, -sign, 1, sign});
    }
    gy_emit_mix(b, k->tile->mix, &before);
    gy_emit_tiles(b, forward, GY_TILE, 1, 0, 0);
    gy_emit_mix(b, k->tile->mix, &after);
}
