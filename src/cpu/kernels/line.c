/* Element-wise work along one line: copies, products, and the untangling of real transforms. */
#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/span.h"

#include "cpu/isa/partial.h"

/* `dst` is contiguous. */
static void zero(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    memset(s.dst, 0, (size_t)(s.count * s.dst_stride));
}

static void copy_one(const gy_op *op, const gy_frame *frame) {
    *(real *)gy_at(frame, op->dst) = *(const real *)gy_at(frame, op->src) * (real)op->line.scale;
}

#define REVERSED_ELEMENTS(i) (REVERSED(i) ^ (int)(size / REAL - 1))

/* Keeps every bit. Contiguous lines may overlap. */
INLINE void copy_elements(const span *s, ptrdiff_t size) {
    const ptrdiff_t from_stride = s->src_stride;
    const ptrdiff_t to_stride = s->dst_stride;
    const char *from = s->src;
    char *to = s->dst;
    int64_t left = s->count;
    if (from_stride == size && to_stride == size) {
        memmove(to, from, (size_t)(left * size));
        return;
    }
    if (from_stride == -to_stride && (to_stride == size || from_stride == size)) {
        const ptrdiff_t step = from_stride > 0 ? VECTOR : -VECTOR;
        const ptrdiff_t back = VECTOR - size;
        for (; left >= VECTOR / size; left -= VECTOR / size, from += step, to -= step) {
            const vec v = load_vec(from - (step < 0) * back);
            store_vec(to - (step > 0) * back,
                      shuffle(v, v, (index_vec){EACH_LANE(REVERSED_ELEMENTS)}));
        }
    }
    for (; left >= 4; left -= 4, from += 4 * from_stride, to += 4 * to_stride) {
        UNROLLED for (ptrdiff_t j = 0; j < 4; j++) {
            memmove(to + j * to_stride, from + j * from_stride, (size_t)size);
        }
    }
    for (; left > 0; left--, from += from_stride, to += to_stride) {
        memmove(to, from, (size_t)size);
    }
}

static void copy_reals(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    const real scale = (real)op->line.scale;
    if (scale == 1) {
        copy_elements(&s, REAL);
        return;
    }
    int64_t j = 0;
    for (; s.src_stride == REAL && s.dst_stride == REAL && j + LANES <= s.count; j += LANES) {
        store_vec(s.dst + j * REAL, load_vec(s.src + j * REAL) * scale);
    }
    for (; j < s.count; j++) {
        *(real *)(s.dst + j * s.dst_stride) = *(const real *)(s.src + j * s.src_stride) * scale;
    }
}

static void copy_pairs(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    copy_elements(&s, COMPLEX);
}

#define REAL_PART(i) ((i) / 2 * 2)
#define IMAGINARY_PART(i) (REAL_PART(i) + 1)
#define PAIRS_REVERSED(i) (REVERSED(i) ^ 1)

INLINE vec multiply_pairs(vec a, vec w) {
    const vec signed_imaginary = SHUFFLE(w, w, IMAGINARY_PART) * (vec){EACH_LANE(SIGN_OF_I)};
    return a * SHUFFLE(w, w, REAL_PART) + SHUFFLE(a, a, PARTNER) * signed_imaginary;
}

/* Contiguous complex numbers times the table's. */
static void multiply_line(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    const char *factors = (const char *)op->table + s.first * COMPLEX;
    const ptrdiff_t bytes = s.count * COMPLEX;
    ptrdiff_t at = 0;
    for (; at + VECTOR <= bytes; at += VECTOR) {
        store_vec(s.dst + at, multiply_pairs(load_vec(s.src + at), load_vec(factors + at)));
    }
    const int rest = (int)((bytes - at) / REAL);
    if (rest) {
        const vec z = multiply_pairs(load_first(s.src + at, rest), load_first(factors + at, rest));
        store_first(s.dst + at, z, rest);
    }
}

/* As exchange_halves in tile.c, on contiguous lines of `length` + 1 numbers. The table holds t for
 * one chunk. If there are several, it holds t - 1/2, and the second table a factor for each. */
INLINE void exchange_halves(const gy_op *op, const span *s, bool factored) {
    const vec conjugate = -(vec){EACH_LANE(SIGN_OF_I)};
    const ptrdiff_t mirror = (op->line.length - 2 * s->first) * COMPLEX;
    const ptrdiff_t end = s->count * COMPLEX;
    const char *table = op->table;
    const real *coarse = op->line.second_table;
    coarse += factored ? 2 * (s->first / op->line.chunk) : 0;
    const vec coarse_re = splat(factored ? coarse[0] : 1);
    const real coarse_im = factored ? coarse[1] : 0;
    const vec half = (conjugate + 1) / 4;

    /* Two vectors may cross at the middle, as long as they hold nothing that is already done. */
    ptrdiff_t at = 0;
    for (; at < end && 2 * at + VECTOR + COMPLEX <= mirror; at += VECTOR) {
        vec t = load_vec(table + at);
        if (factored) {
            t = add_times_i(half + t * coarse_re, coarse_im, t);
        }
        const ptrdiff_t high = mirror - at - VECTOR;
        const vec a = load_vec(s->src + COMPLEX + at);
        vec b = load_vec(s->src + high);
        b = SHUFFLE(b, b, PAIRS_REVERSED);
        const vec p = multiply_pairs(a - b * conjugate, t);
        const vec upper = (a - p) * conjugate;
        store_vec(s->dst + high, SHUFFLE(upper, upper, PAIRS_REVERSED));
        store_vec(s->dst + COMPLEX + at, p + b * conjugate);
    }
    for (; at < end; at += COMPLEX) {
        const real *w = (const real *)(table + at);
        const real t_re = factored ? half[0] + w[0] * coarse[0] - w[1] * coarse[1] : w[0];
        const real t_im = factored ? w[0] * coarse[1] + w[1] * coarse[0] : w[1];
        const real *a = (const real *)(s->src + COMPLEX + at);
        const real *b = (const real *)(s->src + mirror - at - COMPLEX);
        const real p_re = (a[0] - b[0]) * t_re - (a[1] + b[1]) * t_im;
        const real p_im = (a[0] - b[0]) * t_im + (a[1] + b[1]) * t_re;
        const real lower[2] = {b[0] + p_re, p_im - b[1]};
        const real upper[2] = {a[0] - p_re, p_im - a[1]};
        memcpy(s->dst + mirror - at - COMPLEX, upper, sizeof upper);
        memcpy(s->dst + COMPLEX + at, lower, sizeof lower);
    }
}

INLINE void exchange(const gy_op *op, const span *s) {
    if (op->line.chunk) {
        exchange_halves(op, s, true);
    } else {
        exchange_halves(op, s, false);
    }
}

static void untangle(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    exchange(op, &s);
    if (s.first == 0) {
        const real *z = (const real *)s.src;
        const real ends[2][2] = {{z[0] + z[1], 0}, {z[0] - z[1], 0}};
        memcpy(s.dst, ends[0], sizeof ends[0]);
        memcpy(s.dst + op->line.length * COMPLEX, ends[1], sizeof ends[1]);
    }
}

static void tangle(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    if (s.first == 0) {
        const real dc = *(const real *)s.src / 2;
        const real nyquist = *(const real *)(s.src + op->line.length * COMPLEX) / 2;
        const real z[2] = {dc + nyquist, dc - nyquist};
        memcpy(s.dst, z, sizeof z);
    }
    exchange(op, &s);
}

/* dst[j] = src[table[j]], on contiguous complex lines. The op's source stride is 0. */
static void permute(const gy_op *op, const gy_frame *frame) {
    const span s = span_of(op, frame);
    const uint32_t *indices = (const uint32_t *)op->table + s.first;
    _Pragma("GCC unroll 4") for (int64_t j = 0; j < s.count; j++) {
        memcpy(s.dst + j * COMPLEX, s.src + indices[j] * COMPLEX, 2 * sizeof(real));
    }
}

/* A convolution's extra number, at `dst`, with `src` as the spectrum. The first bin is the sum to
 * add to it, and after its product (with the table's entry) takes it to all the outputs. */
static void add_extra(const gy_op *op, const gy_frame *frame) {
    real *bin = (real *)gy_at(frame, op->src);
    real *first = (real *)gy_at(frame, op->dst);
    const real *w = op->table;
    const real scale = (real)op->line.scale;
    const real sum[2] = {bin[0], bin[1]};
    bin[0] = sum[0] * w[0] - sum[1] * w[1] + first[0] * scale;
    bin[1] = sum[0] * w[1] + sum[1] * w[0] + first[1] * scale;
    first[0] = (first[0] + sum[0]) * scale;
    first[1] = (first[1] + sum[1]) * scale;
}

const gy_line_kernels NAME(line) = {.zero = zero,
                                    .copy_one = copy_one,
                                    .copy_reals = copy_reals,
                                    .copy_pairs = copy_pairs,
                                    .untangle = untangle,
                                    .tangle = tangle,
                                    .permute = permute,
                                    .add_extra = add_extra,
                                    .multiply = multiply_line};
