/* Exchanges each block above a square's diagonal with its mirror image. Both go through scratch,
 * so that the array is touched a run at a time, whatever cache sets its rows share. Memory sets
 * the pace, so one plain kernel serves every instruction set. */
#include "cpu/stages/swap.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/cost.h"

enum { BLOCK_BYTES = GY_L1_BYTES / 4 };

typedef struct block {
    char *at;
    int64_t rows, columns;
} block;

#define INLINE static inline __attribute__((always_inline))

INLINE void take(const gy_swap_args *s, block from, char *to, size_t size) {
    const size_t bytes = (size_t)from.columns * size;
    for (int64_t i = 0; i < from.rows; i++, from.at += s->row_stride, to += bytes) {
        if (s->column_stride == (ptrdiff_t)size) {
            memcpy(to, from.at, bytes);
            continue;
        }
        for (int64_t j = 0; j < from.columns; j++) {
            memcpy(to + (size_t)j * size, from.at + j * s->column_stride, size);
        }
    }
}

/* Also fetches the block that is `ahead`. */
INLINE void put_transposed(gy_swap_args s, block to, const char *from, size_t size,
                           ptrdiff_t ahead) {
    const ptrdiff_t step = GY_CACHE_LINE / llabs(s.column_stride);
    for (int64_t i = 0; i < to.rows; i++, to.at += s.row_stride, from += size) {
        for (int64_t j = 0; j <= to.columns; j += step ? step : 1) {
            __builtin_prefetch(to.at + ahead + j * s.column_stride, 1, 2);
        }
        _Pragma("GCC unroll 4") for (int64_t j = 0; j < to.columns; j++) {
            memcpy(to.at + j * s.column_stride, from + (size_t)(j * to.rows) * size, size);
        }
    }
}

/* The row of blocks that the loop index names. */
INLINE void swap_blocks(const gy_op *op, const gy_frame *frame, size_t size) {
    const gy_swap_args s = op->swap;
    const int64_t i = frame->index * s.block;
    const int64_t rows = s.side - i < s.block ? s.side - i : s.block;
    char *square = gy_at(frame, op->src);
    char *rooms[2] = {gy_at(frame, op->dst), gy_at(frame, op->dst) + s.block * s.block * s.size};
    for (int64_t j = i; j < s.side; j += s.block) {
        const int64_t columns = s.side - j < s.block ? s.side - j : s.block;
        const block upper = {square + i * s.row_stride + j * s.column_stride, rows, columns};
        const block lower = {square + j * s.row_stride + i * s.column_stride, columns, rows};
        const int64_t ahead = j + 2 * s.block < s.side ? s.block : 0;
        take(&s, upper, rooms[0], size);
        take(&s, lower, rooms[1], size);
        put_transposed(s, upper, rooms[1], size, ahead * s.column_stride);
        put_transposed(s, lower, rooms[0], size, ahead * s.row_stride);
    }
}

static void swap(const gy_op *op, const gy_frame *frame) {
    switch (op->swap.size) {
    case sizeof(float):
        swap_blocks(op, frame, sizeof(float));
        break;
    case sizeof(double):
        swap_blocks(op, frame, sizeof(double));
        break;
    case 2 * sizeof(double):
        swap_blocks(op, frame, 2 * sizeof(double));
        break;
    default:
        swap_blocks(op, frame, (size_t)op->swap.size);
    }
}

void gy_emit_swap(gy_builder *b, gy_ref at, gy_swap_args square) {
    square.block = 1;
    while (4 * square.block <= square.side &&
           4 * square.block * square.block * square.size <= BLOCK_BYTES) {
        square.block *= 2;
    }
    gy_array array = {at, at};
    gy_array same = array;
    const gy_loop loop =
        gy_loop_open(b, (square.side + square.block - 1) / square.block, &array, 0, &same, 0);
    gy_emit(b, swap, array.re, gy_scratch(b, 2 * square.block * square.block * square.size),
            gy_moving_cycles(square.block * square.side))
        ->swap = square;
    gy_loop_close(b, &loop);
}
