/* Real-to-real transforms within a tile, by the formulas in cpu/r2r.h. Every reordering goes into
 * the tile's positions, which leaves a rotation of pairs and a few signs. */
#include <math.h>

#include "cpu/tile/tile.h"

typedef struct build {
    gy_builder *b;
    gy_tile *tile;
    const gy_tile *inner;
    gy_r2r r2r;
    int64_t n;
    bool is_sine;
    /* The next `rescale` op. */
    int32_t *positions;
    double *factors;
    int64_t count;
} build;

static void add_copy(build *r, int32_t from, int32_t to, double factor) {
    if (from != to || factor != 1) {
        r->positions[2 * r->count] = from;
        r->positions[2 * r->count + 1] = to;
        r->factors[r->count++] = factor;
    }
}

static void add_factor(build *r, int32_t at, double factor) {
    add_copy(r, at, at, factor);
}

static void emit_copies(build *r) {
    if (r->count) {
        int32_t *positions = gy_keep(r->b, (size_t)r->count * 2 * sizeof *positions);
        void *factors = gy_keep(r->b, (size_t)(r->count * r->b->real_size));
        for (int64_t i = 0; i < r->count; i++) {
            positions[2 * i] = r->positions[2 * i];
            positions[2 * i + 1] = r->positions[2 * i + 1];
            gy_set_real(r->b, factors, i, r->factors[i]);
        }
        gy_emit_tile_op(r->b, r->tile->recipe->kernels->tile->rescale, GY_TILE, r->count, positions,
                        factors);
    }
    r->count = 0;
}

static void emit_inner(build *r) {
    emit_copies(r);
    gy_emit_tiles(r->b, r->inner, GY_TILE, 1, 0, 0);
}

/* Multiplies the elements from `first` to before `end` by scale w^(start + step k), w being the
 * root of the given order and sign. A flip of -1 conjugates the element before, or after. */
typedef struct rotation {
    int64_t first, end, order, start, step;
    int sign;
    double scale, flip_before, flip_after;
} rotation;

static void emit_rotation(const build *r, const int32_t *elements, rotation t) {
    const gy_roots *roots = gy_roots_of(r->b, t.order);
    gy_mixer mixer = gy_mixer_start(r->b, t.end - t.first);
    for (int64_t k = t.first; k < t.end; k++) {
        const gy_complex w = gy_scaled(gy_root(roots, t.start + t.step * k, t.sign), t.scale);
        gy_mixer_add(r->b, &mixer, elements[2 * k], elements[2 * k + 1],
                     (double[4]){w.re, -w.im * t.flip_before, w.im * t.flip_after,
                                 w.re * t.flip_before * t.flip_after});
    }
    gy_emit_mix(r->b, r->tile->recipe->kernels->tile->mix, &mixer);
}

static void reverse_if_sine(const build *r, int32_t *positions) {
    for (int64_t j = 0; r->is_sine && j < r->n / 2; j++) {
        const int32_t other = positions[r->n - 1 - j];
        positions[r->n - 1 - j] = positions[j];
        positions[j] = other;
    }
}

static void place_halfcomplex(const build *r, int32_t *positions, const int32_t *bins) {
    for (int64_t k = 0; k < r->n; k++) {
        positions[k] = 2 * k <= r->n ? bins[2 * k] : bins[2 * (r->n - k) + 1];
    }
}

/* The sine kinds negate the odd elements. */
static void place_folded(build *r, int32_t *positions, const int32_t *reals) {
    for (int64_t j = 0; j < r->n; j++) {
        positions[j] = reals[j % 2 ? r->n - 1 - j / 2 : j / 2];
        add_factor(r, positions[j], r->is_sine && j % 2 ? -1 : 1);
    }
}

static void build_type_1(build *r) {
    const gy_tile *inner = r->inner;
    const int64_t period = inner->recipe->n;
    const int32_t ends[2] = {inner->in[0], inner->in[period / 2]};
    for (int64_t j = 0; j < r->n; j++) {
        r->tile->in[j] = inner->in[j + r->is_sine];
        r->tile->out[j] = inner->out[2 * (j + r->is_sine) + r->is_sine];
    }
    for (int64_t j = 1; j < period / 2; j++) {
        add_copy(r, inner->in[j], inner->in[period - j], r->is_sine ? -1 : 1);
    }
    if (r->is_sine) {
        gy_emit_tile_op(r->b, inner->recipe->kernels->tile->zero, GY_TILE, 2,
                        gy_keep_positions(r->b, inner->in, 2, (int)(period / 2)), NULL);
    }
    add_factor(r, ends[0], gy_end_weight(r->r2r, GY_INPUT));
    add_factor(r, ends[1], gy_end_weight(r->r2r, GY_INPUT));
    emit_inner(r);
    add_factor(r, r->tile->out[0], gy_end_weight(r->r2r, GY_OUTPUT));
    add_factor(r, r->tile->out[r->n - 1], gy_end_weight(r->r2r, GY_OUTPUT));
}

static void build_type_2(build *r) {
    const int64_t n = r->n;
    int32_t *out = r->tile->out;
    place_folded(r, r->tile->in, r->inner->in);
    emit_inner(r);
    emit_rotation(r, r->inner->out, (rotation){1, (n + 1) / 2, 4 * n, 0, 1, -1, 2, 1, -1});
    place_halfcomplex(r, out, r->inner->out);
    add_factor(r, out[0], 2 * gy_end_weight(r->r2r, GY_OUTPUT));
    add_factor(r, out[n / 2], n % 2 ? 1 : M_SQRT2);
    reverse_if_sine(r, out);
}

static void build_type_3(build *r) {
    const int64_t n = r->n;
    int32_t *in = r->tile->in;
    place_halfcomplex(r, in, r->inner->in);
    add_factor(r, in[0], gy_end_weight(r->r2r, GY_INPUT));
    add_factor(r, in[n / 2], n % 2 ? 1 : M_SQRT2);
    reverse_if_sine(r, in);
    emit_rotation(r, r->inner->in, (rotation){1, (n + 1) / 2, 4 * n, 0, 1, 1, 1, -1, 1});
    emit_inner(r);
    place_folded(r, r->tile->out, r->inner->out);
}

static void build_even_type_4(build *r) {
    const int64_t n = r->n;
    for (int64_t j = 0; j < n; j++) {
        r->tile->in[j] = r->inner->in[j % 2 ? n - j : j];
        r->tile->out[j] = r->inner->out[j % 2 ? n - j : j];
    }
    reverse_if_sine(r, r->tile->in);
    emit_rotation(r, r->inner->in, (rotation){0, n / 2, 8 * n, 1, 4, -1, 1, 1, 1});
    emit_inner(r);
    emit_rotation(r, r->inner->out,
                  (rotation){0, n / 2, 8 * n, 0, 4, -1, 2, 1, r->is_sine ? 1 : -1});
}

static void place_walked(build *r, gy_side side, int32_t *positions, const int32_t *hartley) {
    for (int parity = 0; parity < 2; parity++) {
        const gy_walk walk = gy_walk_of(r->r2r.kind, r->n, side, parity);
        for (int64_t t = 0, j = parity; j < r->n; t++, j += 2) {
            positions[j] = hartley[(walk.first + t * walk.step) % r->n];
            add_factor(r, positions[j], t % 2 ? -walk.sign : walk.sign);
        }
    }
}

static void build_type_4(build *r) {
    if (r->n % 2 == 0) {
        build_even_type_4(r);
        return;
    }
    r->tile->gain *= M_SQRT2;
    place_walked(r, GY_INPUT, r->tile->in, r->inner->in);
    emit_inner(r);
    place_walked(r, GY_OUTPUT, r->tile->out, r->inner->out);
}

static void build_to_halfcomplex(build *r) {
    r->tile->in = r->inner->in;
    emit_inner(r);
    place_halfcomplex(r, r->tile->out, r->inner->out);
}

static void build_from_halfcomplex(build *r) {
    place_halfcomplex(r, r->tile->in, r->inner->in);
    emit_inner(r);
    r->tile->out = r->inner->out;
}

static void build_hartley(build *r) {
    const int32_t *out = r->tile->out;
    build_to_halfcomplex(r);
    gy_mixer mixer = gy_mixer_start(r->b, r->n / 2);
    for (int64_t k = 1; 2 * k < r->n; k++) {
        gy_mixer_add(r->b, &mixer, out[k], out[r->n - k], (double[4]){1, -1, 1, 1});
    }
    gy_emit_mix(r->b, r->tile->recipe->kernels->tile->mix, &mixer);
}

void gy_build_r2r(gy_builder *b, gy_tile *tile) {
    static void (*const BUILD[])(build *) = {[GYRE_DCT1] = build_type_1,
                                             [GYRE_DST1] = build_type_1,
                                             [GYRE_DCT2] = build_type_2,
                                             [GYRE_DST2] = build_type_2,
                                             [GYRE_DCT3] = build_type_3,
                                             [GYRE_DST3] = build_type_3,
                                             [GYRE_DCT4] = build_type_4,
                                             [GYRE_DST4] = build_type_4,
                                             [GYRE_TO_HALFCOMPLEX] = build_to_halfcomplex,
                                             [GYRE_FROM_HALFCOMPLEX] = build_from_halfcomplex,
                                             [GYRE_HARTLEY] = build_hartley};
    const gy_recipe *recipe = tile->recipe;
    const int64_t n = recipe->n;
    build r = {.b = b,
               .tile = tile,
               .inner = gy_tile_of(b, recipe->inner, gy_r2r_inner(recipe->r2r.kind, n).sign),
               .r2r = recipe->r2r,
               .n = n,
               .is_sine = gy_is_sine(recipe->r2r.kind),
               .positions = gy_new_positions(b, 2 * n),
               .factors = gy_temporary(b, (size_t)n * sizeof(double))};
    tile->size = r.inner->size;
    tile->gain = r.inner->gain;
    tile->in = gy_new_positions(b, n);
    tile->out = gy_new_positions(b, n);
    BUILD[r.r2r.kind](&r);
    emit_copies(&r);
}
