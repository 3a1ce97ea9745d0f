/* Moves complex numbers along a line, from one pattern of their parts to another: y[j] = w[j] x[j].
 *
 * The table holds `length` real parts of w, and then as many imaginary ones. With a second table it
 * covers one chunk, and that has a further factor for each. With no table w is the op's scale, and
 * a scale of 1 keeps every bit. */
#include "cpu/kernels/span.h"

typedef struct mover {
    span s;
    const gy_line_args *args;
    const real *w_re, *w_im, *coarse;
    index_vec signs[2]; /* of the imaginary parts, before and after */
} mover;

INLINE mover mover_of(const gy_op *op, const gy_frame *frame) {
    const gy_line_args *args = &op->line;
    const span s = span_of(op, frame);
    const real *coarse = args->second_table;
    const real *w = (const real *)op->table + (coarse || !args->length ? 0 : s.first);
    const index_vec sign = (index_vec)-splat(0);
    return (mover){.s = s,
                   .args = args,
                   .w_re = w,
                   .w_im = w + args->length,
                   .coarse = coarse ? coarse + 2 * frame->index : NULL,
                   .signs = {sign & -(lane_index)args->conjugates[0],
                             sign & -(lane_index)args->conjugates[1]}};
}

INLINE split with_sign(split z, index_vec sign) {
    return (split){z.re, (vec)((index_vec)z.im ^ sign)};
}

INLINE split rotated(const mover *m, split z, split w) {
    w = m->coarse ? multiply(w, broadcast(m->coarse, 0)) : w;
    return with_sign(multiply(with_sign(z, m->signs[0]), w), m->signs[1]);
}

/* For strides that no vector can follow. */
INLINE void move_numbers(const gy_op *op, const gy_frame *frame, bool has_table) {
    const mover m = mover_of(op, frame);
    const gy_line_args args = op->line;
    const real scale = (real)args.scale;
    for (int64_t j = 0; j < m.s.count; j++) {
        real re = args.reads[0] ? *(const real *)(m.s.src + j * args.src_strides[0]) : 0;
        real im = args.reads[1] ? *(const real *)(m.s.src_imag + j * args.src_strides[1]) : 0;
        im = args.conjugates[0] ? -im : im;
        if (has_table) {
            const real w_re =
                m.coarse ? m.w_re[j] * m.coarse[0] - m.w_im[j] * m.coarse[1] : m.w_re[j];
            const real w_im =
                m.coarse ? m.w_re[j] * m.coarse[1] + m.w_im[j] * m.coarse[0] : m.w_im[j];
            const real product = re * w_re - im * w_im;
            im = re * w_im + im * w_re;
            re = product;
        } else if (scale != 1) {
            re *= scale;
            im *= scale;
        }
        if (args.writes[0]) {
            *(real *)(m.s.dst + j * args.dst_strides[0]) = re;
        }
        if (args.writes[1]) {
            *(real *)(m.s.dst_imag + j * args.dst_strides[1]) = args.conjugates[1] ? -im : im;
        }
    }
}

static void move_any(const gy_op *op, const gy_frame *frame) {
    if (op->line.length) {
        move_numbers(op, frame, true);
    } else {
        move_numbers(op, frame, false);
    }
}

INLINE split result_at(const mover *m, int64_t j, gy_pattern from, bool has_table) {
    split z = {{0}, {0}};
    if (from == GY_INTERLEAVED_PARTS) {
        z = load_in_order(m->s.src + j * COMPLEX);
    } else if (from == GY_FOLDED_PARTS) {
        const vec falling = load_vec(m->s.src_imag - (j + LANES - 1) * REAL);
        z = (split){load_vec(m->s.src + j * REAL), SHUFFLE(falling, falling, REVERSED)};
    } else {
        z.re = m->args->reads[0] ? load_vec(m->s.src + j * REAL) : z.re;
        z.im = m->args->reads[1] ? load_vec(m->s.src_imag + j * REAL) : z.im;
    }
    return has_table ? rotated(m, z, (split){load_vec(m->w_re + j), load_vec(m->w_im + j)})
                     : with_sign(z, m->signs[0] ^ m->signs[1]);
}

INLINE void store_at(const mover *m, int64_t j, gy_pattern to, split z) {
    if (to == GY_INTERLEAVED_PARTS) {
        store_in_order(m->s.dst + j * COMPLEX, z);
    } else if (to == GY_FOLDED_PARTS) {
        store_vec(m->s.dst + j * REAL, z.re);
        store_vec(m->s.dst_imag - (j + LANES - 1) * REAL, SHUFFLE(z.im, z.im, REVERSED));
    } else {
        if (m->args->writes[0]) {
            store_vec(m->s.dst + j * REAL, z.re);
        }
        if (m->args->writes[1]) {
            store_vec(m->s.dst_imag + j * REAL, z.im);
        }
    }
}

/* The last vector overlaps the one before. It is read first, so a move may be in place. */
INLINE void move_vectors(const gy_op *op, const gy_frame *frame, gy_pattern from, gy_pattern to,
                         bool has_table) {
    const mover m = mover_of(op, frame);
    const int64_t last = m.s.count - LANES;
    if (last < 0) {
        move_any(op, frame);
        return;
    }
    const split end = result_at(&m, last, from, has_table);
    for (int64_t j = 0; j < last; j += LANES) {
        store_at(&m, j, to, result_at(&m, j, from, has_table));
    }
    store_at(&m, last, to, end);
}

#define DEFINE_MOVE(from, to, has_table)                                                           \
    static void move_##from##_##to##_##has_table(const gy_op *op, const gy_frame *frame) {         \
        move_vectors(op, frame, GY_##from##_PARTS, GY_##to##_PARTS, has_table);                    \
    }
#define LIST_MOVE(from, to, has_table)                                                             \
    [GY_##from##_PARTS][GY_##to##_PARTS][has_table] = move_##from##_##to##_##has_table,
#define MOVES_TO(X, from, to) X(from, to, 0) X(from, to, 1)
#define MOVES_FROM(X, from)                                                                        \
    MOVES_TO(X, from, INTERLEAVED) MOVES_TO(X, from, SPLIT) MOVES_TO(X, from, FOLDED)
#define MOVES(X) MOVES_FROM(X, INTERLEAVED) MOVES_FROM(X, SPLIT) MOVES_FROM(X, FOLDED)

MOVES(DEFINE_MOVE)
const gy_move_kernels NAME(move) = {.vectors = {MOVES(LIST_MOVE)}, .any = move_any};
