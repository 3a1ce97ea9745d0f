/* A short real transform as a product with its whole matrix: y[k] = sum_j m[j][k] x[j]. The rows
 * of m, in the op's table, are padded to whole vectors. Both kernels read all of a transform before
 * they write any of it. */
#include "cpu/isa/partial.h"
#include "cpu/kernels/pass.h"

enum { LONGEST = 16, MOST_VECTORS = LONGEST / LANES };

INLINE ptrdiff_t vectors_of(int n) {
    return (n + LANES - 1) / LANES;
}

INLINE void store_row(char *to, ptrdiff_t stride, const vec *y, int n) {
    if (stride != REAL) {
        UNROLLED for (int k = 0; k < n; k++, to += stride) {
            *(real *)to = y[k / LANES][k % LANES];
        }
        return;
    }
    UNROLLED for (int k = 0; k < n; k += LANES) {
        if (k + LANES <= n) {
            store_vec(to + k * REAL, y[k / LANES]);
        } else {
            store_first(to + k * REAL, y[k / LANES], n - k);
        }
    }
}

/* One transform at a time, with its outputs in the lanes. */
INLINE void rows(const gy_op *restrict op, const gy_frame *frame, int n, ptrdiff_t src_leg,
                 ptrdiff_t dst_leg) {
    const ptrdiff_t vectors = vectors_of(n);
    const vec *restrict m = op->table;
    const char *src = gy_at(frame, op->src);
    char *dst = gy_at(frame, op->dst);
    for (int64_t left = op->pass.inner.count; left > 0; left--) {
        vec y[MOST_VECTORS];
        UNROLLED for (ptrdiff_t j = 0; j < n; j++) {
            const real x = *(const real *)(src + j * src_leg);
            UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
                y[v] = j ? y[v] + x * m[j * vectors + v] : x * m[v];
            }
        }
        store_row(dst, dst_leg, y, n);
        src += op->pass.inner.src;
        dst += op->pass.inner.dst;
    }
}

/* Adjacent transforms in the lanes. */
INLINE void columns(const gy_op *restrict op, const gy_frame *frame, int n) {
    const ptrdiff_t pitch = vectors_of(n) * LANES;
    cursor at = cursor_start(op, frame);
    do {
        vec x[LONGEST];
        UNROLLED for (ptrdiff_t j = 0; j < n; j++) {
            x[j] = load_vec(at.src + j * op->pass.src_leg);
        }
        const real *m = op->table;
        OPAQUE(m);
        _Pragma("GCC unroll 1") for (ptrdiff_t k = 0; k < n; k++) {
            vec sums[2] = {m[k] * x[0], m[pitch + k] * x[1]};
            UNROLLED for (ptrdiff_t j = 2; j < n; j++) {
                sums[j % 2] += m[j * pitch + k] * x[j];
            }
            store_vec(at.dst + k * op->pass.dst_leg, sums[0] + sums[1]);
        }
    } while (cursor_advance(&at));
}

#define DEFINE_DENSE(n, operations, products)                                                      \
    static __attribute__((unused)) void rows_##n(const gy_op *op, const gy_frame *frame) {         \
        rows(op, frame, n, op->pass.src_leg, op->pass.dst_leg);                                    \
    }                                                                                              \
    static __attribute__((unused)) void columns_##n(const gy_op *op, const gy_frame *frame) {      \
        columns(op, frame, n);                                                                     \
    }
#define LIST_ROWS(n, operations, products) [n] = (n) <= LONGEST ? rows_##n : NULL,
#define LIST_COLUMNS(n, operations, products) [n] = (n) <= LONGEST ? columns_##n : NULL,

GY_RADICES(DEFINE_DENSE)
gy_passes NAME(dense_rows) = {GY_RADICES(LIST_ROWS)};
gy_passes NAME(dense_columns) = {GY_RADICES(LIST_COLUMNS)};
