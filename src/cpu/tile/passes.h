/* Cooley-Tukey passes within a tile. */
#ifndef GYRE_CPU_TILE_PASSES_H
#define GYRE_CPU_TILE_PASSES_H

#include "cpu/tile/tile.h"

/* Where input element j of a GY_PASSES tile lies. */
ptrdiff_t gy_position(const gy_tile *tile, int64_t j);

/* Sets a pass's loops from the steps between butterflies and between inner loops. */
void gy_set_loops(gy_op *op, gy_level inner, gy_level outer);

/* Cuts the last op added, a pass, into a loop that threads can share, if it is long enough.
 * `second_table_row` is what its second table holds for one turn of its outer loop. */
void gy_divide_pass(gy_builder *b, ptrdiff_t second_table_row);

/* For each butterfly of a pass, the twiddles of its legs from 1 on. */
const void *gy_pass_twiddles(gy_builder *b, const gy_tile *tile, int pass, double scale);

/* What a matrix kernel needs beyond a butterfly: its matrix, and room to work. */
void gy_set_matrix(gy_builder *b, const gy_kernels *k, gy_op *op, int radix);

/* Adds the cyclic convolution with `sequence`, which is destroyed, and returns the tile that it
 * works in. Both ways are forward transforms, so result -m ends up where input m was. With
 * `is_rader`, the two elements after the tile are Rader's x[0] and X[0]. */
gy_tile gy_emit_convolution(gy_builder *b, const gy_recipe *passes, void *sequence, bool is_rader);

/* Adds the last pass of `groups` tiles, writing their lanes as columns. */
gy_op *gy_emit_last_pass(gy_builder *b, const gy_tile *tile, gy_passes *kernels, gy_ref at,
                         gy_level groups, gy_array columns, ptrdiff_t stride);

bool gy_ends_with_butterfly(const gy_recipe *recipe);

#endif
