/* Factors, means and powers, element by element. */
#include <float.h>

#include "cpu/isa/lanes.h"
#include "cpu/kernels/blocks/block.h"

/* ---- Factors ---- */

typedef struct form {
    bool is_complex, has_complex_factors, has_one_factor;
} form;

INLINE vec complex_product(vec x, vec re, vec im) {
    return x * re + SHUFFLE(x, x, OTHER_PARTS) * (im * (vec){EACH_LANE(SIGNS_OF_I)});
}

INLINE vec times_pairs(vec x, vec f) {
    return complex_product(x, SHUFFLE(f, f, REAL_PARTS), SHUFFLE(f, f, IMAGINARY_PARTS));
}

#define PART_OF_ONE(i) ((const real *)factors)[(i) % 2]

INLINE void multiply_step(char *to, const char *from, const char *factors, elements one, form f,
                          int64_t i, int count) {
    elements x = load_elements(from, f.is_complex, i, count);
    const elements by =
        f.has_one_factor ? one : load_elements(factors, f.has_complex_factors, i, count);
    if (!f.has_complex_factors) {
        x = f.has_one_factor ? (elements){x.low * by.low, x.high * by.low}
                             : times_reals(x, f.is_complex, by.low);
    } else if (f.is_complex) {
        x = (elements){times_pairs(x.low, by.low), times_pairs(x.high, by.high)};
    } else {
        x = times_reals(by, true, x.low);
    }
    store_elements(to, x, f.is_complex || f.has_complex_factors, i, count);
}

INLINE void multiply_rows(gy_block to, gy_block from, gy_block by, gy_size size, form f) {
    for (int64_t r = 0; r < size.rows; r++) {
        const char *factors = row_of(by, r);
        const vec one =
            f.has_complex_factors ? (vec){EACH_LANE(PART_OF_ONE)} : splat(PART_OF_ONE(0));
        ALONG_ROW(size.count, multiply_step, row_of(to, r), row_of(from, r), factors,
                  (elements){one, one}, f);
    }
}

#define DEFINE_MULTIPLY(a, b, c)                                                                   \
    static void multiply_##a##b##c(gy_block to, gy_block from, gy_block factors, gy_size size) {   \
        multiply_rows(to, from, factors, size, (form){a, b, c});                                   \
    }
#define LIST_MULTIPLY(a, b, c) .multiply[a][b][c] = multiply_##a##b##c,
#define EACH_FORM(X)                                                                               \
    X(0, 0, 0) X(0, 0, 1) X(0, 1, 0) X(0, 1, 1) X(1, 0, 0) X(1, 0, 1) X(1, 1, 0) X(1, 1, 1)
EACH_FORM(DEFINE_MULTIPLY)

INLINE void widen_step(char *to, const char *from, int64_t i, int count) {
    store_elements(to, zipped(load_some(from + i * REAL, count), (vec){0}), true, i, count);
}

static void widen(gy_block to, gy_block from, gy_size size) {
    for (int64_t r = 0; r < size.rows; r++) {
        ALONG_ROW(size.count, widen_step, row_of(to, r), row_of(from, r));
    }
}

#define REVERSED_PAIRS(i) (LANES - 2 - (i) / 2 * 2 + (i) % 2)

INLINE vec mirrored_step(const char *z, vec mirror, const char *g, const char *b, ptrdiff_t at,
                         int count) {
    const vec x = load_some(z + at, count);
    const vec difference = x + mirror * (vec){EACH_LANE(SIGNS_OF_I)};
    const vec by_g = load_some(g + at, count);
    const vec by_b = load_some(b + at, count);
    return plus_i_times(x * SHUFFLE(by_g, by_g, REAL_PARTS) -
                            difference * SHUFFLE(by_b, by_b, REAL_PARTS),
                        x * SHUFFLE(by_g, by_g, IMAGINARY_PARTS) -
                            difference * SHUFFLE(by_b, by_b, IMAGINARY_PARTS));
}

static void mirrored_product(char *to, const char *z, const char *mirror, const char *g,
                             const char *b, int64_t count) {
    const ptrdiff_t bytes = count * COMPLEX;
    ptrdiff_t at = 0;
    for (; at + VECTOR <= bytes; at += VECTOR) {
        const vec reversed = load_vec(mirror + bytes - at - VECTOR + COMPLEX);
        store_vec(to + at,
                  mirrored_step(z, SHUFFLE(reversed, reversed, REVERSED_PAIRS), g, b, at, LANES));
    }
    for (at = at ? at : COMPLEX; at < bytes; at += COMPLEX) {
        store_first(to + at, mirrored_step(z, load_first(mirror + bytes - at, 2), g, b, at, 2), 2);
    }
    store_first(to, mirrored_step(z, load_first(mirror, 2), g, b, 0, 2), 2);
}

/* ---- Means ---- */

#define AT_DISTANCE(i) ((i) ^ distance)

enum { MOST_ROWS = 4 }; /* that go together, to share their loops and hide their sums' latency */

INLINE void add_to_sums(vec *sums, gy_block from, int rows, int64_t i, int count) {
    UNROLLED for (int r = 0; r < rows; r++) {
        sums[r] += load_some(row_of(from, r) + i * REAL, count);
    }
}

/* Each row's mean in every lane, or if complex that of the lane's part. */
INLINE void find_means(vec *means, gy_block from, int rows, int64_t count, bool is_complex) {
    enum { RUN = 16 * LANES }; /* reals that are summed before one compensated step */
    vec excess[MOST_ROWS];
    clear(means, rows);
    clear(excess, rows);
    const int64_t reals = count << is_complex;
    for (int64_t first = 0; first < reals; first += RUN, from.at += RUN * REAL) {
        vec sums[MOST_ROWS];
        clear(sums, rows);
        ALONG_ROW(reals - first < RUN ? reals - first : RUN, add_to_sums, sums, from, rows);
        UNROLLED for (int r = 0; r < rows; r++) {
            if (first == 0) {
                means[r] = sums[r];
            } else {
                add_compensated(&means[r], &excess[r], sums[r]);
            }
        }
    }
    UNROLLED for (int r = 0; r < rows; r++) {
        UNROLLED for (int distance = 1 + is_complex; distance < LANES; distance *= 2) {
            means[r] += shuffle(means[r], means[r], (index_vec){EACH_LANE(AT_DISTANCE)});
        }
        means[r] *= 1 / (real)count;
    }
}

INLINE void centre_step(gy_block to, gy_block from, const char *window, const vec *means, int rows,
                        bool is_complex, int64_t i, int count) {
    const vec factors = load_some(window + i * REAL, count);
    UNROLLED for (int r = 0; r < rows; r++) {
        const elements x = load_elements(row_of(from, r), is_complex, i, count);
        store_elements(
            row_of(to, r),
            times_reals((elements){x.low - means[r], x.high - means[r]}, is_complex, factors),
            is_complex, i, count);
    }
}

/* Takes `rows` at a time from `first` on, and returns the first that is left. */
INLINE int64_t centre_rows(gy_block to, gy_block from, const char *window, gy_size size,
                           bool is_complex, int64_t first, int rows) {
    for (; first + rows <= size.rows; first += rows) {
        const gy_block some = from_row(from, first);
        const gy_block results = from_row(to, first);
        vec means[MOST_ROWS];
        find_means(means, some, rows, size.count, is_complex);
        ALONG_ROW(size.count, centre_step, results, some, window, means, rows, is_complex);
    }
    return first;
}

INLINE void centre(gy_block to, gy_block from, gy_block factors, gy_size size, bool is_complex) {
    const int64_t done = centre_rows(to, from, factors.at, size, is_complex, 0, MOST_ROWS);
    centre_rows(to, from, factors.at, size, is_complex, done, 1);
}

static void centre_reals(gy_block to, gy_block from, gy_block factors, gy_size size) {
    centre(to, from, factors, size, false);
}

static void centre_pairs(gy_block to, gy_block from, gy_block factors, gy_size size) {
    centre(to, from, factors, size, true);
}

/* ---- Powers ---- */

INLINE vec absolute(vec x) {
    return (vec)((index_vec)x & ~(index_vec)splat((real)-0.0));
}

/* The other lanes keep their roots, since they may belong to other transforms. */
__attribute__((noinline)) static void store_exact_magnitudes(char *to, const char *from, vec roots,
                                                             index_vec is_out_of_range, int count) {
    const real *parts = (const real *)from;
    for (ptrdiff_t j = 0; j < count; j++) {
        ((real *)to)[j] =
            is_out_of_range[j] ? (real)hypot(parts[2 * j], parts[2 * j + 1]) : roots[j];
    }
}

INLINE void power_step(char *to, const char *from, bool is_complex, bool takes_root, int64_t i,
                       int count) {
    const elements x = load_elements(from, is_complex, i, count);
    const elements squares = {x.low * x.low, x.high * x.high};
    vec result = is_complex ? add_parts(squares) : takes_root ? absolute(x.low) : squares.low;
    if (is_complex && takes_root) {
        /* A square leaves the precision's range long before a magnitude does. */
        const real least = (real)(GY_BITS == 32 ? FLT_MIN / FLT_EPSILON : DBL_MIN / DBL_EPSILON);
        if (any_lane((result < least) | (result == (real)INFINITY))) {
            const vec sizes = add_parts((elements){absolute(x.low), absolute(x.high)});
            const index_vec is_out_of_range =
                ((result < least) & (sizes > 0)) | (result == (real)INFINITY);
            if (any_lane(is_out_of_range)) {
                store_exact_magnitudes(to + i * REAL, from + i * COMPLEX, square_root(result),
                                       is_out_of_range, count);
                return;
            }
        }
        result = square_root(result);
    }
    store_some(to + i * REAL, result, count);
}

#define DEFINE_POWER(name, is_complex, takes_root)                                                 \
    static void name(gy_block to, gy_block from, gy_size size) {                                   \
        for (int64_t r = 0; r < size.rows; r++) {                                                  \
            ALONG_ROW(size.count, power_step, row_of(to, r), row_of(from, r), is_complex,          \
                      takes_root);                                                                 \
        }                                                                                          \
    }
DEFINE_POWER(power_of_reals, false, false)
DEFINE_POWER(power_of_pairs, true, false)
DEFINE_POWER(magnitude_of_reals, false, true)
DEFINE_POWER(magnitude_of_pairs, true, true)

const gy_product_kernels NAME(products) = {.centre = {centre_reals, centre_pairs},
                                           .widen = widen,
                                           .mirrored_product = mirrored_product,
                                           .power = {power_of_reals, power_of_pairs},
                                           .magnitude = {magnitude_of_reals, magnitude_of_pairs},
                                           EACH_FORM(LIST_MULTIPLY)};
