/* The forward DFT in long double. It shares no code with the library. */
#ifndef CONFORMANCE_REFERENCE_H
#define CONFORMANCE_REFERENCE_H

#include <stdint.h>

typedef struct wide {
    long double re, im;
} wide;

static inline wide wide_add(wide a, wide b) {
    return (wide){a.re + b.re, a.im + b.im};
}

static inline wide wide_subtract(wide a, wide b) {
    return (wide){a.re - b.re, a.im - b.im};
}

static inline wide wide_multiply(wide a, wide b) {
    return (wide){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline wide wide_scale(wide a, long double factor) {
    return (wide){a.re * factor, a.im * factor};
}

static inline wide wide_conjugate(wide a) {
    return (wide){a.re, -a.im};
}

static inline long double wide_norm(wide a) {
    return a.re * a.re + a.im * a.im;
}

/* The n-th roots of unity, as two tables of about sqrt(n) entries. */
typedef struct roots {
    int64_t n;
    int fine_bits;
    wide *coarse, *fine;
} roots;

roots roots_create(int64_t n);
void roots_destroy(roots *table);

/* exp(-2 pi i k/n), for k >= 0. */
static inline wide root(const roots *table, int64_t k) {
    k %= table->n;
    return wide_multiply(table->coarse[k >> table->fine_bits],
                         table->fine[k & ((INT64_C(1) << table->fine_bits) - 1)]);
}

/* The definition itself: the sum of x[j] exp(-2 pi i jk/n) over j < count. */
wide reference_bin(const roots *table, const wide *x, int64_t count, int64_t k);

/* Transforms, in place, the middle axis of a packed array of outer by n by inner values. */
void reference_transform(wide *data, int64_t outer, int64_t n, int64_t inner);

#endif
