/* Roots of unity, correct to about half a unit of a double's last place, from two small tables. */
#ifndef GYRE_MATH_ROOTS_H
#define GYRE_MATH_ROOTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gy_complex {
    double re, im;
} gy_complex;

/* Angles count steps of an eighth of a turn over `order`, without the `shift` low bits that are
 * always 0. Only the first octant is stored. */
typedef struct gy_roots {
    int64_t order;
    int shift, fine_bits;
    const gy_complex *fine;   /* exp(i angle) - 1, for the low bits of an angle */
    const gy_complex *coarse; /* exp(i angle) and its rounding error, for the high bits */
    const gy_complex *upper;  /* for a small order, the roots of the upper half plane; or NULL */
} gy_roots;

size_t gy_roots_bytes(int64_t order);
void gy_roots_init(gy_roots *roots, int64_t order, void *memory);

/* exp(2 pi i k / order), for 0 <= k <= order / 2. */
gy_complex gy_upper_root(const gy_roots *roots, int64_t k);

/* exp(sign 2 pi i k / order), for 0 <= k < order and a sign of 1 or -1. */
static inline gy_complex gy_root(const gy_roots *roots, int64_t k, int sign) {
    const bool is_lower = 2 * k > roots->order;
    k = is_lower ? roots->order - k : k;
    const gy_complex w = roots->upper ? roots->upper[k] : gy_upper_root(roots, k);
    return (gy_complex){w.re, w.im * (is_lower ? -sign : sign)};
}

static inline gy_complex gy_scaled(gy_complex z, double factor) {
    return (gy_complex){z.re * factor, z.im * factor};
}

static inline gy_complex gy_product(gy_complex a, gy_complex b) {
    return (gy_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

#endif
