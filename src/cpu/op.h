/* What the planner hands to the kernels: a program is a list of ops, some of which are loops.
 *
 * Most ops work on a tile, which holds one transform in each vector lane. An element of a tile is
 * a vector of real parts followed by a vector of imaginary parts. All strides, steps and positions
 * are in bytes. */
#ifndef GYRE_CPU_OP_H
#define GYRE_CPU_OP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "plan/arrays.h"

/* A call's arrays, then scratch. A loop moves these five, and hands on any others as they are. */
typedef enum gy_slot {
    GY_SRC = GY_IN,
    GY_SRC_IMAG = GY_IN_IMAG,
    GY_DST = GY_OUT,
    GY_DST_IMAG = GY_OUT_IMAG,
    GY_SCRATCH = GY_ARRAY_COUNT,
    GY_SLOTS
} gy_slot;

/* The arrays that a list of ops runs on. */
typedef struct gy_frame {
    char *base[GY_SLOTS];
    int64_t index; /* of the innermost loop */
} gy_frame;

typedef struct gy_ref {
    ptrdiff_t offset;
    gy_slot slot;
} gy_ref;

static inline char *gy_at(const gy_frame *frame, gy_ref ref) {
    return frame->base[ref.slot] + ref.offset;
}

typedef struct gy_op gy_op;
typedef void (*gy_kernel)(const gy_op *op, const gy_frame *frame);

typedef struct gy_level {
    int64_t count;
    ptrdiff_t src, dst, table;
} gy_level;

/* Butterflies in two nested loops. */
typedef struct gy_pass_args {
    gy_level inner, outer;
    ptrdiff_t src_leg, dst_leg;
    /* Added to every leg but the first, on the caller's side. With a negated stride it reverses the
     * legs modulo the radix, which turns a forward butterfly into an inverse one. */
    ptrdiff_t wrap;
    ptrdiff_t prefetch; /* how far ahead on the caller's side; 0 for not at all */
    ptrdiff_t table_step, second_table_step; /* with the index of an enclosing loop */
    double scale;
    const void *second_table;
    int radix;       /* of a matrix pass */
    bool is_inverse; /* for a real transform, whose legs cannot be reversed */
} gy_pass_args;

/* Between `groups` tiles and the caller's array. The op's table lists positions in a tile. */
typedef struct gy_transfer_args {
    int64_t count;
    int lanes; /* fewer than a vector only with one group */
    int groups;
    int position_step;
    ptrdiff_t element_stride, lane_stride, tile_stride;
    ptrdiff_t drift; /* moves the caller's side with the loop index, beyond the loop's own step */
    ptrdiff_t prefetch;
    double scale;
} gy_transfer_args;

/* From a tile to rows, times w^(element * column). See kernels/transpose.c for the tables. */
typedef struct gy_transpose_args {
    int64_t count;
    int lanes;
    int fine_bits;
    ptrdiff_t row_stride;
    int64_t first_column, columns_per_index;
    const void *by_column, *by_block, *coarse_roots, *fine_roots;
} gy_transpose_args;

/* Element by element, within a tile. The op's table lists positions. */
typedef struct gy_tile_args {
    int64_t count;
    const void *factors;
} gy_tile_args;

/* Along one line of the caller's array or of scratch. With a `chunk`, only the part that the loop
 * index selects. */
typedef struct gy_line_args {
    int64_t count, chunk;
    ptrdiff_t src_strides[2], dst_strides[2]; /* of the real and of the imaginary parts */
    bool reads[2], writes[2];                 /* a part that is not read is 0 */
    bool conjugates[2];                       /* before and after the product */
    int64_t length; /* of the whole transform for ops that mirror, and otherwise of the table */
    double scale;
    const void *second_table;
} gy_line_args;

/* A square of elements of `size` bytes, that is transposed where it lies. */
typedef struct gy_swap_args {
    int64_t side, block;
    ptrdiff_t size, row_stride, column_stride;
} gy_swap_args;

/* The arguments of a row kernel, which is a gy_entry, so that it can be a whole call. Its op has
 * the kernel's room to work in as `dst_imag`. */
typedef struct gy_rows_args {
    const void *table;
    int64_t count;
    ptrdiff_t src_step, dst_step;
    ptrdiff_t src_ahead, dst_ahead;                 /* how far to prefetch; 0 for not at all */
    ptrdiff_t second_input, input_end, last_output; /* of a matrix */
    gy_entry kernel;
} gy_rows_args;

/* Runs a list with the op's four arrays in the first four slots, each pair moving by its step. */
typedef struct gy_loop_args {
    int64_t count;
    ptrdiff_t src_step, dst_step;
    gy_op *body;
    gy_op *last;              /* what the last iteration runs: often the body too */
    ptrdiff_t scratch_offset; /* where the body's scratch starts */
    ptrdiff_t scratch_size;   /* for each thread */
    int threads;
    bool ordered; /* iterations depend on earlier ones */
    const struct gy_team *team;
} gy_loop_args;

enum { GY_CACHE_LINE = 64 };

/* The passes that a kernel at the edge of a tile can take over. */
enum { GY_FIRST_PASS = 1, GY_LAST_PASS = 2 };

/* A list ends with an op whose kernel is NULL. */
struct gy_op {
    gy_kernel run;
    gy_ref src, dst;
    const void *table;
    union {
        gy_pass_args pass;
        gy_transfer_args transfer;
        gy_transpose_args transpose;
        gy_tile_args tile;
        gy_line_args line;
        gy_rows_args rows;
        gy_swap_args swap;
        gy_loop_args loop;
    };
    gy_ref src_imag, dst_imag;
    gy_ref ahead;    /* memory to fetch for later ops, */
    int lines_ahead; /* this many cache lines at each iteration of the kernel's loop */
    int iterations;  /* of its loop, if the kernel can look ahead */
    float cycles;    /* a rough estimate, for dividing work among threads */
    int edges;       /* GY_FIRST_PASS and GY_LAST_PASS, for the ops of those passes */
};

static inline void gy_run_ops(const gy_op *op, const gy_frame *frame) {
    for (; op->run; op++) {
        op->run(op, frame);
    }
}

#endif
