/* Element-wise work within a tile. Positions come from the op's table and count from `src`. */
#include "cpu/kernels/split_math.h"

INLINE vec *vector_at(char *tile, int32_t position) {
    return (vec *)(tile + position);
}

/* Clears `count` vectors. */
static void zero(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const int32_t *positions = op->table;
    for (int64_t i = 0, count = op->tile.count; i < count; i++) {
        *vector_at(tile, positions[i]) = (vec){0};
    }
}

/* Multiplies vectors, each by its factor. */
static void rescale(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const int32_t *positions = op->table;
    const real *factors = op->tile.factors;
    for (int64_t i = 0, count = op->tile.count; i < count; i++) {
        *vector_at(tile, positions[i]) *= factors[i];
    }
}

/* Copies elements from `src` to `dst`. The table holds both positions of each. */
static void move(const gy_op *op, const gy_frame *frame) {
    const char *from = gy_at(frame, op->src);
    char *to = gy_at(frame, op->dst);
    const int32_t *positions = op->table;
    for (int64_t i = 0, count = op->tile.count; i < count; i++) {
        store_split(to + positions[2 * i + 1], load_split(from + positions[2 * i]));
    }
}

/* Multiplies pairs of vectors by 2x2 matrices, given by rows. */
static void mix(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const int32_t *positions = op->table;
    const real *m = op->tile.factors;
    for (int64_t i = 0, count = op->tile.count; i < count; i++, m += 4) {
        vec *first = vector_at(tile, positions[2 * i]);
        vec *second = vector_at(tile, positions[2 * i + 1]);
        const vec a = *first;
        const vec b = *second;
        const vec mixed_a = m[0] * a + m[1] * b;
        const vec mixed_b = m[2] * a + m[3] * b;
        *first = mixed_a;
        *second = mixed_b;
    }
}

/* Converts between the spectrum of 2h reals and that of the h complex numbers that they form in
 * pairs. With a = z[k] and b = conj z[h-k]: z[k] <- b + t (a-b) and z[h-k] <- conj (a - t (a-b)).
 * The table holds the positions of k and h-k, for k from 0 to `count`. */
INLINE void exchange_halves(const gy_op *op, char *tile) {
    const int32_t *positions = op->table;
    const void *factors = op->tile.factors;
    for (int64_t k = 1, count = op->tile.count; k <= count; k++) {
        char *low = tile + positions[2 * k];
        char *high = tile + positions[2 * k + 1];
        const split a = load_split(low);
        const split b = load_split(high);
        const split p = multiply((split){a.re - b.re, a.im + b.im}, broadcast(factors, k - 1));
        store_split(low, (split){b.re + p.re, p.im - b.im});
        store_split(high, (split){a.re - p.re, p.im - a.im});
    }
}

static void untangle(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const int32_t *ends = op->table;
    const split z = load_split(tile + ends[0]);
    store_split(tile + ends[0], (split){z.re + z.im, {0}});
    store_split(tile + ends[1], (split){z.re - z.im, {0}});
    exchange_halves(op, tile);
}

/* Leaves half of the right value. */
static void tangle(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const int32_t *ends = op->table;
    const vec dc = *vector_at(tile, ends[0]) / 2;
    const vec nyquist = *vector_at(tile, ends[1]) / 2;
    store_split(tile + ends[0], (split){dc + nyquist, dc - nyquist});
    exchange_halves(op, tile);
}

/* Clears one real of the first transform of all. `count` is 1 within the loop over tiles. */
static void clear_first_lane(const gy_op *op, const gy_frame *frame) {
    if (frame->index * op->tile.count == 0) {
        (*(vec *)gy_at(frame, op->src))[0] = 0;
    }
}

/* Before a convolution's product, its first `count` elements add up to the sum of its input. With
 * the extra number at `dst`, that goes to the element after it. */
static void sum_extra(const gy_op *op, const gy_frame *frame) {
    const char *tile = gy_at(frame, op->src);
    char *outside = gy_at(frame, op->dst);
    split total = load_split(outside);
    for (int64_t i = 0; i < op->tile.count; i++) {
        total = add(total, load_split(tile + i * ELEMENT));
    }
    store_split(outside + ELEMENT, total);
}

/* After the product, what is added to those elements reaches every output: the extra number. */
static void add_extra(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const split first = load_split(gy_at(frame, op->dst));
    for (int64_t i = 0; i < op->tile.count; i++) {
        store_split(tile + i * ELEMENT, add(load_split(tile + i * ELEMENT), first));
    }
}

/* Multiplies real elements by complex factors. Their sum goes where sum_extra's does. The sum is
 * taken in three levels, since a mean other than zero would make one long chain inaccurate. */
static void twist(const gy_op *op, const gy_frame *frame) {
    enum { RUN = 16 };
    char *tile = gy_at(frame, op->src);
    char *outside = gy_at(frame, op->dst);
    const int32_t *positions = op->table;
    const void *factors = op->tile.factors;
    const int64_t count = op->tile.count;
    vec total = *(const vec *)outside;
    for (int64_t j = 0; j < count;) {
        vec runs = {0};
        for (int run = 0; run < 4 * RUN && j < count; run++) {
            vec sum = {0};
            for (const int64_t end = j + RUN < count ? j + RUN : count; j < end; j++) {
                const vec x = *vector_at(tile, positions[j]);
                const split w = broadcast(factors, j);
                store_split(tile + positions[j], (split){x * w.re, x * w.im});
                sum += x;
            }
            runs += sum;
        }
        total += runs;
    }
    store_split(outside + ELEMENT, (split){total, {0}});
}

/* Two elements, each through a dot product with its factor, give Hartley coefficients u and v. The
 * first becomes x[0] + (u + v) + i (u - v). */
static void untwist(const gy_op *op, const gy_frame *frame) {
    char *tile = gy_at(frame, op->src);
    const vec first = *(const vec *)gy_at(frame, op->dst);
    const int32_t *positions = op->table;
    const real *m = op->tile.factors;
    for (int64_t i = 0, count = op->tile.count; i < count; i++, m += 4) {
        const split a = load_split(tile + positions[2 * i]);
        const split b = load_split(tile + positions[2 * i + 1]);
        const vec u = m[0] * a.re + m[1] * a.im;
        const vec v = m[2] * b.re + m[3] * b.im;
        store_split(tile + positions[2 * i], (split){first + (u + v), u - v});
    }
}

const gy_tile_kernels NAME(tile) = {.zero = zero,
                                    .rescale = rescale,
                                    .move = move,
                                    .mix = mix,
                                    .untangle = untangle,
                                    .tangle = tangle,
                                    .clear_first_lane = clear_first_lane,
                                    .sum_extra = sum_extra,
                                    .add_extra = add_extra,
                                    .twist = twist,
                                    .untwist = untwist};
