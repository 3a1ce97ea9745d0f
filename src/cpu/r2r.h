/* The mathematics of the real-to-real kinds that tiles, single lines and matrices share.
 *
 * With X as the forward transform of v, and w = exp(-i pi / 2n):
 *   type 1  v is the even or odd extension of x, and y is the real or imaginary part of X.
 *   DCT2    v is x folded, the even elements rising and the odd ones falling from the end, and
 *           y[k] - i y[n-k] = 2 w^k X[k]. DCT3 takes the same way back.
 *   DCT4    of even n: v[j] = w^(2j + 1/2) (x[2j] + i x[n-1-2j]), of length n/2, and
 *           y[2k] - i y[n-1-2k] = 2 w^(2k) X[k]. For odd n see gy_walk.
 * DST2 is DCT2 with the odd inputs negated and the outputs reversed. DST3 and DST4 are their DCTs
 * with the inputs reversed and the odd outputs negated. */
#ifndef GYRE_CPU_R2R_H
#define GYRE_CPU_R2R_H

#include "core/problem.h"
#include "cpu/builder.h"

static inline bool gy_is_sine(gyre_r2r_kind kind) {
    return kind >= GYRE_DST1 && kind <= GYRE_DST4;
}

/* The transform that does the work of a kind. */
typedef struct gy_inner_transform {
    gyre_kind kind;
    gy_r2r r2r;
    int64_t n;
    int sign;
} gy_inner_transform;

gy_inner_transform gy_r2r_inner(gyre_r2r_kind kind, int64_t n);

/* The factor of an input, or of an output, that the orthogonal variant weights. */
double gy_end_weight(gy_r2r r2r, gy_side side);

/* As 8 and an odd n are coprime, type 4 of that length is sqrt 2 times Hartley's transform with
 * both sides permuted and signed. Element 2t + parity of a side is element (first + t step) mod n
 * of Hartley's, times sign (-1)^t. */
typedef struct gy_walk {
    int64_t first, step; /* both from 0 to n-1 */
    int sign;
} gy_walk;

gy_walk gy_walk_of(gyre_r2r_kind kind, int64_t n, gy_side side, int parity);

/* The factor of x[j] in y[k]. */
double gy_r2r_entry(gy_builder *b, gy_r2r r2r, int64_t n, int64_t k, int64_t j);

#endif
