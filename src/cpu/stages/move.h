/* Element-wise work along a line. */
#ifndef GYRE_CPU_STAGES_MOVE_H
#define GYRE_CPU_STAGES_MOVE_H

#include "cpu/stages/line.h"

/* The elements in each piece of a long line, which threads can divide; 0 for a short line. */
int64_t gy_chunk_of(int64_t count);

/* Adds a kernel that steps along two views, or along none whose stride is 0. */
void gy_emit_elementwise(gy_builder *b, gy_kernel kernel, gy_view src, gy_view dst,
                         const void *table, gy_line_args args);

/* The reals that a segment's walks visit in a view. */
typedef struct gy_parts {
    gy_array at;
    ptrdiff_t strides[2];
    bool exist[2];
    bool conjugated;
} gy_parts;

gy_parts gy_parts_of(gy_view view, bool is_complex, const gy_walk walks[2]);

/* Moves `count` numbers, each times its factor. */
void gy_emit_move(gy_builder *b, gy_parts src, gy_parts dst, int64_t count,
                  const gy_factors *factors, gy_side side);

/* With a scale of 1 it keeps every bit. */
void gy_emit_copy(gy_builder *b, gy_view src, gy_view dst, int64_t count, bool is_real,
                  double scale);
void gy_emit_zeros(gy_builder *b, gy_view line, int64_t first, int64_t end);

/* Makes the line read contiguous scratch that holds its input, padded with zeros. */
void gy_stage_input(gy_builder *b, gy_line *line);

/* `work` is for each vector of `count` complex numbers. */
double gy_elementwise_cycles(const gy_builder *b, int64_t count, double work);
double gy_copy_cycles(const gy_builder *b, gy_view view, int64_t count, bool is_real);

#endif
