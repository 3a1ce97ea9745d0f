/* Roots of unity, correct to about half a unit of a double's last place, from two small tables. */
#ifndef GYRE_MATH_ROOTS_H
#define GYRE_MATH_ROOTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gy_complex {
    double re, im;
} gy_complex;

/* Angles count steps of an eighth of a turn over `order`, and only the first octant is stored. */
typedef struct gy_roots {
    int64_t order;
    int fine_bits;
    const gy_complex *fine;   /* exp(i angle) - 1, for the low bits of an angle */
    const gy_complex *coarse; /* exp(i angle) and its rounding error, for the high bits */
} gy_roots;

size_t gy_roots_bytes(int64_t order);
void gy_roots_init(gy_roots *roots, int64_t order, void *memory);

/* exp(sign 2 pi i k / order), for 0 <= k < order and a sign of 1 or -1. */
static inline gy_complex gy_root(const gy_roots *roots, int64_t k, int sign) {
    const int64_t n = roots->order;
    int64_t angle = 8 * k;
    const int lower = angle > 4 * n;
    angle = lower ? 8 * n - angle : angle;
    const int left = angle > 2 * n;
    angle = left ? 4 * n - angle : angle;
    const int steep = angle > n;
    angle = steep ? 2 * n - angle : angle;

    const gy_complex *coarse = roots->coarse + 2 * (angle >> roots->fine_bits);
    const gy_complex fine = roots->fine[angle & ((INT64_C(1) << roots->fine_bits) - 1)];
    const double parts[2] = {
        coarse->re + (coarse[1].re + (coarse->re * fine.re - coarse->im * fine.im)),
        coarse->im + (coarse[1].im + (coarse->re * fine.im + coarse->im * fine.re))};
    return (gy_complex){parts[steep] * (1 - 2 * left), parts[!steep] * (sign - 2 * sign * lower)};
}

static inline gy_complex gy_scaled(gy_complex z, double factor) {
    return (gy_complex){z.re * factor, z.im * factor};
}

static inline gy_complex gy_product(gy_complex a, gy_complex b) {
    return (gy_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

#endif
