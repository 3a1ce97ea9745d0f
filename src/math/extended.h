/* Numbers of over 75 bits, each the sum of two doubles, since long double has only 53 on some
 * systems. Fusing a product into a sum does them no harm, and an overflow makes them NaN. */
#ifndef GYRE_MATH_EXTENDED_H
#define GYRE_MATH_EXTENDED_H

#include <stdint.h>
#include <string.h>

typedef struct gy_extended {
    double high; /* the nearest double */
    double low;
} gy_extended;

typedef struct gy_extended_complex {
    gy_extended re, im;
} gy_extended_complex;

static inline gy_extended gy_extend(double x) {
    return (gy_extended){.high = x};
}

static inline gy_extended gy_negated(gy_extended x) {
    return (gy_extended){.high = -x.high, .low = -x.low};
}

static inline gy_extended gy_renormalized(double large, double small) {
    const double high = large + small;
    return (gy_extended){.high = high, .low = small - (high - large)};
}

static inline gy_extended gy_plus(gy_extended a, gy_extended b) {
    const double sum = a.high + b.high;
    const double of_b = sum - a.high;
    return gy_renormalized(sum, (a.high - (sum - of_b)) + (b.high - of_b) + (a.low + b.low));
}

/* The first 26 bits, of which a product is exact. */
static inline double gy_head(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    bits &= UINT64_MAX << 27;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline gy_extended gy_times(gy_extended a, gy_extended b) {
    const double head_a = gy_head(a.high);
    const double head_b = gy_head(b.high);
    return gy_renormalized(head_a * head_b,
                           head_a * (b.high - head_b + b.low) + (a.high - head_a + a.low) * b.high);
}

static inline gy_extended gy_over(gy_extended a, gy_extended b) {
    const double guess = a.high / b.high;
    return gy_renormalized(guess, gy_plus(a, gy_times(gy_extend(-guess), b)).high / b.high);
}

/* For a finite x > 0, to about 2^-64 of the result. */
gy_extended gy_logarithm(double x);
gy_extended gy_square_root(double x);

/* An eighth of a turn over `order`. */
gy_extended gy_octant_step(int64_t order);

/* exp(i angle) - 1 in the first octant, to about 2^-64. */
gy_extended_complex gy_step_from_one(gy_extended angle);

/* exp(2 pi i k / order), for k >= 0. */
gy_extended_complex gy_extended_root(int64_t k, int64_t order);

#endif
