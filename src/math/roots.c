/* Fills the tables behind gy_root. */
#include "math/roots.h"

#include "math/extended.h"

/* A plan looks at most roots of a small order several times, and they fit the caches. */
enum { LARGEST_LISTED_ORDER = 8192 };

static int shift_of(int64_t order) {
    return order % 2 ? 1 : order % 4 ? 2 : 3;
}

/* About half of the bits, but few enough that a fine step is small, so that its error is too. */
static int fine_bits(int64_t steps) {
    int bits = 0;
    while (steps >> (2 * bits + 2) > 0 && steps >> bits >= 16) {
        bits++;
    }
    return bits;
}

size_t gy_roots_bytes(int64_t order) {
    const int64_t steps = order >> shift_of(order);
    const int bits = fine_bits(steps);
    const int64_t listed = order <= LARGEST_LISTED_ORDER ? order / 2 + 1 : 0;
    return (size_t)((INT64_C(1) << bits) + 2 * ((steps >> bits) + 1) + listed) * sizeof(gy_complex);
}

static inline gy_complex in_octant(const gy_roots *roots, int64_t angle) {
    angle >>= roots->shift;
    const gy_complex *coarse = roots->coarse + 2 * (angle >> roots->fine_bits);
    const gy_complex fine = roots->fine[angle & ((INT64_C(1) << roots->fine_bits) - 1)];
    return (gy_complex){coarse->re + (coarse[1].re + (coarse->re * fine.re - coarse->im * fine.im)),
                        coarse->im +
                            (coarse[1].im + (coarse->re * fine.im + coarse->im * fine.re))};
}

static inline gy_complex in_quadrant(const gy_roots *roots, int64_t angle) {
    const bool is_steep = angle > roots->order;
    const gy_complex w = in_octant(roots, is_steep ? 2 * roots->order - angle : angle);
    return is_steep ? (gy_complex){w.im, w.re} : w;
}

gy_complex gy_upper_root(const gy_roots *roots, int64_t k) {
    const bool is_left = 4 * k > roots->order;
    const gy_complex w = in_quadrant(roots, is_left ? 4 * roots->order - 8 * k : 8 * k);
    return (gy_complex){is_left ? -w.re : w.re, w.im};
}

/* Copies what the order's symmetries allow. */
static void list_upper_roots(const gy_roots *roots, gy_complex *upper) {
    const int64_t n = roots->order;
    int64_t k = 0;
    for (; 8 * k <= n; k++) {
        upper[k] = in_octant(roots, 8 * k);
    }
    for (; 4 * k <= n; k++) {
        upper[k] = n % 4 ? in_quadrant(roots, 8 * k)
                         : (gy_complex){upper[n / 4 - k].im, upper[n / 4 - k].re};
    }
    for (; 2 * k <= n; k++) {
        const gy_complex w = n % 2 ? in_quadrant(roots, 4 * n - 8 * k) : upper[n / 2 - k];
        upper[k] = (gy_complex){-w.re, w.im};
    }
}

void gy_roots_init(gy_roots *roots, int64_t order, void *memory) {
    const int shift = shift_of(order);
    const int bits = fine_bits(order >> shift);
    const int64_t coarse_count = (order >> shift >> bits) + 1;
    const gy_extended step = gy_octant_step(order);
    gy_complex *fine = memory;
    gy_complex *coarse = fine + (INT64_C(1) << bits);
    for (int64_t i = 0; i < INT64_C(1) << bits; i++) {
        const gy_extended_complex w =
            gy_step_from_one(gy_times(step, gy_extend((double)(i << shift))));
        fine[i] = (gy_complex){w.re.high, w.im.high};
    }
    for (int64_t i = 0; i < coarse_count; i++) {
        const gy_extended_complex w =
            gy_step_from_one(gy_times(step, gy_extend((double)(i << bits << shift))));
        const gy_extended cosine = gy_plus(gy_extend(1), w.re);
        coarse[2 * i] = (gy_complex){cosine.high, w.im.high};
        coarse[2 * i + 1] = (gy_complex){cosine.low, w.im.low};
    }
    *roots = (gy_roots){
        .order = order, .shift = shift, .fine_bits = bits, .fine = fine, .coarse = coarse};
    if (order <= LARGEST_LISTED_ORDER) {
        list_upper_roots(roots, coarse + 2 * coarse_count);
        roots->upper = coarse + 2 * coarse_count;
    }
}
