/* Builds one CPU program: its lists of ops, their loops and their scratch. */
#ifndef GYRE_CPU_BUILDER_H
#define GYRE_CPU_BUILDER_H

#include "base/text.h"
#include "cpu/hint.h"
#include "cpu/kernels.h"
#include "math/tables.h"

typedef struct gy_builder {
    gy_tables *tables;
    const gy_kernels *widths[GY_MAX_WIDTHS];
    int width_count;
    const struct gy_scheme *const *schemes; /* ended by NULL */
    gy_hints *hints;                        /* or NULL */

    ptrdiff_t real_size, complex_size;
    int threads;
    int64_t tile_budget; /* the bytes of tiles that a thread may work on together */

    gy_op *ops; /* the open lists, innermost last */
    int op_count, op_capacity;
    ptrdiff_t scratch;      /* in use by the innermost open list; restore it to release */
    ptrdiff_t scratch_peak; /* of that list, without its loops' bodies */

    gy_text *notes; /* NULL while nothing is to be noted */
    int note_depth;
} gy_builder;

/* In a table of tile elements. */
static inline void gy_set_lane(const gy_builder *b, void *table, int64_t element, int lanes,
                               int lane, gy_complex z) {
    gy_set_real(b->tables, table, 2 * element * lanes + lane, z.re);
    gy_set_real(b->tables, table, (2 * element + 1) * lanes + lane, z.im);
}

/* ---- Arrays ---- */

/* A real array uses only `re`. */
typedef struct gy_array {
    gy_ref re, im;
} gy_array;

static inline gy_ref gy_ref_plus(gy_ref ref, ptrdiff_t bytes) {
    return (gy_ref){ref.offset + bytes, ref.slot};
}

static inline gy_array gy_array_plus(gy_array array, ptrdiff_t bytes) {
    return (gy_array){gy_ref_plus(array.re, bytes), gy_ref_plus(array.im, bytes)};
}

static inline gy_array gy_interleaved(const gy_builder *b, gy_ref ref) {
    return (gy_array){ref, gy_ref_plus(ref, b->real_size)};
}

static inline bool gy_is_interleaved(const gy_builder *b, gy_array array) {
    return array.im.slot == array.re.slot && array.im.offset == array.re.offset + b->real_size;
}

gy_ref gy_scratch(gy_builder *b, int64_t bytes);

/* ---- Ops ---- */

/* The result is valid until the next op is added. */
gy_op *gy_emit(gy_builder *b, gy_kernel kernel, gy_ref src, gy_ref dst, double cycles);
gy_op *gy_emit_arrays(gy_builder *b, gy_kernel kernel, gy_array src, gy_array dst, double cycles);

/* A list of ops with scratch of its own. */
typedef struct gy_list {
    gy_op *ops;
    ptrdiff_t scratch;
} gy_list;

typedef struct gy_list_mark {
    int op_count;
    ptrdiff_t scratch, scratch_peak;
} gy_list_mark;

gy_list_mark gy_list_open(gy_builder *b);
gy_list gy_list_close(gy_builder *b, gy_list_mark mark, bool keep);

typedef struct gy_loop {
    gy_list_mark mark;
    gy_array src, dst;
    int64_t count;
    ptrdiff_t src_step, dst_step;
    bool ordered;
    gy_list body; /* once the last iteration has begun to get ops of its own */
} gy_loop;

/* Opens a loop, and changes the two arrays to how its body knows them. The body sees no other
 * memory but its own scratch. A count of 1 makes no loop, so then the frame's index is not its. */
gy_loop gy_loop_open(gy_builder *b, int64_t count, gy_array *src, ptrdiff_t src_step, gy_array *dst,
                     ptrdiff_t dst_step);
/* The ops from here on are for the last iteration alone, of at least two. */
void gy_loop_begin_last(gy_builder *b, gy_loop *loop);
void gy_loop_close(gy_builder *b, const gy_loop *loop);

#endif
