/* Operations on whole vectors that C has no operator for. */
#ifndef GYRE_CPU_ISA_LANES_H
#define GYRE_CPU_ISA_LANES_H

#include <math.h>
#include <string.h>

#include "cpu/isa/vector.h"

#if defined(__x86_64__) && (GY_VECTOR_BYTES < 64 || defined(__AVX512F__))
#include <immintrin.h>
#define X86_BYTES GY_VECTOR_BYTES
#else
#define X86_BYTES 0
#endif

#if X86_BYTES == 64
#define INTRINSIC(name) _mm512_##name
#elif X86_BYTES == 32
#define INTRINSIC(name) _mm256_##name
#elif X86_BYTES == 16
#define INTRINSIC(name) _mm_##name
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

INLINE vec square_root(vec x) {
#if X86_BYTES && GY_BITS == 32
    return INTRINSIC(sqrt_ps)(x);
#elif X86_BYTES
    return INTRINSIC(sqrt_pd)(x);
#elif defined(__aarch64__) && GY_BITS == 32
    return vsqrtq_f32(x);
#elif defined(__aarch64__)
    return vsqrtq_f64(x);
#elif defined(__wasm_simd128__) && GY_BITS == 32
    return (vec)wasm_f32x4_sqrt((v128_t)x);
#elif defined(__wasm_simd128__)
    return (vec)wasm_f64x2_sqrt((v128_t)x);
#else
    for (int i = 0; i < LANES; i++) {
        x[i] = (real)sqrt(x[i]);
    }
    return x;
#endif
}

/* Of the result of a comparison. */
INLINE bool any_lane(index_vec mask) {
#if X86_BYTES == 64
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif X86_BYTES == 32
    return _mm256_movemask_ps((__m256)mask);
#elif X86_BYTES == 16
    return _mm_movemask_ps((__m128)mask);
#else
    lane_index any = 0;
    UNROLLED for (int i = 0; i < LANES; i++) {
        any |= mask[i];
    }
    return any;
#endif
}

/* As many 32-bit integers as a vector has lanes, and narrower ones. */
typedef int32_t words __attribute__((vector_size(4 * LANES)));
typedef uint16_t halfwords __attribute__((vector_size(2 * LANES)));

/* GCC widens a lane at a time unless it is told the instruction. */
#if X86_BYTES > 16 && LANES == 16
#define READ_8(from) _mm_loadu_si128(from)
#define READ_16(from) _mm256_loadu_si256(from)
#define WIDEN(from, sign, type, bits) _mm512_cvtep##sign##bits##_epi32(READ_##bits(from))
#elif X86_BYTES > 16 && LANES == 8
#define READ_8(from) _mm_loadu_si64(from)
#define READ_16(from) _mm_loadu_si128(from)
#define WIDEN(from, sign, type, bits) _mm256_cvtep##sign##bits##_epi32(READ_##bits(from))
#else
#define WIDEN(from, sign, type, bits)                                                              \
    { EACH_LANE(((const type *)(from))LANE_AT) }
#define LANE_AT(i) [i]
#endif

INLINE words load_words(const void *from, int bytes, bool is_signed) {
    words all;
    if (bytes == 1) {
        return is_signed ? (words)WIDEN(from, i, int8_t, 8) : (words)WIDEN(from, u, uint8_t, 8);
    }
    if (bytes == 2) {
        return is_signed ? (words)WIDEN(from, i, int16_t, 16) : (words)WIDEN(from, u, uint16_t, 16);
    }
    memcpy(&all, from, sizeof all);
    return all;
}

#endif
