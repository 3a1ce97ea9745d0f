/* The first pass of one contiguous transform, which spreads it over the lanes of tiles.
 *
 * For n = r m, column j gives y[k] = w_n^(jk) sum_t x[t m + j] w_r^(tk), which becomes element j
 * of the transform in lane k. Tile g holds a vector's worth of k from g LANES on; the last tile
 * overlaps its neighbour where LANES does not divide r. Transposing interleaved vectors also splits
 * them, so the butterfly runs on the data as it is.
 *
 * The table holds a twiddle element for each column and tile. With FACTORED it covers only the
 * inner loop, and the second table holds a further factor for each iteration of the outer loop. */
#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/pass.h"
#include "cpu/kernels/split.h"

typedef struct operands {
    legs in;
    cvec held[GY_MAX_RADIX];
} operands;

INLINE void open_operands(operands *p, const cursor *at, int radix) {
    legs_start(&p->in, at->src, at->op->pass.src_leg, at->op->pass.wrap, radix);
    if (FACTORED) {
        prefetch_legs(&p->in, at->op->pass.prefetch, radix);
    }
}

INLINE cvec load(const operands *p, int leg) {
    return load_vec(leg_at(&p->in, leg));
}

INLINE void store(operands *p, int leg, cvec z) {
    p->held[leg] = z;
}

INLINE void spread(const operands *p, const cursor *at, int radix) {
    const gy_pass_args *pass = &at->op->pass;
    const int tiles = (radix + LANES - 1) / LANES;
    const ptrdiff_t factors __attribute__((unused)) =
        at->frame->index * pass->second_table_step +
        (pass->outer.count - at->outer_left) * tiles * ELEMENT;
    char *tile = at->dst;
    UNROLLED for (int g = 0; g < tiles; g++) {
        const int first = g < tiles - 1 || radix < LANES ? g * LANES : radix - LANES;
        vec v[LANES];
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            v[lane] = p->held[first + TRANSFORM_IN_LANE(lane)];
        }
        transpose(v);
        UNROLLED for (ptrdiff_t j = 0; j < PAIRS; j++) {
            split w = load_split(at->table + (j * tiles + g) * ELEMENT);
            if (FACTORED) {
                w = multiply(w,
                             load_split((const char *)pass->second_table + factors + g * ELEMENT));
            }
            store_split(tile + j * ELEMENT, multiply((split){v[2 * j], v[2 * j + 1]}, w));
        }
        tile += pass->dst_leg;
    }
}

#include "butterflies.h"

#define DEFINE_SPREAD(radix, operations, products)                                                 \
    DEFINE_KERNEL(radix, butterfly_##radix(&p); spread(&p, &at, radix))
GY_RADICES(DEFINE_SPREAD)
