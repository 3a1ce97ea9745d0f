/* Walks a row by as many elements as a vector has lanes. */
#ifndef GYRE_CPU_KERNELS_BLOCKS_BLOCK_H
#define GYRE_CPU_KERNELS_BLOCKS_BLOCK_H

#include "cpu/block_kernels.h"
#include "cpu/isa/partial.h"
#include "cpu/kernels/split.h"

/* Clang unrolls where it pays, and under its sanitizers this would double the time to compile. */
#ifdef __clang__
#define TWICE
#else
#define TWICE _Pragma("GCC unroll 2")
#endif

/* Calls step(arguments, i, n) for the elements i to i + n - 1. Only in the last is n no constant.
 */
#define ALONG_ROW(count, step, ...)                                                                \
    do {                                                                                           \
        int64_t along = 0;                                                                         \
        TWICE for (; along + LANES <= (count); along += LANES) {                                   \
            step(__VA_ARGS__, along, LANES);                                                       \
        }                                                                                          \
        if (along < (count)) {                                                                     \
            step(__VA_ARGS__, along, (int)((count) & (LANES - 1)));                                \
        }                                                                                          \
    } while (0)

INLINE char *row_of(gy_block block, int64_t row) {
    return block.at + row * block.pitch;
}

INLINE gy_block from_row(gy_block block, int64_t row) {
    return (gy_block){row_of(block, row), block.pitch};
}

/* An initialiser would become a slow string instruction, and keep the array in memory. */
INLINE void clear(vec *vectors, int count) {
    UNROLLED for (int i = 0; i < count; i++) {
        vectors[i] = (vec){0};
    }
}

INLINE vec load_some(const char *from, int count) {
    return count == LANES ? load_vec(from) : load_first(from, count);
}

INLINE void store_some(char *to, vec value, int count) {
    if (count == LANES) {
        store_vec(to, value);
    } else {
        store_first(to, value, count);
    }
}

/* Up to LANES elements: reals in `low`, or interleaved complex numbers in both. */
typedef struct elements {
    vec low, high;
} elements;

INLINE elements load_elements(const char *row, bool is_complex, int64_t i, int count) {
    if (!is_complex) {
        return (elements){load_some(row + i * REAL, count), {0}};
    }
    row += i * COMPLEX;
    if (count <= PAIRS) {
        return (elements){load_first(row, 2 * count), {0}};
    }
    return (elements){load_vec(row), load_some(row + VECTOR, 2 * count - LANES)};
}

INLINE void store_elements(char *row, elements x, bool is_complex, int64_t i, int count) {
    if (!is_complex) {
        store_some(row + i * REAL, x.low, count);
    } else if (count <= PAIRS) {
        store_first(row + i * COMPLEX, x.low, 2 * count);
    } else {
        store_vec(row + i * COMPLEX, x.low);
        store_some(row + i * COMPLEX + VECTOR, x.high, 2 * count - LANES);
    }
}

INLINE elements zipped(vec even, vec odd) {
    return (elements){SHUFFLE(even, odd, LOW_HALVES), SHUFFLE(even, odd, HIGH_HALVES)};
}

INLINE elements times_reals(elements x, bool is_complex, vec factors) {
    const elements f = is_complex ? zipped(factors, factors) : (elements){factors, factors};
    return (elements){x.low * f.low, x.high * f.high};
}

/* The sum of each element's two parts, in order. */
INLINE vec add_parts(elements x) {
    if (CHUNKS == 4) {
        return SHUFFLE(x.low, x.high, EVEN_LANES) + SHUFFLE(x.low, x.high, ODD_LANES);
    }
    const split z = unzip(x.low, x.high);
    const vec sum = z.re + z.im;
    return SHUFFLE(sum, sum, LANE_OF_TRANSFORM);
}

#define REAL_PARTS(i) ((i) / 2 * 2)
#define IMAGINARY_PARTS(i) (REAL_PARTS(i) + 1)
#define OTHER_PARTS(i) ((i) ^ 1)
#define SIGNS_OF_I(i) ((i) % 2 ? 1 : -1)

/* a + i b, interleaved. */
INLINE vec plus_i_times(vec a, vec b) {
    return a + SHUFFLE(b, b, OTHER_PARTS) * (vec){EACH_LANE(SIGNS_OF_I)};
}

/* One step of Kahan's sum. An infinite sum has no excess, which would turn it into a NaN. */
INLINE void add_compensated(vec *sum, vec *excess, vec term) {
    const vec corrected = term - *excess;
    const vec total = *sum + corrected;
    const vec error = (total - *sum) - corrected;
    *excess = (vec)((index_vec)error & (error * 0 == 0));
    *sum = total;
}

#endif
