/* Expresses each transform from real to real as a forward Fourier transform between two maps.
 *
 * With w = exp(-2 pi i / 8n), v the input with its even elements rising and its odd ones falling,
 * and V the real transform of v:
 *   DCT2          y[k] - i y[n-k] = 2 w^(2k) V[k], and DCT3 is its transpose.
 *   DCT4, odd n   y[h+k] - i y[h-k] = 2 w^(n+2k) V[k] with h = (n-1)/2, once x[j] is negated where
 *                 j is 1 or 2 modulo 4.
 *   DCT4, even n  y[2k] - i y[n-1-2k] = 2 w^(4k) Z[k], Z being the complex transform of the n/2
 *                 numbers w^(4j+1) (x[2j] + i x[n-1-2j]).
 *   DCT1, DST1    The input is the real or the imaginary part of half a spectrum, and the output
 *                 is half of a period.
 * The other sines are cosines with alternating signs on one side and reversal on the other. */
#include "gpu/kernel.h"

typedef struct recipe {
    gyre_kind kind;
    int64_t length;
    double gain;
    gy_real_map in, out;
} recipe;

static recipe recipe_of(gyre_r2r_kind kind, int64_t n) {
    const gy_index_run rising = {0, 1};
    const gy_index_run falling = {n, -1};
    const gy_index_run evens = {0, 2};
    const gy_index_run odds = {n - 1, -2};
    const gy_real_map plain = {.re = rising};
    const gy_real_map reordered = {.re = evens, .folds = true};
    const int64_t period = gy_r2r_period(kind, n);
    switch (kind) {
    case GYRE_DCT1:
        return (recipe){GYRE_C2R, period, 1, plain, plain};
    case GYRE_DST1:
        return (recipe){GYRE_C2R, period, 1, {.im = {-1, 1}}, {.re = {-1, 1}}};
    case GYRE_DCT2:
    case GYRE_DST2:
        return (recipe){GYRE_R2C, n, 2, reordered, {rising, falling, {0, 2}, .conjugates = true}};
    case GYRE_DCT3:
    case GYRE_DST3:
        return (recipe){GYRE_C2R, n, 1, {rising, falling, .twiddle = {0, 2}}, reordered};
    case GYRE_DCT4:
    case GYRE_DST4:
        if (n % 2) {
            const gy_real_map in = {.re = evens, .folds = true, .signs = {1, 1}};
            const gy_real_map out = {{n / 2, 1}, {n / 2, -1}, {n, 2}, .conjugates = true};
            return (recipe){GYRE_R2C, n, 2, in, out};
        } else {
            const gy_real_map in = {evens, odds, .twiddle = {1, 4}};
            const gy_real_map out = {evens, odds, {0, 4}, .conjugates = true};
            return (recipe){GYRE_C2C, n / 2, 2, in, out};
        }
    case GYRE_TO_HALFCOMPLEX:
        return (recipe){GYRE_R2C, n, 1, plain, {.re = rising, .im = falling}};
    case GYRE_FROM_HALFCOMPLEX:
        return (recipe){GYRE_C2R, n, 1, {rising, falling, .conjugates = true}, plain};
    default:
        return (recipe){GYRE_R2C, n, 1, plain, {rising, falling, .mixes = true}};
    }
}

gy_step gy_r2r_as_fourier(gy_gpu_builder *g, const gy_step *step, gy_real_map maps[2]) {
    const gyre_r2r_kind kind = step->r2r.kind;
    const int64_t n = step->dims[step->axis].n;
    const recipe r = recipe_of(kind, n);
    maps[0] = r.in;
    maps[1] = r.out;
    const int bins = r.kind != GYRE_C2R;
    if (kind == GYRE_DST2 || kind == GYRE_DST3 || kind == GYRE_DST4) {
        maps[!bins].signs.step += 2;
        maps[bins].reversed = true;
    }
    for (int side = 0; side < 2; side++) {
        gy_real_map *map = &maps[side];
        map->kind = kind;
        map->n = n;
        map->weighs_last = step->r2r.orthogonal && kind == GYRE_DCT1;
        map->weighs_first = map->weighs_last || (step->r2r.orthogonal && side == bins);
        if (map->twiddle.step) {
            map->roots = gy_add_root_run(g, 8 * n, map->twiddle, n / 2 + 1, n <= GY_ONE_ROOT_TABLE);
        }
    }
    gy_step fourier = *step;
    fourier.kind = r.kind;
    fourier.dims[step->axis].n = r.length;
    fourier.scale *= r.gain;
    return fourier;
}
