/* A recipe made ready: the ops that transform a tile in place, and where its numbers lie. */
#ifndef GYRE_CPU_TILE_TILE_H
#define GYRE_CPU_TILE_TILE_H

#include "cpu/tile/recipe.h"

/* The ops find the tile at the start of GY_SRC. */
static const gy_ref GY_TILE = {0, GY_SRC};

typedef struct gy_tile {
    const gy_recipe *recipe;
    int sign;
    gy_list list;
    ptrdiff_t size;
    /* The position of each real of the input and of the output, complex ones in pairs. No sweep is
     * spent on reordering: whatever moves data in or out looks here. */
    int32_t *in, *out;
    bool *negated; /* or NULL; the outputs whose sign a mapped tile around this one is to change */
    double gain;   /* what the input must be multiplied by */
    /* Passes, from some pass on, work on one block at a time. A pad element after each block keeps
     * the legs of earlier passes out of a single cache set. */
    int64_t block;
    bool padded;
} gy_tile;

const gy_tile *gy_tile_of(gy_builder *b, const gy_recipe *recipe, int sign);

/* Adds the ops for `copies` tiles from `at` on, without the passes in `skipped_edges`. */
void gy_emit_tiles(gy_builder *b, const gy_tile *tile, gy_ref at, int copies, ptrdiff_t stride,
                   int skipped_edges);

/* The distance between neighbouring tiles. */
ptrdiff_t gy_tile_stride(const gy_tile *tile, int copies);

/* Every `step`-th of some positions, as a table of the program. */
const int32_t *gy_keep_positions(gy_builder *b, const int32_t *positions, int64_t count, int step);

/* ---- For the methods ---- */

int32_t *gy_new_positions(gy_builder *b, int64_t count);
void gy_set_element(const gy_tile *tile, int32_t *positions, int64_t index, ptrdiff_t position);
gy_op *gy_emit_tile_op(gy_builder *b, gy_kernel kernel, gy_ref at, int64_t count,
                       const int32_t *positions, const void *factors);

/* Clears the vectors at every `step`-th of some positions. */
void gy_emit_tile_zeros(gy_builder *b, const gy_tile *tile, gy_ref at, const int32_t *positions,
                        int64_t count, int step);

#endif
