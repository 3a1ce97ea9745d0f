/* Complex arithmetic with real and imaginary parts in separate vectors, as tiles hold them. */
#ifndef GYRE_CPU_KERNELS_SPLIT_H
#define GYRE_CPU_KERNELS_SPLIT_H

#include "cpu/isa/vector.h"

typedef struct split {
    vec re, im;
} split;

INLINE split load_split(const char *from) {
    return (split){in_register(*(const vec *)from), in_register(*(const vec *)(from + VECTOR))};
}

INLINE void store_split(char *to, split z) {
    *(vec *)to = z.re;
    *(vec *)(to + VECTOR) = z.im;
}

/* Entry `index` of a table of complex numbers, in all lanes. */
INLINE split broadcast(const void *table, ptrdiff_t index) {
    const real *entry = (const real *)table + 2 * index;
    return (split){splat(entry[0]), splat(entry[1])};
}

INLINE split multiply(split a, split b) {
    return (split){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINE split unzip(vec low, vec high) {
    return (split){SHUFFLE(low, high, UNZIP_EVEN), SHUFFLE(low, high, UNZIP_ODD)};
}

INLINE split load_interleaved(const char *from) {
    return unzip(load_vec(from), load_vec(from + VECTOR));
}

INLINE void store_interleaved(char *to, split z) {
    store_vec(to, SHUFFLE(z.re, z.im, ZIP_LOW));
    store_vec(to + VECTOR, SHUFFLE(z.re, z.im, ZIP_HIGH));
}

/* The same with number j in lane j. Only AVX-512 does that in one shuffle. */
#define EVEN_LANES(i) (2 * (i))
#define ODD_LANES(i) (2 * (i) + 1)
#define LOW_HALVES(i) ((i) / 2 + (i) % 2 * LANES)
#define HIGH_HALVES(i) (LOW_HALVES(i) + PAIRS)

INLINE split load_in_order(const char *from) {
    const vec low = load_vec(from);
    const vec high = load_vec(from + VECTOR);
    if (CHUNKS == 4) {
        return (split){SHUFFLE(low, high, EVEN_LANES), SHUFFLE(low, high, ODD_LANES)};
    }
    const split z = unzip(low, high);
    return (split){SHUFFLE(z.re, z.re, LANE_OF_TRANSFORM), SHUFFLE(z.im, z.im, LANE_OF_TRANSFORM)};
}

INLINE void store_in_order(char *to, split z) {
    if (CHUNKS == 4) {
        store_vec(to, SHUFFLE(z.re, z.im, LOW_HALVES));
        store_vec(to + VECTOR, SHUFFLE(z.re, z.im, HIGH_HALVES));
    } else {
        store_interleaved(to, (split){SHUFFLE(z.re, z.re, TRANSFORM_IN_LANE),
                                      SHUFFLE(z.im, z.im, TRANSFORM_IN_LANE)});
    }
}

#endif
