/* Rader's and Bluestein's algorithms within a tile. Rader's permutations cost nothing here, since
 * they only change the positions of the input and the output. */
#include "cpu/cost.h"
#include "cpu/spectrum.h"
#include "cpu/tile/passes.h"

static void *new_sequence(gy_builder *b, const gy_tile *tile) {
    return gy_temporary(b, (size_t)(tile->recipe->inner->n * b->complex_size));
}

/* The ops before a convolution need its positions, so its own are set aside. */
static gy_tile build_core(gy_builder *b, const gy_tile *tile, void *sequence) {
    const gy_list_mark mark = gy_list_open(b);
    gy_tile core =
        gy_emit_convolution(b, tile->recipe->inner, sequence, tile->recipe->method == GY_RADER);
    core.list = gy_list_close(b, mark, false);
    return core;
}

static void emit_padded(gy_builder *b, const gy_tile *core, int64_t filled) {
    const int64_t zeros = 2 * (core->recipe->n - filled);
    if (zeros) {
        gy_emit_tile_op(b, core->recipe->kernels->tile->zero, GY_TILE, zeros,
                        gy_keep_positions(b, core->in + 2 * filled, zeros, 1), NULL);
    }
    gy_emit_tiles(b, core, GY_TILE, 1, 0, 0);
}

static uint32_t *generator_powers(gy_builder *b, int64_t p) {
    uint32_t *powers = gy_temporary(b, (size_t)p * sizeof *powers);
    gy_generator_powers(p, powers);
    return powers;
}

void gy_build_rader(gy_builder *b, gy_tile *tile) {
    const int64_t p = tile->recipe->n;
    const ptrdiff_t element = gy_element_bytes(tile->recipe->kernels);
    const uint32_t *powers = generator_powers(b, p);
    void *sequence = new_sequence(b, tile);
    gy_rader_sequence(b, sequence, tile->recipe->inner->n, p, powers, tile->sign);
    const gy_tile core = build_core(b, tile, sequence);

    tile->size = core.size + 2 * element;
    tile->in = gy_new_positions(b, 2 * p);
    tile->out = gy_new_positions(b, 2 * p);
    gy_set_element(tile, tile->in, 0, core.size);
    gy_set_element(tile, tile->out, 0, core.size + element);
    for (int64_t j = 0; j < p - 1; j++) {
        gy_set_element(tile, tile->in, powers[j], core.in[2 * j]);
        gy_set_element(tile, tile->out, powers[j], core.in[2 * j]);
    }
    emit_padded(b, &core, p - 1);
}

/* Serves real input too, whose half spectrum allows a shorter convolution. */
void gy_build_bluestein(gy_builder *b, gy_tile *tile) {
    const gy_tile_kernels *kernels = tile->recipe->kernels->tile;
    const bool is_real = tile->recipe->method == GY_REAL_BLUESTEIN;
    const int64_t n = tile->recipe->n;
    const int64_t outputs = is_real ? n / 2 + 1 : n;
    void *sequence = new_sequence(b, tile);
    gy_bluestein_sequence(b, sequence, tile->recipe->inner->n, n, n + outputs - 1, tile->sign);
    const gy_tile core = build_core(b, tile, sequence);

    tile->size = core.size;
    tile->in = tile->out = core.in;
    gy_mixer chirps = gy_mixer_start(b, n);
    gy_chirp chirp = gy_chirp_start(b, n, -tile->sign);
    for (int64_t j = 0; j < n; j++) {
        const gy_complex c = gy_chirp_next(&chirp);
        gy_mixer_add(b, &chirps, core.in[2 * j], core.in[2 * j + 1],
                     (double[4]){c.re, -c.im, c.im, c.re});
    }
    if (is_real) {
        tile->in = gy_new_positions(b, n);
        for (int64_t j = 0; j < n; j++) {
            tile->in[j] = core.in[2 * j];
        }
        gy_emit_tile_op(b, kernels->zero, GY_TILE, n, gy_keep_positions(b, core.in + 1, n, 2),
                        NULL);
    }
    gy_emit_mix(b, kernels->mix, &chirps);
    emit_padded(b, &core, n);
    chirps.count = outputs;
    gy_emit_mix(b, kernels->mix, &chirps);
    if (is_real) {
        gy_emit_tile_op(b, kernels->zero, GY_TILE, 1, gy_keep_positions(b, core.in + 1, n, 2),
                        NULL);
    }
}

/* Hartley's kernel cos + sin at the angle of g^(-t). */
static double hartley_term(const gy_roots *roots, const uint32_t *powers, int64_t t) {
    const gy_complex w = gy_root(roots, powers[t > 0 ? roots->order - 1 - t : -t], 1);
    return w.re + w.im;
}

/* For real input, Rader's sum is a real convolution with Hartley's kernel. Padded, it is a product
 * modulo z^(2 length) + 1, which real data lets us take modulo z^length - i alone. Twisting
 * element j by the j-th power of a root of i makes that a cyclic convolution, of half the length
 * that complex input needs. */
void gy_build_real_rader(gy_builder *b, gy_tile *tile) {
    const gy_kernels *k = tile->recipe->kernels;
    const int64_t p = tile->recipe->n;
    const int64_t half = (p - 1) / 2;
    const int64_t length = tile->recipe->inner->n;
    const uint32_t *powers = generator_powers(b, p);
    const gy_roots *roots = gy_roots_of(b, p);
    const gy_roots *twists = gy_roots_of(b, 4 * length);
    void *sequence = new_sequence(b, tile);
    for (int64_t t = 0; t < length; t++) {
        const double re = t < p - 1 ? hartley_term(roots, powers, t) : 0;
        const double im = length - t < p - 1 ? -hartley_term(roots, powers, t - length) : 0;
        const gy_complex w = gy_root(twists, t, 1);
        gy_set_complex(b, sequence, t, (gy_complex){re * w.re - im * w.im, re * w.im + im * w.re});
    }
    const gy_tile core = build_core(b, tile, sequence);

    tile->size = core.size + 2 * gy_element_bytes(k);
    tile->in = gy_new_positions(b, p);
    tile->in[0] = (int32_t)core.size;
    void *factors = gy_keep(b, (size_t)(p * b->complex_size));
    for (int64_t j = 0; j < p - 1; j++) {
        tile->in[powers[j]] = core.in[2 * j];
        gy_set_complex(b, factors, j, gy_root(twists, j, 1));
    }
    gy_emit_tile_op(b, k->tile->twist, GY_TILE, p - 1, gy_keep_positions(b, core.in, p - 1, 2),
                    factors)
        ->dst.offset = core.size;
    emit_padded(b, &core, p - 1);

    /* Result m belongs to bin g^(-m), and result m + half to its mirror image. */
    tile->out = gy_new_positions(b, p + 1);
    gy_set_element(tile, tile->out, 0, core.size + gy_element_bytes(k));
    gy_mixer pairs = gy_mixer_start(b, half);
    for (int64_t m = 0; m < half; m++) {
        const int64_t bin = powers[m ? p - 1 - m : 0];
        const int64_t mirror = bin > half ? m : m + half;
        const int64_t direct = bin > half ? m + half : m;
        const gy_complex u = gy_scaled(gy_root(twists, mirror, 1), 0.5);
        const gy_complex v = gy_scaled(gy_root(twists, direct, 1), 0.5);
        const int32_t position = core.in[mirror ? 2 * (length - mirror) : 0];
        gy_mixer_add(b, &pairs, position, core.in[direct ? 2 * (length - direct) : 0],
                     (double[4]){u.re, u.im, v.re, v.im});
        gy_set_element(tile, tile->out, bin > half ? p - bin : bin, position);
    }
    gy_emit_tile_op(b, k->tile->untwist, GY_TILE, half, pairs.positions, pairs.factors)
        ->dst.offset = core.size;
}
