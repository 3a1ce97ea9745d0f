/* Gathers tiles from the caller's array (`src` to `dst`), and scatters them back. Gathering scales.
 *
 * pairs           lanes are adjacent interleaved complex numbers
 * mirrored_pairs  the same at falling addresses, conjugated
 * columns         lanes are adjacent reals
 * rows            each lane is a run of adjacent reals
 * scattered       reals at any strides; here scattering scales too */
#include "cpu/kernels/ahead.h"
#include "cpu/kernels/split.h"
#include "cpu/kernels/square.h"

typedef enum access { PAIRS_ACCESS, MIRRORED_ACCESS, COLUMNS_ACCESS, SCATTERED_ACCESS } access;

typedef struct transfer {
    gy_transfer_args args;
    char *array, *tile;
    const int32_t *positions;
    real scale;
    const gy_op *op;
    const char *ahead;
} transfer;

INLINE transfer transfer_start(const gy_op *op, const gy_frame *frame, bool gathering) {
    char *array = gy_at(frame, gathering ? op->src : op->dst) + frame->index * op->transfer.drift;
    char *tile = gy_at(frame, gathering ? op->dst : op->src);
    return (transfer){op->transfer,           array, tile, op->table, (real)op->transfer.scale, op,
                      gy_at(frame, op->ahead)};
}

INLINE split mirrored(split z) {
    return (split){SHUFFLE(z.re, z.re, REVERSED), -SHUFFLE(z.im, z.im, REVERSED)};
}

INLINE split load_pairs(const char *from, int lanes) {
    if (lanes == LANES) {
        return load_interleaved(from);
    }
    if (lanes < PAIRS) {
        return unzip(load_first(from, 2 * lanes), (vec){0});
    }
    return unzip(load_vec(from), load_first(from + VECTOR, 2 * lanes - LANES));
}

INLINE void store_pairs(char *to, split z, int lanes) {
    if (lanes == LANES) {
        store_interleaved(to, z);
    } else if (lanes < PAIRS) {
        store_first(to, SHUFFLE(z.re, z.im, ZIP_LOW), 2 * lanes);
    } else {
        store_vec(to, SHUFFLE(z.re, z.im, ZIP_LOW));
        store_first(to + VECTOR, SHUFFLE(z.re, z.im, ZIP_HIGH), 2 * lanes - LANES);
    }
}

INLINE void gather_element(const transfer *t, const char *from, char *tile, const int32_t *position,
                           access how, int lanes) {
    split z = {{0}, {0}};
    if (how == PAIRS_ACCESS) {
        z = load_pairs(from, lanes);
    } else if (how == MIRRORED_ACCESS) {
        z = mirrored(load_interleaved(from + COMPLEX - ELEMENT));
    } else if (how == COLUMNS_ACCESS) {
        z.re = lanes == LANES ? load_vec(from) : load_first(from, lanes);
        z.re = SHUFFLE(z.re, z.re, TRANSFORM_IN_LANE);
    } else {
        UNROLLED for (int i = 0; i < LANES; i++, from += t->args.lane_stride) {
            z.re[LANE_OF_TRANSFORM(i)] = i < lanes ? *(const real *)from : 0;
        }
    }
    *(vec *)(tile + position[0]) = z.re * t->scale;
    if (how == PAIRS_ACCESS || how == MIRRORED_ACCESS) {
        *(vec *)(tile + position[1]) = z.im * t->scale;
    }
}

INLINE void scatter_element(const transfer *t, char *to, const char *tile, const int32_t *position,
                            access how, int lanes) {
    vec re = *(const vec *)(tile + position[0]);
    if (how == PAIRS_ACCESS) {
        store_pairs(to, (split){re, *(const vec *)(tile + position[1])}, lanes);
    } else if (how == MIRRORED_ACCESS) {
        const split z = {re, *(const vec *)(tile + position[1])};
        store_interleaved(to + COMPLEX - ELEMENT, mirrored(z));
    } else if (how == COLUMNS_ACCESS && lanes == LANES) {
        store_vec(to, SHUFFLE(re, re, LANE_OF_TRANSFORM));
    } else if (how == COLUMNS_ACCESS) {
        store_first(to, SHUFFLE(re, re, LANE_OF_TRANSFORM), lanes);
    } else {
        re *= t->scale;
        UNROLLED for (int i = 0; i < LANES; i++, to += t->args.lane_stride) {
            if (i < lanes) {
                *(real *)to = re[LANE_OF_TRANSFORM(i)];
            }
        }
    }
}

/* All groups take their part of an element in turn, so the array is read in long runs. */
INLINE void by_elements(transfer t, bool gathering, access how, int lanes, int groups) {
    const ptrdiff_t group_stride = LANES * t.args.lane_stride;
    for (int64_t j = 0; j < t.args.count; j++) {
        for (int g = 0; g < groups; g++) {
            char *array = t.array + g * group_stride;
            char *tile = t.tile + g * t.args.tile_stride;
            __builtin_prefetch(array + t.args.prefetch, 0, 2);
            if (gathering) {
                gather_element(&t, array, tile, t.positions, how, lanes);
            } else {
                scatter_element(&t, array, tile, t.positions, how, lanes);
            }
        }
        t.array += t.args.element_stride;
        t.positions += t.args.position_step;
    }
}

INLINE void elements(const gy_op *op, const gy_frame *frame, bool gathering, access how) {
    const transfer t = transfer_start(op, frame, gathering);
    if (t.args.lanes < LANES) {
        by_elements(t, gathering, how, t.args.lanes, 1);
    } else if (t.args.groups == 1) {
        by_elements(t, gathering, how, LANES, 1);
    } else {
        by_elements(t, gathering, how, LANES, t.args.groups);
    }
}

INLINE void square(const transfer *t, int64_t first, bool gathering, int rows, int reals) {
    const int32_t *position = t->positions + first * t->args.position_step;
    char *array = t->array + first * REAL;
    vec v[LANES];
    if (gathering) {
        load_square(v, array, t->args.lane_stride, rows, reals);
    }
    UNROLLED for (int j = 0; j < LANES; j++, position += t->args.position_step) {
        if (!gathering) {
            v[j] = j < reals ? *(const vec *)(t->tile + *position) : (vec){0};
        } else if (j < reals) {
            *(vec *)(t->tile + *position) = v[j] * t->scale;
        }
    }
    if (!gathering) {
        store_square(v, array, t->args.lane_stride, rows, reals);
    }
}

/* The last square overlaps the one before, which is cheaper than a partial one. */
INLINE void by_squares(transfer *t, bool gathering, int rows) {
    const int64_t last = t->args.count - LANES;
    for (int64_t first = 0; first < t->args.count; first += LANES) {
        square(t, first < last ? first : last, gathering, rows, LANES);
        t->ahead = look_ahead(t->ahead, t->op);
    }
}

INLINE void rows(const gy_op *op, const gy_frame *frame, bool gathering) {
    transfer t = transfer_start(op, frame, gathering);
    for (int g = 0; g < t.args.groups; g++) {
        if (t.args.count < LANES) {
            square(&t, 0, gathering, t.args.lanes, (int)t.args.count);
        } else if (t.args.lanes < LANES) {
            by_squares(&t, gathering, t.args.lanes);
        } else {
            by_squares(&t, gathering, LANES);
        }
        t.array += LANES * t.args.lane_stride;
        t.tile += t.args.tile_stride;
    }
}

#define DEFINE_TRANSFER(name, ...)                                                                 \
    static void name(const gy_op *op, const gy_frame *frame) {                                     \
        __VA_ARGS__;                                                                               \
    }
DEFINE_TRANSFER(gather_pairs, elements(op, frame, true, PAIRS_ACCESS))
DEFINE_TRANSFER(gather_mirrored, elements(op, frame, true, MIRRORED_ACCESS))
DEFINE_TRANSFER(gather_columns, elements(op, frame, true, COLUMNS_ACCESS))
DEFINE_TRANSFER(gather_rows, rows(op, frame, true))
DEFINE_TRANSFER(gather_scattered, elements(op, frame, true, SCATTERED_ACCESS))
DEFINE_TRANSFER(scatter_pairs, elements(op, frame, false, PAIRS_ACCESS))
DEFINE_TRANSFER(scatter_mirrored, elements(op, frame, false, MIRRORED_ACCESS))
DEFINE_TRANSFER(scatter_columns, elements(op, frame, false, COLUMNS_ACCESS))
DEFINE_TRANSFER(scatter_rows, rows(op, frame, false))
DEFINE_TRANSFER(scatter_scattered, elements(op, frame, false, SCATTERED_ACCESS))

const gy_transfer_kernels NAME(gather) = {gather_pairs, gather_mirrored, gather_columns,
                                          gather_rows, gather_scattered};
const gy_transfer_kernels NAME(scatter) = {scatter_pairs, scatter_mirrored, scatter_columns,
                                           scatter_rows, scatter_scattered};
