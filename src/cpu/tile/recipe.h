/* How to transform the lanes of a tile, as plain data, and the search for the cheapest way. */
#ifndef GYRE_CPU_TILE_RECIPE_H
#define GYRE_CPU_TILE_RECIPE_H

#include "core/text.h"
#include "cpu/builder.h"
#include "cpu/r2r.h"
#include "plan/algorithm.h"

enum {
    /* Both factors of the longest convolution fit, and positions in a tile fit 32 bits. */
    GY_MAX_TILE_LENGTH = 1 << 17,
    GY_MAX_PASSES = 20
};

typedef enum gy_method {
    /* Complex. The input of GY_PASSES lies in order. */
    GY_PASSES,    /* the radices, then `inner` on what is left, if anything is */
    GY_RADER,     /* `inner` is the passes of the convolution */
    GY_BLUESTEIN, /* likewise */
    /* Even real lengths. `inner` is complex, of half the length. */
    GY_HALVED_R2C,
    GY_HALVED_C2R,
    /* Odd real lengths. `inner` is one of the three below. */
    GY_ODD_R2C,
    GY_ODD_C2R,
    GY_REAL_PASS, /* one radix, then `inner` on about half of the parts */
    GY_REAL_RADER,
    GY_REAL_BLUESTEIN,
    GY_R2R /* `inner` is the transform that gy_r2r_inner names */
} gy_method;

typedef struct gy_recipe {
    const gy_kernels *kernels;
    gy_method method;
    int64_t n;
    gy_r2r r2r;
    double cycles;
    const struct gy_recipe *inner;
    bool all_matrices;
    int pass_count;
    uint8_t radices[GY_MAX_PASSES];
} gy_recipe;

/* NULL if the algorithm cannot serve this length in a tile. `crowded_edges` are the passes whose
 * legs would all lie in one cache set of the caller's array. */
const gy_recipe *gy_best_recipe(gy_builder *b, const gy_kernels *k, gyre_kind kind, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges);

const gy_recipe *gy_best_r2r_recipe(gy_builder *b, const gy_kernels *k, gy_r2r r2r, int64_t n,
                                    gyre_algorithm algorithm);

/* The best GY_PASSES. */
const gy_recipe *gy_best_passes(gy_builder *b, const gy_kernels *k, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges);

bool gy_pass_is_matrix(const gy_recipe *recipe, int pass);
void gy_describe_recipe(const gy_recipe *recipe, gy_text *text);

#endif
