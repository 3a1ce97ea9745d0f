/* What the schemes share that run a row kernel. */
#ifndef GYRE_CPU_SCHEMES_ROWS_H
#define GYRE_CPU_SCHEMES_ROWS_H

#include "cpu/schemes/choose.h"

/* Whether both sides are rows, and no input is missing. */
bool gy_has_rows(const gy_builder *b, const gy_line *line);

/* Beyond the last cache, a copy costs as much as a sweep, and would double the workspace. */
static inline bool gy_may_buffer(const gy_builder *b, const gy_line *line) {
    return line->n > 1 && line->n * b->complex_size <= GY_L3_BYTES / 4;
}

/* The row kernels of a width. */
const gy_row_kernels *gy_row_set(const gy_builder *b, const gy_kernels *k);

/* From one of that set's lists; NULL if it has none for the line. */
const gy_row_kernel *gy_find_row_kernel(const gy_row_kernel *const lists[GY_ROW_FORMS],
                                        const gy_line *line, int64_t n);

/* The complex numbers that a kernel with a mirror step transforms; 0 for an odd real length. */
static inline int64_t gy_pair_count(const gy_line *line) {
    return line->kind == GYRE_C2C ? line->n : line->n % 2 ? 0 : line->n / 2;
}

/* What such a kernel takes from the halving. For a complex line, only the scale is set. */
typedef struct gy_mirror_step {
    double scale;
    gy_factor_cursor at;
} gy_mirror_step;

gy_mirror_step gy_mirror_step_of(gy_builder *b, const gy_line *line);

static inline gy_complex gy_next_mirror_factor(gy_mirror_step *mirror) {
    const gy_complex t = gy_next_factor(&mirror->at);
    return (gy_complex){t.re + 0.5, t.im};
}

/* `work` is for one row. */
double gy_rows_cycles(const gy_choice *choice, double work);

/* `args` has the kernel and what is particular to it. */
void gy_emit_rows(gy_builder *b, const gy_choice *choice, const gy_line *line, gy_rows_args args,
                  ptrdiff_t room);

#endif
