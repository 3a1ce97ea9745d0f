/* A square of reals between rows of the caller's array and the lanes of vectors. */
#ifndef GYRE_CPU_KERNELS_SQUARE_H
#define GYRE_CPU_KERNELS_SQUARE_H

#include "cpu/isa/partial.h"

/* v[j] gets real j of each row. Missing rows and reals are zero. */
INLINE void load_square(vec v[LANES], const char *from, ptrdiff_t stride, int rows, int reals) {
    UNROLLED for (int row = 0; row < LANES; row++, from += stride) {
        vec *lane = &v[LANE_OF_TRANSFORM(row)];
        if (row >= rows) {
            *lane = (vec){0};
        } else {
            *lane = reals == LANES ? load_vec(from) : load_first(from, reals);
        }
    }
    transpose(v);
}

INLINE void store_square(vec v[LANES], char *to, ptrdiff_t stride, int rows, int reals) {
    transpose(v);
    UNROLLED for (int row = 0; row < LANES; row++, to += stride) {
        if (row < rows && reals == LANES) {
            store_vec(to, v[LANE_OF_TRANSFORM(row)]);
        } else if (row < rows) {
            store_first(to, v[LANE_OF_TRANSFORM(row)], reals);
        }
    }
}

#endif
