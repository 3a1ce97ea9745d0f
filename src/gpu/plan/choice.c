/* Takes the fewest sweeps: a convolution only where passes cannot serve, and a real transform at
 * half its length where that adds none. */
#include "gpu/plan/choice.h"

#include <math.h>

#include "gpu/plan/shape.h"
#include "plan/bluestein.h"
#include "plan/rader.h"
#include "plan/real.h"

enum { PASSES_IN_A_SWEEP = 8 }; /* what its loads and stores cost, beside its passes */

/* Lines of a long convolution must start on sectors. */
static bool is_aligned(int64_t length) {
    return length < 256 || length % 16 == 0;
}

static double guess_of(const void *context, int64_t length) {
    (void)context;
    return is_aligned(length) ? (double)length : INFINITY;
}

static const gy_length_rule CANDIDATES = {.stretch = 2, .most = 33, .cost = guess_of};

/* Divides `n` into `count` lengths, as evenly as groups allow. */
static bool divide(const gy_batch *b, int64_t n, int count, int64_t *lengths) {
    gy_gpu_shape shape;
    if (count == 1) {
        lengths[0] = n;
        return gy_gpu_find_shape(b, 1, n, true, &shape);
    }
    const double even = pow((double)n, 1.0 / count);
    const int64_t most = b->emitter->limits.shared_bytes / b->emitter->tables.host->complex_size;
    for (int64_t length = (int64_t)ceil(even - 1e-6); length <= most && length < n; length++) {
        if (n % length == 0 && gy_gpu_find_shape(b, 1, length, true, &shape) &&
            divide(b, n / length, count - 1, lengths + 1)) {
            lengths[0] = length;
            return true;
        }
    }
    return false;
}

/* None if passes cannot serve the length. */
static gy_levels fewest_levels(const gy_batch *b, int64_t n) {
    gy_gpu_shape shape;
    gy_levels levels = {.count = 1, .lengths = {n}};
    bool fits = gy_gpu_find_shape(b, 1, n, gy_has_columns(b), &shape);
    while (!fits && levels.count < GY_GPU_MAX_LEVELS && gy_gpu_has_passes(b, n)) {
        fits = divide(b, n, ++levels.count, levels.lengths);
    }
    levels.count = fits ? levels.count : 0;
    return levels;
}

double gy_gpu_convolution_cost(const gy_batch *b, int64_t n) {
    const gy_levels levels = fewest_levels(b, n);
    int passes = (2 * levels.count - 1) * PASSES_IN_A_SWEEP;
    for (int level = 0; level < levels.count; level++) {
        gy_gpu_shape shape = {.pass_count = 0};
        gy_gpu_find_shape(b, 1, levels.lengths[level], false, &shape);
        passes += 2 * shape.pass_count;
    }
    return levels.count ? (double)passes * (double)n : INFINITY;
}

int64_t gy_gpu_convolution_length(const gy_batch *b, const gy_rewrite *rewrite,
                                  gy_transform whole) {
    int64_t lengths[GY_MAX_LENGTHS];
    const int count = gy_convolution_lengths(rewrite, whole, CANDIDATES, lengths);
    int best = 0;
    double best_cost = INFINITY;
    for (int i = 0; i < count && is_aligned(lengths[i]); i++) {
        const double cost = gy_gpu_convolution_cost(b, lengths[i]);
        if (cost < best_cost) {
            best_cost = cost;
            best = i;
        }
    }
    return lengths[best];
}

static void nest(gy_batch *b, const gy_rewrite *rewrite, gy_transform whole, int64_t length) {
    b->nest.steps[b->nest.depth++] = rewrite->apply(b->emitter->tables.host, whole, length);
}

/* For the innermost transform, as a forward one of complex numbers. */
static gy_levels choose_complex(gy_batch *b) {
    const gy_transform inner = gy_innermost(&b->nest)->transform;
    const bool is_rader = b->algorithm == GYRE_ALGORITHM_RADER;
    const bool is_forced = inner.n > 2 && (is_rader || b->algorithm == GYRE_ALGORITHM_BLUESTEIN);
    const gy_levels levels = fewest_levels(b, inner.n);
    if (levels.count && !is_forced) {
        return levels;
    }
    gy_transform whole = gy_transform_of(GYRE_C2C, inner.n, -1);
    whole.outputs = inner.outputs;
    const gy_rewrite *rewrite = is_rader ? &gy_rader : &gy_bluestein;
    const int64_t length = is_rader && fewest_levels(b, whole.n - 1).count
                               ? whole.n - 1
                               : gy_gpu_convolution_length(b, rewrite, whole);
    nest(b, rewrite, whole, length);
    return fewest_levels(b, length);
}

gy_levels gy_gpu_choose(gy_batch *b) {
    const gy_transform plain = b->nest.steps->transform;
    if (plain.kind != GYRE_C2C && plain.n % 2 == 0) {
        nest(b, &gy_halving, gy_transform_of(plain.kind, plain.n, -1), 0);
        const gy_levels levels = choose_complex(b);
        /* A load can mirror in any sweep, but a store needs its whole line in one group. */
        if (plain.kind == GYRE_C2R || levels.count == 1) {
            return levels;
        }
        b->nest.depth = 1;
    }
    return choose_complex(b);
}
