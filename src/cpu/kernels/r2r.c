/* The element-wise work of one real-to-real transform.
 *
 * A folded line holds real parts at rising addresses, and imaginary parts, times the op's scale, at
 * falling ones. Turning multiplies by a factor from the table, which holds `length` real parts and
 * then as many imaginary ones, for one chunk. The second table has a further factor for each. */
#include "cpu/kernels/span.h"

typedef struct folding {
    span s;
    const real *turns_re, *turns_im, *coarse;
    real sign;
} folding;

INLINE folding folding_of(const gy_op *op, const gy_frame *frame, bool to_folded) {
    const real *turns = op->table;
    const real *coarse = op->line.second_table;
    folding f = {span_of(op, frame), turns, turns + op->line.length,
                 coarse ? coarse + 2 * frame->index : NULL, (real)op->line.scale};
    if (to_folded) {
        f.s.dst_imag = gy_at(frame, op->dst_imag) - f.s.first * f.s.dst_stride;
    } else {
        f.s.src_imag = gy_at(frame, op->src_imag) - f.s.first * f.s.src_stride;
    }
    return f;
}

INLINE split turn(const folding *f, split z, split w) {
    return multiply(z, f->coarse ? multiply(w, broadcast(f->coarse, 0)) : w);
}

INLINE split turn_all(const folding *f, split z, int64_t j) {
    return turn(f, z, (split){load_vec(f->turns_re + j), load_vec(f->turns_im + j)});
}

/* Strides that no vector can follow use the first lane alone. */
INLINE split turn_one(const folding *f, split z, int64_t j) {
    return turn(f, z, (split){splat(f->turns_re[j]), splat(f->turns_im[j])});
}

INLINE split load_one(const char *re, const char *im) {
    return (split){splat(*(const real *)re), splat(*(const real *)im)};
}

/* The last vector overlaps the one before, as input and output are never the same. */
INLINE int64_t vector_start(const span *s, int64_t j) {
    return j < s->count - LANES ? j : s->count - LANES;
}

INLINE void fold_vectors(const folding *f, bool turning, bool from_pairs) {
    const span *s = &f->s;
    for (int64_t next = 0; next < s->count; next += LANES) {
        const int64_t j = vector_start(s, next);
        split z = {load_vec(s->src + j * REAL), load_vec(s->src_imag + j * REAL)};
        if (from_pairs) {
            z = load_interleaved(s->src + j * COMPLEX);
            z = (split){SHUFFLE(z.re, z.re, LANE_OF_TRANSFORM),
                        SHUFFLE(z.im, z.im, LANE_OF_TRANSFORM)};
        }
        z = turning ? turn_all(f, z, j) : z;
        store_vec(s->dst + j * REAL, z.re);
        store_vec(s->dst_imag - (j + LANES - 1) * REAL, f->sign * SHUFFLE(z.im, z.im, REVERSED));
    }
}

INLINE void fold_line(const gy_op *op, const gy_frame *frame, bool turning) {
    const folding f = folding_of(op, frame, true);
    const span s = f.s;
    const bool fills = s.count >= LANES && s.dst_stride == REAL;
    if (fills && s.src_stride == COMPLEX && s.src_imag == s.src + REAL) {
        fold_vectors(&f, turning, true);
    } else if (fills && s.src_stride == REAL && !turning) {
        fold_vectors(&f, false, false);
    } else {
        for (int64_t j = 0; j < s.count; j++) {
            split z = load_one(s.src + j * s.src_stride, s.src_imag + j * s.src_stride);
            z = turning ? turn_one(&f, z, j) : z;
            *(real *)(s.dst + j * s.dst_stride) = z.re[0];
            *(real *)(s.dst_imag - j * s.dst_stride) = f.sign * z.im[0];
        }
    }
}

INLINE void unfold_line(const gy_op *op, const gy_frame *frame, bool turning) {
    const folding f = folding_of(op, frame, false);
    const span s = f.s;
    if (s.count >= LANES && s.src_stride == REAL && s.dst_stride == COMPLEX &&
        s.dst_imag == s.dst + REAL) {
        for (int64_t next = 0; next < s.count; next += LANES) {
            const int64_t j = vector_start(&s, next);
            const vec falling = load_vec(s.src_imag - (j + LANES - 1) * REAL);
            split z = {load_vec(s.src + j * REAL), f.sign * SHUFFLE(falling, falling, REVERSED)};
            z = turning ? turn_all(&f, z, j) : z;
            store_interleaved(s.dst + j * COMPLEX, (split){SHUFFLE(z.re, z.re, TRANSFORM_IN_LANE),
                                                           SHUFFLE(z.im, z.im, TRANSFORM_IN_LANE)});
        }
        return;
    }
    for (int64_t j = 0; j < s.count; j++) {
        split z = load_one(s.src + j * s.src_stride, s.src_imag - j * s.src_stride);
        z.im *= f.sign;
        z = turning ? turn_one(&f, z, j) : z;
        *(real *)(s.dst + j * s.dst_stride) = z.re[0];
        *(real *)(s.dst_imag + j * s.dst_stride) = z.im[0];
    }
}

static void fold(const gy_op *op, const gy_frame *frame) {
    fold_line(op, frame, false);
}

static void turn_and_fold(const gy_op *op, const gy_frame *frame) {
    fold_line(op, frame, true);
}

static void unfold(const gy_op *op, const gy_frame *frame) {
    unfold_line(op, frame, false);
}

static void unfold_and_turn(const gy_op *op, const gy_frame *frame) {
    unfold_line(op, frame, true);
}

/* Copies between a line and the elements that a gy_walk visits in a contiguous one of `length`,
 * whose stride in the op is 0. The table holds the walk's first element and its step. */
INLINE void walk(const gy_op *op, const gy_frame *frame, bool inwards) {
    const span s = span_of(op, frame);
    const int64_t *table = op->table;
    const int64_t n = op->line.length;
    const int64_t step = table[1];
    int64_t at = (table[0] + s.first * step) % n;
    real sign = (real)op->line.scale;
    for (int64_t j = 0; j < s.count; j++) {
        *(real *)(s.dst + (inwards ? at * REAL : j * s.dst_stride)) =
            sign * *(const real *)(s.src + (inwards ? j * s.src_stride : at * REAL));
        at += at < n - step ? step : step - n;
        sign = -sign;
    }
}

static void walk_in(const gy_op *op, const gy_frame *frame) {
    walk(op, frame, true);
}

static void walk_out(const gy_op *op, const gy_frame *frame) {
    walk(op, frame, false);
}

const gy_r2r_kernels NAME(r2r) = {fold, unfold, turn_and_fold, unfold_and_turn, walk_in, walk_out};
