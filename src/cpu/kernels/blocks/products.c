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

/* ---- Means ---- */

#define AT_DISTANCE(i) ((i) ^ distance)

/* The sum of a row's reals in every lane, or if complex that of the lane's part. */
INLINE vec row_sum(const char *row, int64_t reals, bool is_complex) {
    enum { RUN = 8, RUNS_FOR_KAHAN = 16 };
    vec sum = {0};
    vec excess = {0};
    const bool is_long = reals > RUNS_FOR_KAHAN * RUN * LANES;
    for (; reals >= RUN * LANES; reals -= RUN * LANES, row += RUN * VECTOR) {
        vec v[RUN];
        UNROLLED for (int j = 0; j < RUN; j++) {
            v[j] = load_vec(row + j * VECTOR);
        }
        const vec run = ((v[0] + v[1]) + (v[2] + v[3])) + ((v[4] + v[5]) + (v[6] + v[7]));
        if (is_long) {
            add_compensated(&sum, &excess, run);
        } else {
            sum += run;
        }
    }
    vec rest = load_first(row + reals / LANES * VECTOR, (int)(reals % LANES));
    for (int64_t j = 0; j < reals / LANES; j++) {
        rest += load_vec(row + j * VECTOR);
    }
    sum += rest;
    UNROLLED for (int distance = 1 + is_complex; distance < LANES; distance *= 2) {
        sum += shuffle(sum, sum, (index_vec){EACH_LANE(AT_DISTANCE)});
    }
    return sum;
}

INLINE void centre_step(char *to, const char *from, const char *factors, vec mean, bool is_complex,
                        int64_t i, int count) {
    const elements x = load_elements(from, is_complex, i, count);
    store_elements(to,
                   times_reals((elements){x.low - mean, x.high - mean}, is_complex,
                               load_some(factors + i * REAL, count)),
                   is_complex, i, count);
}

/* A row's mean takes long to arrive, so it is begun before the row in front of it is done. */
INLINE void centre(gy_block to, gy_block from, gy_block factors, gy_size size, bool is_complex) {
    const real share = 1 / (real)size.count;
    vec mean = {0};
    for (int64_t r = -1; r < size.rows; r++) {
        vec next = mean;
        if (r + 1 < size.rows) {
            next = share * row_sum(row_of(from, r + 1), size.count << is_complex, is_complex);
        }
        if (r >= 0) {
            ALONG_ROW(size.count, centre_step, row_of(to, r), row_of(from, r), row_of(factors, r),
                      mean, is_complex);
        }
        mean = next;
    }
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

__attribute__((noinline)) static void store_exact_magnitudes(char *to, const char *from,
                                                             int count) {
    const real *parts = (const real *)from;
    for (ptrdiff_t j = 0; j < count; j++) {
        ((real *)to)[j] = (real)hypot(parts[2 * j], parts[2 * j + 1]);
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
            if (any_lane(((result < least) & (sizes > 0)) | (result == (real)INFINITY))) {
                store_exact_magnitudes(to + i * REAL, from + i * COMPLEX, count);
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
                                           .power = {power_of_reals, power_of_pairs},
                                           .magnitude = {magnitude_of_reals, magnitude_of_pairs},
                                           EACH_FORM(LIST_MULTIPLY)};
