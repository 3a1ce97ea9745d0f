/* Short rows as a product with their whole matrix, with the outputs in the lanes:
 * y[k] = sum_j m[j][k] x[j], over reals. The table has a row of m for the first input, and for each
 * from `second_input` to before `input_end`. The last vector starts at `last_output`, and may
 * overlap the one before. */
#include "cpu/kernels/rows/rows.h"

INLINE void product(const gy_rows_args *rows, const char *in, char *out, ptrdiff_t vectors) {
    const vec *m = rows->table;
    const real *x = (const real *)(in + rows->second_input);
    const real *end = (const real *)(in + rows->input_end);
    /* Two sums, for their latency and their rounding. */
    vec even[GY_MAX_MATRIX_VECTORS];
    vec odd[GY_MAX_MATRIX_VECTORS];
    UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
        even[v] = *(const real *)in * m[v];
        odd[v] = *x * m[vectors + v];
    }
    for (m += 2 * vectors, x++; x + 1 < end; m += 2 * vectors, x += 2) {
        UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
            even[v] += x[0] * m[v];
            odd[v] += x[1] * m[vectors + v];
        }
    }
    if (x < end) {
        UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
            even[v] += *x * m[v];
        }
    }
    UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
        store_vec(out + (v < vectors - 1 ? v * VECTOR : rows->last_output), even[v] + odd[v]);
    }
}

#define EACH_SIZE(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)
#define DEFINE_PRODUCT(vectors) DEFINE_ROWS(product_##vectors, product(rows, in, out, vectors))
#define LIST_PRODUCT(vectors) [vectors] = product_##vectors,
EACH_SIZE(DEFINE_PRODUCT)
const gy_entry NAME(matrix_rows)[] = {EACH_SIZE(LIST_PRODUCT)};
