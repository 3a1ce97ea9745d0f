/* Cooley-Tukey passes within a tile. */
#ifndef GYRE_CPU_TILE_PASSES_H
#define GYRE_CPU_TILE_PASSES_H

#include "cpu/tile/tile.h"

/* Where input element j of a GY_PASSES tile lies. */
ptrdiff_t gy_position(const gy_tile *tile, int64_t j);

/* Sets a pass's loops from the steps between butterflies and between inner loops. */
void gy_set_loops(gy_op *op, gy_level inner, gy_level outer);

/* Cuts the last op added, a pass, into a loop that threads can divide, if it is long enough.
 * `second_table_row` is what its second table holds for one iteration of its outer loop. */
void gy_divide_pass(gy_builder *b, ptrdiff_t second_table_row);

/* For each butterfly of a pass, the twiddles of its legs from 1 on. */
const void *gy_pass_twiddles(gy_builder *b, const gy_tile *tile, int pass, double scale);

/* What a matrix kernel needs beyond a butterfly: its matrix, and room to work. */
void gy_set_matrix(gy_builder *b, const gy_kernels *k, gy_op *op, int radix);

void gy_build_passes(gy_builder *b, gy_tile *tile);

/* The tile of a step's convolution. An extra number lies in its last two elements. */
gy_tile gy_convolution_tile(gy_builder *b, const gy_recipe *passes, const gy_step *step);

/* Adds the last pass of `groups` tiles, writing their lanes as columns. */
gy_op *gy_emit_store_pass(gy_builder *b, const gy_tile *tile, gy_passes *kernels, gy_ref at,
                          gy_level groups, gy_array columns, ptrdiff_t stride);

#endif
