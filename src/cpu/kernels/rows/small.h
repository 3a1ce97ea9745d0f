/* Whole contiguous transforms of n = r m, one after another, on interleaved vectors throughout:
 * y[k + r l] = sum_j w_m^(jl) w_n^(jk) sum_t x[t m + j] w_r^(tk).
 *
 * Every address is a constant and nothing is converted, which matters at lengths that take under
 * a hundred cycles. For each vector of columns and each k, the table holds a vector of the
 * twiddles' real parts and one of their imaginary parts, signed for the product. The includer sets
 * KIND, and the direction through what it lets the butterflies take for i.
 *
 * R2C and C2R are the transform of their n pairs, with the halving's mirror step at the complex
 * end. Its factors plus 1/2 follow in the table, in the twiddles' form. */
#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/rows/rows.h"

typedef struct operands {
    const char *in;
    char *out;
    ptrdiff_t in_leg, out_leg;
    bool is_first;
    cvec held[GY_MAX_RADIX];
} operands;

INLINE cvec load(const operands *p, int leg) {
    return in_register(load_vec(p->in + leg * p->in_leg));
}

INLINE void store(operands *p, int leg, cvec z) {
    if (p->is_first) {
        p->held[leg] = z;
    } else {
        store_vec(p->out + leg * p->out_leg, z);
    }
}

INLINE void open_operands(operands *p, const void *in, ptrdiff_t in_leg, char *out,
                          ptrdiff_t out_leg, bool is_first) {
    p->in = in;
    p->in_leg = in_leg;
    p->out = out;
    p->out_leg = out_leg;
    p->is_first = is_first;
}

/* Multiplies by the twiddles, and transposes into `between`, which has m vectors for each PAIRS
 * values of k. */
INLINE void transpose_columns(const operands *p, const vec *twiddles, vec *between, int r, int m) {
    UNROLLED for (ptrdiff_t first = 0; first < r; first += PAIRS) {
        vec v[PAIRS];
        UNROLLED for (ptrdiff_t i = 0; i < PAIRS; i++) {
            const vec z = p->held[first + i];
            const vec *w = twiddles + 2 * (first + i);
            v[i] = first + i ? z * w[0] + SHUFFLE(z, z, PARTNER) * w[1] : z * w[0];
        }
        transpose_pairs(v);
        UNROLLED for (ptrdiff_t j = 0; j < PAIRS; j++) {
            between[first / PAIRS * m + j] = v[j];
        }
    }
}

/* A later row's part of memory for one butterfly of `radix`. The shortest rows leave that to the
 * processor. */
INLINE void prefetch_part(const char *from, ptrdiff_t distance, int radix, int other) {
    if (COMPLEX * radix * other > 2 * GY_CACHE_LINE && __builtin_expect(distance != 0, 0)) {
        prefetch_bytes(from + distance, radix * VECTOR);
    }
}

#include "butterflies.h"

/* Unrolling keeps `between` in registers, which a longer row would overflow anyway. */
#define MOST_UNROLLED_VECTORS 32
#define BY_TWOS _Pragma("GCC unroll 2")

#define PAIRS_REVERSED(i) (REVERSED(i) ^ 1)
#define MIRROR_IMAGE(i) ((i) < 2 ? LANES + (i) : LANES - (i) / 2 * 2 + (i) % 2)
#define CONJUGATE(i) ((i) % 2 ? -1 : 1)
#define BUT_FIRST_IMAGINARY(i) (-((i) != 1))

/* With c = conj b, this is c + t (a - c). */
INLINE vec mirror_step(vec a, vec b, const vec *t) {
    const vec c = b * (vec){EACH_LANE(CONJUGATE)};
    const vec d = a - c;
    return c + d * t[0] + SHUFFLE(d, d, PARTNER) * t[1];
}

INLINE void load_bins(const char *in, const vec *factors, vec *numbers, ptrdiff_t n) {
    UNROLLED for (ptrdiff_t i = 0; i < n / PAIRS; i++) {
        const index_vec keeps = (index_vec){EACH_LANE(BUT_FIRST_IMAGINARY)} | -(i > 0);
        const vec b = load_vec(in + (n + 1) * COMPLEX - (i + 1) * VECTOR);
        numbers[i] =
            mirror_step((vec)((index_vec)load_vec(in + i * VECTOR) & keeps),
                        (vec)((index_vec)SHUFFLE(b, b, PAIRS_REVERSED) & keeps), factors + 2 * i);
    }
}

INLINE void store_bins(const vec *numbers, const vec *factors, char *out, ptrdiff_t n) {
    const ptrdiff_t count = n / PAIRS;
    UNROLLED for (ptrdiff_t i = 0; i < count; i++) {
        const vec b = SHUFFLE(numbers[count - 1 - i], numbers[(count - i) % count], MIRROR_IMAGE);
        store_vec(out + i * VECTOR, mirror_step(numbers[i], b, factors + 2 * i));
    }
    const real nyquist[2] = {numbers[0][0] - numbers[0][1], 0};
    __builtin_memcpy(out + n * COMPLEX, nyquist, sizeof nyquist);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): LOOP is a pragma. */
#define TRANSFORM(r, m, LOOP)                                                                      \
    vec between[(r) * (m) / PAIRS + 1], numbers[(r) * (m) / PAIRS + 1];                            \
    const vec *factors = (const vec *)rows->table + (ptrdiff_t)2 * (r) * (m) / PAIRS;              \
    const char *from = KIND == GYRE_C2R ? (const char *)numbers : in;                              \
    char *to = KIND == GYRE_R2C ? (char *)numbers : out;                                           \
    operands p;                                                                                    \
    if (KIND == GYRE_C2R) {                                                                        \
        load_bins(in, factors, numbers, (ptrdiff_t)(r) * (m));                                     \
    }                                                                                              \
    LOOP for (ptrdiff_t j = 0; j < (m); j += PAIRS) {                                              \
        open_operands(&p, from + j * COMPLEX, (m)*COMPLEX, NULL, 0, true);                         \
        prefetch_part(in + j * (r)*COMPLEX, rows->src_ahead, r, m);                                \
        butterfly_##r(&p);                                                                         \
        transpose_columns(&p, (const vec *)rows->table + j / PAIRS * 2 * (r), between + j, r, m);  \
    }                                                                                              \
    LOOP for (ptrdiff_t k = 0; k < (r); k += PAIRS) {                                              \
        open_operands(&p, between + k / PAIRS * (m), VECTOR, to + k * COMPLEX, (r)*COMPLEX,        \
                      false);                                                                      \
        prefetch_part(out + k * (m)*COMPLEX, rows->dst_ahead, m, r);                               \
        butterfly_##m(&p);                                                                         \
    }                                                                                              \
    if (KIND == GYRE_R2C) {                                                                        \
        store_bins(numbers, factors, out, (ptrdiff_t)(r) * (m));                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
#define SHAPES(X) \
    X(2, 2) X(4, 2) X(6, 2) X(4, 4) X(10, 2) X(6, 4) X(14, 2) X(8, 4) X(10, 4) X(12, 4) X(10, 6) \
    X(8, 8) X(20, 4) X(12, 8) X(10, 10) X(12, 10) X(16, 8) X(20, 8) X(16, 12) X(20, 12) X(16, 16)
/* clang-format on */

/* Longer rows are served by wider vectors where there are any. */
#ifdef GY_IS_NARROW
#define LONGEST 100
#else
#define LONGEST 256
#endif

/* A longer real row gains little from having its mirror step in the same kernel. */
#define MOST_REAL_VECTORS 16

#define SERVES(r, m)                                                                               \
    ((r) % PAIRS == 0 && (m) % PAIRS == 0 && (r) <= REGISTERS + 4 && (r) * (m) <= LONGEST &&       \
     (KIND == GYRE_C2C || (r) * (m) <= MOST_REAL_VECTORS * PAIRS))
#define DEFINE_SMALL(r, m)                                                                         \
    DEFINE_ROWS(                                                                                   \
        small_##r##_##m, if (SERVES(r, m) && (r) * (m) <= MOST_UNROLLED_VECTORS * PAIRS) {         \
            TRANSFORM(r, m, UNROLLED)                                                              \
        } else if (SERVES(r, m)){TRANSFORM(r, m, BY_TWOS)})
#define LIST_SMALL(r, m) {(r) * (m), SERVES(r, m) ? small_##r##_##m : NULL, {r, m}},
SHAPES(DEFINE_SMALL)
