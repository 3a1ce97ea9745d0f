/* Vectors of one width and precision, and their shuffles.
 *
 * The build sets GY_ISA, GY_VECTOR_BYTES and GY_BITS. Shuffles either stay within 16-byte chunks
 * or move whole chunks, since those are one cheap instruction everywhere. */
#ifndef GYRE_CPU_ISA_VECTOR_H
#define GYRE_CPU_ISA_VECTOR_H

#include "cpu/kernel_types.h"

#define INLINE static inline __attribute__((always_inline, unused))
#define UNROLLED _Pragma("GCC unroll 32")

#define JOIN_NAME(name, isa, bits) gy_##name##_##isa##_f##bits
#define EXPAND_NAME(name, isa, bits) JOIN_NAME(name, isa, bits)
#define NAME(name) EXPAND_NAME(name, GY_ISA, GY_BITS)

#if GY_BITS == 32
typedef float real;
typedef int32_t lane_index;
#else
typedef double real;
typedef int64_t lane_index;
#endif

#if defined(__aarch64__) || GY_VECTOR_BYTES == 64
#define REGISTERS 32
#else
#define REGISTERS 16
#endif

#define LANES (GY_VECTOR_BYTES * 8 / GY_BITS)
enum {
    PAIRS = LANES / 2,     /* interleaved complex numbers in a vector */
    CHUNK = 128 / GY_BITS, /* lanes in 16 bytes */
    CHUNKS = LANES / CHUNK,
    /* Outputs that the matrix kernel sums at once, each in four registers. */
    MATRIX_ROWS = REGISTERS == 32 ? 4 : 3
};
static const ptrdiff_t VECTOR = GY_VECTOR_BYTES;
static const ptrdiff_t ELEMENT = 2 * (ptrdiff_t)GY_VECTOR_BYTES;
static const ptrdiff_t REAL = GY_BITS / 8;
static const ptrdiff_t COMPLEX = GY_BITS / 4;

typedef real vec __attribute__((vector_size(GY_VECTOR_BYTES)));
typedef real loose_vec __attribute__((vector_size(GY_VECTOR_BYTES), aligned(GY_BITS / 8)));
typedef lane_index index_vec __attribute__((vector_size(GY_VECTOR_BYTES)));

#if LANES == 2
#define EACH_LANE(f) f(0), f(1)
#elif LANES == 4
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#elif LANES == 8
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#else
#define EACH_LANE(f)                                                                               \
    f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), \
        f(15)
#endif

/* Lane i of the result is lane source(i) of a followed by b. */
#ifdef __clang__
#define SHUFFLE(a, b, source) __builtin_shufflevector(a, b, EACH_LANE(source))
#else
#define SHUFFLE(a, b, source) __builtin_shuffle(a, b, (index_vec){EACH_LANE(source)})
#endif

/* The same for sources that are constants only once loops are unrolled. */
INLINE vec shuffle(vec a, vec b, index_vec sources) {
#ifdef __clang__
    vec result = a;
    UNROLLED for (int i = 0; i < LANES; i++) {
        result[i] = sources[i] < LANES ? a[sources[i] % LANES] : b[sources[i] % LANES];
    }
    return result;
#else
    return __builtin_shuffle(a, b, sources);
#endif
}

#define CHUNK_START(i) ((i) / CHUNK * CHUNK)
#define UNZIP_EVEN(i) (CHUNK_START(i) + 2 * (i) % CHUNK + 2 * ((i) % CHUNK) / CHUNK * LANES)
#define UNZIP_ODD(i) (UNZIP_EVEN(i) + 1)
#define ZIP_LOW(i) (CHUNK_START(i) + (i) % CHUNK / 2 + (i) % 2 * LANES)
#define ZIP_HIGH(i) (ZIP_LOW(i) + CHUNK / 2)
#define EVEN_CHUNKS(i) (2 * CHUNK_START(i) + (i) % CHUNK)
#define ODD_CHUNKS(i) (EVEN_CHUNKS(i) + CHUNK)
#define TRANSFORM_IN_LANE(i) GY_TRANSFORM_IN_LANE(i, LANES, CHUNK / 2)
#define LANE_OF_TRANSFORM(i)                                                                       \
    ((i) % PAIRS / (CHUNK / 2) * CHUNK + (i) % (CHUNK / 2) + (i) / PAIRS * (CHUNK / 2))
#define REVERSED(i) (LANES - 1 - (i))

INLINE vec load_vec(const void *from) {
    return *(const loose_vec *)from;
}

INLINE void store_vec(void *to, vec value) {
    *(loose_vec *)to = value;
}

/* Short of registers, GCC would load a value again for each of its uses, which is slower. */
INLINE vec in_register(vec value) {
#if defined(__x86_64__) && !defined(__clang__) && REGISTERS == 16
    __asm__("" : "+x"(value));
#endif
    return value;
}

INLINE vec splat(real value) {
    return value - (vec){0};
}

#define EVEN_PAIRS(i) (CHUNK_START(i) + (i) % 2 + (i) % CHUNK / 2 * LANES)
#define ODD_PAIRS(i) (EVEN_PAIRS(i) + 2)

/* Transposes the chunks among each CHUNKS vectors that lie `apart` from each other. */
INLINE void transpose_chunks(vec *v, int apart) {
    vec t[LANES];
    const int half = apart * CHUNKS / 2;
    UNROLLED for (int size = 1; size < CHUNKS; size *= 2) {
        UNROLLED for (int i = 0; i < half; i++) {
            const int from = i / apart * 2 * apart + i % apart;
            t[i] = SHUFFLE(v[from], v[from + apart], EVEN_CHUNKS);
            t[i + half] = SHUFFLE(v[from], v[from + apart], ODD_CHUNKS);
        }
        UNROLLED for (int i = 0; i < 2 * half; i++) {
            v[i] = t[i];
        }
    }
}

/* Transposes the square whose rows are v[0] to v[LANES - 1]. */
INLINE void transpose(vec v[LANES]) {
    vec t[LANES];
    UNROLLED for (int size = 1; size < CHUNK; size *= 2) {
        UNROLLED for (int i = 0; i < LANES; i += 2) {
            const int to = CHUNK_START(i) + i % CHUNK / 2;
            t[to] = SHUFFLE(v[i], v[i + 1], UNZIP_EVEN);
            t[to + CHUNK / 2] = SHUFFLE(v[i], v[i + 1], UNZIP_ODD);
        }
        UNROLLED for (int i = 0; i < LANES; i++) {
            v[i] = t[i];
        }
    }
    transpose_chunks(v, CHUNK);
}

/* The same for a square of interleaved complex numbers. */
INLINE void transpose_pairs(vec v[PAIRS]) {
#if GY_BITS == 32
    UNROLLED for (int i = 0; i < PAIRS; i += 2) {
        const vec even = SHUFFLE(v[i], v[i + 1], EVEN_PAIRS);
        v[i + 1] = SHUFFLE(v[i], v[i + 1], ODD_PAIRS);
        v[i] = even;
    }
#endif
    transpose_chunks(v, CHUNK / 2);
}

#endif
