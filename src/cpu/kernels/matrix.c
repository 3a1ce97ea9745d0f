/* The matrix engine: a pass of any radix r, as a product with the DFT matrix.
 *
 * With s[j] = x[j] + x[r-j] and d[j] = x[j] - x[r-j], outputs k and r-k are
 * x[0] + sum_j cos(2 pi jk/r) s[j] -+ i sum_j sin(2 pi jk/r) d[j], a quarter of the plain product.
 * The second table holds, for each block of MATRIX_ROWS outputs and each j, the cosines and then
 * the sines. The first holds twiddles, if any. `dst` is room for r elements. */
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split_math.h"

/* Real input lies as real_pass.c describes. */
INLINE split load_leg(const cursor *at, ptrdiff_t leg, bool is_real) {
    const ptrdiff_t stride = at->op->pass.src_leg;
    if (is_real) {
        return (split){*(const vec *)(at->src + leg / 2 * stride + leg % 2 * VECTOR), {0}};
    }
    return load_split(at->src + leg * stride);
}

INLINE void store_leg(const cursor *at, ptrdiff_t leg, split z, bool has_twiddles) {
    store_split(at->src + leg * at->op->pass.src_leg,
                has_twiddles ? multiply(z, broadcast(at->table, leg - 1)) : z);
}

/* Stores s and d, and returns the sum of all legs. That is taken in runs, since a mean other than
 * zero would make one long chain inaccurate. */
INLINE split fold(const cursor *at, bool is_real) {
    enum { RUN = 8 };
    const ptrdiff_t radix = at->op->pass.radix;
    split total = {{0}, {0}};
    split run = load_leg(at, 0, is_real);
    char *folded = at->dst;
    for (ptrdiff_t j = 1; 2 * j <= radix; j++, folded += 2 * ELEMENT) {
        const split a = load_leg(at, j, is_real);
        const split b = 2 * j < radix ? load_leg(at, radix - j, is_real) : (split){{0}, {0}};
        store_split(folded, add(a, b));
        store_split(folded + ELEMENT, sub(a, b));
        run = add(run, add(a, b));
        if (j % RUN == 0) {
            total = add(total, run);
            run = (split){{0}, {0}};
        }
    }
    return add(total, run);
}

INLINE void product(const cursor *at, bool is_real, bool has_twiddles) {
    const ptrdiff_t radix = at->op->pass.radix;
    const ptrdiff_t half = radix / 2;
    const real *matrix = at->op->pass.second_table;

    const split total = fold(at, is_real);
    for (ptrdiff_t k = 1; k <= half; k += MATRIX_ROWS) {
        split even[MATRIX_ROWS];
        split odd[MATRIX_ROWS];
        UNROLLED for (int row = 0; row < MATRIX_ROWS; row++) {
            even[row] = load_leg(at, 0, is_real);
            odd[row] = (split){{0}, {0}};
        }
        for (ptrdiff_t j = 0; j < half; j++, matrix += (ptrdiff_t)2 * MATRIX_ROWS) {
            const split s = load_split(at->dst + 2 * j * ELEMENT);
            UNROLLED for (int row = 0; row < MATRIX_ROWS; row++) {
                even[row] = add_times(even[row], matrix[row], s);
            }
            const split d = load_split(at->dst + (2 * j + 1) * ELEMENT);
            UNROLLED for (int row = 0; row < MATRIX_ROWS; row++) {
                odd[row] = add_times(odd[row], matrix[MATRIX_ROWS + row], d);
            }
        }
        UNROLLED for (int row = 0; row < MATRIX_ROWS; row++) {
            if (k + row <= half && is_real) {
                store_leg(at, k + row, (split){even[row].re, -odd[row].re}, has_twiddles);
            } else if (k + row <= half) {
                store_leg(at, k + row, sub_i(even[row], odd[row]), has_twiddles);
                store_leg(at, radix - k - row, add_i(even[row], odd[row]), has_twiddles);
            }
        }
    }
    store_leg(at, 0, total, false);
}

void NAME(matrix)(const gy_op *op, const gy_frame *frame) {
    cursor at = cursor_start(op, frame);
    do {
        if (op->pass.inner.table) {
            product(&at, false, true);
        } else {
            product(&at, false, false);
        }
    } while (cursor_advance(&at));
}

void NAME(real_matrix)(const gy_op *op, const gy_frame *frame) {
    cursor at = cursor_start(op, frame);
    do {
        product(&at, true, true);
    } while (cursor_advance(&at));
}
