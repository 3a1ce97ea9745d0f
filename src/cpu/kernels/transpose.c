/* Ends the first of two sweeps: element k of column j, times w^(jk), goes to place k of row j.
 *
 * With j = j0 + lane and k = k0 + b, in blocks of LANES, the twiddle is the product of
 *   w^(j b)       by_column, LANES elements for each group of columns,
 *   w^(lane k0)   by_block, one element for each block, and
 *   w^(j0 k0)     a coarse root times a fine one,
 * so all tables grow as the square root of the length. The last block overlaps the one before. */
#include "cpu/kernels/split.h"
#include "cpu/kernels/square.h"
#include "math/roots.h"

INLINE split root(const gy_transpose_args *args, int64_t exponent) {
    const gy_complex a = ((const gy_complex *)args->coarse_roots)[exponent >> args->fine_bits];
    const gy_complex b =
        ((const gy_complex *)args->fine_roots)[exponent & ((INT64_C(1) << args->fine_bits) - 1)];
    return (split){splat((real)(a.re * b.re - a.im * b.im)),
                   splat((real)(a.re * b.im + a.im * b.re))};
}

INLINE void transpose_tile(const gy_op *op, const gy_frame *frame, int rows) {
    const gy_transpose_args args = op->transpose;
    const int64_t column = args.first_column + frame->index * args.columns_per_index;
    const char *by_column = (const char *)args.by_column + column * ELEMENT;
    const char *by_block = args.by_block;
    const char *tile = gy_at(frame, op->src);
    char *out = gy_at(frame, op->dst);
    for (int64_t block = 0; block < args.count; block += LANES, by_block += ELEMENT) {
        const int64_t first = block + LANES < args.count ? block : args.count - LANES;
        const int32_t *positions = (const int32_t *)op->table + 2 * first;
        const split common = multiply(load_split(by_block), root(&args, column * first));
        UNROLLED for (ptrdiff_t half = 0; half < LANES; half += PAIRS) {
            vec v[LANES];
            UNROLLED for (ptrdiff_t b = 0; b < PAIRS; b++) {
                const split w = multiply(common, load_split(by_column + (half + b) * ELEMENT));
                const split z = multiply(load_split(tile + positions[2 * (half + b)]), w);
                v[2 * b] = z.re;
                v[2 * b + 1] = z.im;
            }
            store_square(v, out + (first + half) * COMPLEX, args.row_stride, rows, LANES);
        }
    }
}

void NAME(transpose)(const gy_op *op, const gy_frame *frame) {
    if (op->transpose.lanes == LANES) {
        transpose_tile(op, frame, LANES);
    } else {
        transpose_tile(op, frame, op->transpose.lanes);
    }
}
