/* Vectors of complex numbers that lie apart in memory, for one or two chunks. */
#ifndef GYRE_CPU_ISA_STRIDED_H
#define GYRE_CPU_ISA_STRIDED_H

#include "cpu/isa/vector.h"

/* A complex float moves as one double. */
typedef double loose_double __attribute__((aligned(GY_BITS / 8)));
typedef double chunk __attribute__((vector_size(16), aligned(GY_BITS / 8)));

INLINE chunk load_chunk(const char *from, ptrdiff_t stride) {
    if (GY_BITS == 64) {
        return *(const chunk *)from;
    }
    return (chunk){*(const loose_double *)from, *(const loose_double *)(from + stride)};
}

INLINE void store_chunk(char *to, ptrdiff_t stride, chunk value) {
    if (GY_BITS == 64) {
        *(chunk *)to = value;
    } else {
        *(loose_double *)to = value[0];
        *(loose_double *)(to + stride) = value[1];
    }
}

#if GY_VECTOR_BYTES == 32
#include <immintrin.h>

INLINE vec load_strided_pairs(const char *from, ptrdiff_t stride) {
    return (vec)_mm256_insertf128_pd(_mm256_castpd128_pd256(load_chunk(from, stride)),
                                     load_chunk(from + CHUNK / 2 * stride, stride), 1);
}

INLINE void store_strided_pairs(char *to, ptrdiff_t stride, vec value) {
    store_chunk(to, stride, _mm256_castpd256_pd128((__m256d)value));
    store_chunk(to + CHUNK / 2 * stride, stride, _mm256_extractf128_pd((__m256d)value, 1));
}

#else

typedef union chunks {
    vec whole;
    chunk parts[CHUNKS];
} chunks;

INLINE vec load_strided_pairs(const char *from, ptrdiff_t stride) {
    return (chunks){.parts = {load_chunk(from, stride)}}.whole;
}

INLINE void store_strided_pairs(char *to, ptrdiff_t stride, vec value) {
    store_chunk(to, stride, (chunks){value}.parts[0]);
}

#endif
#endif
