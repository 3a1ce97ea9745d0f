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
    bool *conjugated; /* outputs that an odd real method leaves to its caller to conjugate */
    double gain;      /* what the input must be multiplied by */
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

/* Builds the tables of a `mix` op. */
typedef struct gy_mixer {
    int32_t *positions;
    void *factors;
    int64_t count;
} gy_mixer;

gy_mixer gy_mixer_start(gy_builder *b, int64_t capacity);
void gy_mixer_add(const gy_builder *b, gy_mixer *mixer, int32_t first, int32_t second,
                  const double matrix[4]);
void gy_emit_mix(gy_builder *b, gy_kernel kernel, const gy_mixer *mixer);

void gy_build_passes(gy_builder *b, gy_tile *tile);
void gy_build_rader(gy_builder *b, gy_tile *tile);
void gy_build_bluestein(gy_builder *b, gy_tile *tile);
void gy_build_real_rader(gy_builder *b, gy_tile *tile);
void gy_build_halved(gy_builder *b, gy_tile *tile);
void gy_build_real_pass(gy_builder *b, gy_tile *tile);
void gy_build_odd_r2c(gy_builder *b, gy_tile *tile);
void gy_build_odd_c2r(gy_builder *b, gy_tile *tile);
void gy_build_r2r(gy_builder *b, gy_tile *tile);

#endif
