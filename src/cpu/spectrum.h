/* The fixed sequences that Rader's and Bluestein's algorithms convolve with.
 *
 * A convolution here is two forward transforms, which gives y[m] = sum_j x[j] h[-m-j]. Both
 * algorithms can be written with the sum j + m, so they store their sequence backwards and need no
 * inverse transform. */
#ifndef GYRE_CPU_SPECTRUM_H
#define GYRE_CPU_SPECTRUM_H

#include "cpu/builder.h"

/* Transforms n interleaved numbers forward, in place, times scale/n. */
void gy_compute_spectrum(gy_builder *b, void *data, int64_t n, double scale);

/* g^j modulo a prime p for a generator g, for j < p - 1. */
void gy_generator_powers(int64_t p, uint32_t *powers);

/* X[g^m] - x[0] = sum_j x[g^j] w^(g^(j+m)). `length` is p - 1, or at least 2p - 3. */
void gy_rader_sequence(gy_builder *b, void *sequence, int64_t length, int64_t p,
                       const uint32_t *powers, int sign);

/* Steps through the chirp exp(sign pi i j^2 / n), reducing j^2 in integers. */
typedef struct gy_chirp {
    const gy_roots *roots;
    int sign;
    int64_t square, step;
} gy_chirp;

static inline gy_chirp gy_chirp_start(gy_builder *b, int64_t n, int sign) {
    return (gy_chirp){gy_roots_of(b, 2 * n), sign, 0, 1};
}

static inline gy_complex gy_chirp_next(gy_chirp *chirp) {
    const int64_t order = chirp->roots->order;
    const gy_complex value = gy_root(chirp->roots, chirp->square, chirp->sign);
    chirp->square += chirp->step;
    chirp->square -= chirp->square >= order ? order : 0;
    chirp->step += 2;
    chirp->step -= chirp->step >= order ? order : 0;
    return value;
}

/* X[m] = conj c[m] sum_j (conj c[j] x[j]) c[j+m] with the chirp c, for j + m < `terms`. */
void gy_bluestein_sequence(gy_builder *b, void *sequence, int64_t length, int64_t n, int64_t terms,
                           int sign);

#endif
