/* Tries each axis's few good lengths with all of the others'. */
#include "cpu/jobs/tiling.h"

#include <math.h>

#include "cpu/jobs/runner.h"
#include "math/factor.h"
#include "plan/jobs/convolution.h"

enum {
    MOST_DIRECT_TAPS = 256, /* a longer sum in order would pass the error bound */
    DIRECT_TILE_BYTES = 16 << 10,
    MOST_LENGTHS = 24,
    TILE_CYCLES = 300
};

/* Of a transform's time, for a length that is no power of two. */
static const double ROUGH_FACTOR = 1.3;

double gy_transform_cycles(const gy_kernels *k, int rank, const int64_t *lengths, bool is_complex) {
    double vectors = (is_complex ? 2.0 : 1.0) / k->lanes;
    double work = 2;
    for (int d = 0; d < rank; d++) {
        vectors *= (double)lengths[d];
        work += 2 * log2((double)lengths[d]) * (lengths[d] & (lengths[d] - 1) ? ROUGH_FACTOR : 1);
        work += d < rank - 1 && lengths[d] > 1 ? 4 : 0;
    }
    const double bytes = vectors * k->vector_bytes;
    const double lines = bytes / GY_CACHE_LINE;
    /* The caches hold less and less of it, from where it no longer fits beside its tables. */
    const double traffic = 3 * k->tuning->from_l2 * fmax(0, log2(bytes / (GY_L1_BYTES / 8.0)));
    return vectors * work * k->tuning->cycles_per_work + lines * traffic;
}

typedef struct candidate {
    int64_t length, step;
    bool wraps;
} candidate;

static int list_candidates(const gy_filter_axis *axis, bool is_periodic, bool is_halved,
                           candidate list[MOST_LENGTHS]) {
    int count = 0;
    /* With zeros around the signal, what wraps around must only miss the outputs that are kept. */
    const int64_t least = is_periodic ? axis->outputs + axis->taps - 1
                                      : gy_most(gy_most(axis->first + axis->outputs, axis->taps),
                                                axis->length + axis->taps - 1 - axis->first);
    if (is_periodic && axis->taps <= axis->length && axis->length <= GY_MAX_LENGTH &&
        !(is_halved && axis->length % 2) && gy_largest_prime_factor(axis->length) <= 13) {
        list[count++] = (candidate){axis->length, axis->outputs, true};
    }
    if (least <= GY_MAX_LENGTH / 2) {
        /* Many twos make the faster transforms. */
        for (int64_t twos = is_halved ? 2 : 1; twos <= 64 && (twos <= 2 || twos < least);
             twos *= 4) {
            list[count++] = (candidate){twos * gy_next_smooth(gy_divide_up(least, twos)),
                                        axis->outputs, !is_periodic};
        }
    }
    for (int64_t length = 1 + is_halved; length <= GY_MAX_LENGTH && count < MOST_LENGTHS;
         length *= 2) {
        if (length >= least) {
            list[count++] = (candidate){length, axis->outputs, !is_periodic};
            break;
        }
        if (length >= axis->taps) {
            list[count++] = (candidate){length, length - axis->taps + 1, false};
        }
    }
    return count;
}

static double tile_count(const gy_filtering *f, const gy_tiling *tiling) {
    double tiles = (double)f->channels;
    for (int d = 0; d < GY_FILTER_RANK; d++) {
        tiles *= (double)gy_divide_up(f->axes[d].outputs, tiling->steps[d]);
    }
    return tiles;
}

static double product(const int64_t *counts) {
    return (double)counts[0] * (double)counts[1] * (double)counts[2];
}

/* Making the tables counts, as some transforms, since many plans are run once. */
static double spectral_cycles(const gy_kernels *k, const gy_filtering *f, const gy_tiling *tiling) {
    const double transform = gy_transform_cycles(k, GY_FILTER_RANK, tiling->lengths, f->is_complex);
    const double vectors = product(tiling->lengths) * (1 + f->is_complex) / k->lanes;
    const double rows = (double)tiling->lengths[0] * (double)tiling->lengths[1];
    return tile_count(f, tiling) * (2 * transform + 6 * vectors + 20 * rows + TILE_CYCLES) +
           (double)(f->filters + 3) * transform;
}

static gy_tiling direct_tiling(const gy_kernels *k, const gy_filtering *f) {
    enum { LEAST_ROW = 256, MOST_ROWS = 16 };
    gy_tiling tiling = {.is_direct = true};
    int64_t room = DIRECT_TILE_BYTES / (k->vector_bytes / k->lanes << f->is_complex);
    for (int d = 0; d < GY_FILTER_RANK; d++) {
        const gy_filter_axis *axis = &f->axes[d];
        const int64_t most = d < GY_FILTER_RANK - 1 ? MOST_ROWS : gy_most(room, LEAST_ROW);
        tiling.steps[d] = gy_least(axis->outputs, most);
        tiling.lengths[d] = tiling.steps[d] + axis->taps - 1;
        room /= tiling.steps[d];
    }
    return tiling;
}

static double direct_cycles(const gy_kernels *k, const gy_filtering *f, const gy_tiling *tiling) {
    const int64_t *steps = tiling->steps;
    const int64_t reals = steps[2] << f->is_complex;
    /* A short row has too few sums to hide their latency. */
    const double vectors =
        (double)(steps[0] * steps[1] * gy_most(gy_divide_up(reals, k->lanes), 4));
    const double tap_cycles = f->is_complex || k->vector_bytes == GY_CACHE_LINE ? 1.2 : 0.7;
    return tile_count(f, tiling) *
           (vectors * (tap_cycles * (double)gy_tap_count(f) + 4) + TILE_CYCLES);
}

gy_tiling gy_choose_tiling(const gy_kernels *k, const gy_filtering *filtering) {
    gy_tiling best = direct_tiling(k, filtering);
    double least =
        gy_tap_count(filtering) <= MOST_DIRECT_TAPS ? direct_cycles(k, filtering, &best) : INFINITY;
    candidate lists[GY_FILTER_RANK][MOST_LENGTHS];
    int counts[GY_FILTER_RANK];
    for (int d = 0; d < GY_FILTER_RANK; d++) {
        counts[d] = list_candidates(&filtering->axes[d], filtering->is_periodic,
                                    d == GY_FILTER_RANK - 1 && !filtering->is_complex, lists[d]);
    }
    for (int choice = 0; choice < counts[0] * counts[1] * counts[2]; choice++) {
        gy_tiling tiling = {.is_direct = false};
        for (int d = 0, rest = choice; d < GY_FILTER_RANK; rest /= counts[d++]) {
            const candidate *taken = &lists[d][rest % counts[d]];
            tiling.lengths[d] = taken->length;
            tiling.steps[d] = taken->step;
            tiling.wraps[d] = taken->wraps;
        }
        const double cycles = spectral_cycles(k, filtering, &tiling);
        if (cycles < least) {
            least = cycles;
            best = tiling;
        }
    }
    return best;
}
