/* Loads and stores of a vector's first lanes that touch no memory beyond them. */
#ifndef GYRE_CPU_ISA_PARTIAL_H
#define GYRE_CPU_ISA_PARTIAL_H

#include <string.h>

#include "cpu/isa/vector.h"

#if GY_VECTOR_BYTES == 64 && defined(__AVX512F__)
#include <immintrin.h>

INLINE __mmask16 first_words(int lanes) {
    return (__mmask16)((1U << (lanes * GY_BITS / 32)) - 1);
}

/* `count` is from 0 to LANES. The other lanes are zero. */
INLINE vec load_first(const void *from, int count) {
    return (vec)_mm512_maskz_loadu_ps(first_words(count), from);
}

INLINE void store_first(void *to, vec value, int count) {
    _mm512_mask_storeu_ps(to, first_words(count), (__m512)value);
}

#else

INLINE vec load_first(const void *from, int count) {
#if GY_VECTOR_BYTES == 32
#define LANE_NUMBER(i) (i)
    typedef float words __attribute__((vector_size(32)));
    typedef int32_t word_mask __attribute__((vector_size(32)));
    const index_vec mask = (index_vec){EACH_LANE(LANE_NUMBER)} < (lane_index)count;
    return (vec)__builtin_ia32_maskloadps256((const words *)from, (word_mask)mask);
#else
    vec value = {0};
    UNROLLED for (int i = 0; i < LANES; i++) {
        if (i < count) {
            value[i] = ((const real *)from)[i];
        }
    }
    return value;
#endif
}

/* In pieces of falling size, because AVX2's masked stores are slow on AMD processors. */
INLINE void store_first(void *to, vec value, int count) {
    const char *lanes = (const char *)&value;
    ptrdiff_t done = 0;
    UNROLLED for (int piece = LANES; piece > 0; piece /= 2) {
        if (count & piece) {
            memcpy((char *)to + done, lanes + done, (size_t)(piece * REAL));
            done += piece * REAL;
        }
    }
}

#endif
#endif
