/* The cheapest recipe for a length. NULL if the algorithm cannot serve it in a tile.
 *
 * `crowded_edges` are the passes whose legs would all lie in one cache set of the caller's array.
 */
#ifndef GYRE_CPU_TILE_SEARCH_H
#define GYRE_CPU_TILE_SEARCH_H

#include "cpu/tile/recipe.h"

const gy_recipe *gy_best_recipe(gy_builder *b, const gy_kernels *k, gyre_kind kind, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges);

/* For a step that has maps. */
const gy_recipe *gy_best_mapped(gy_builder *b, const gy_kernels *k, const gy_step *step,
                                gyre_algorithm algorithm);

const gy_recipe *gy_best_passes(gy_builder *b, const gy_kernels *k, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges);

#endif
