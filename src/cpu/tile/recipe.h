/* How to transform the lanes of a tile, as plain data. */
#ifndef GYRE_CPU_TILE_RECIPE_H
#define GYRE_CPU_TILE_RECIPE_H

#include "cpu/builder.h"
#include "plan/step.h"

enum {
    /* Both factors of the longest convolution fit, and positions in a tile fit 32 bits. */
    GY_MAX_TILE_LENGTH = 1 << 17,
    GY_MAX_PASSES = 20
};

typedef enum gy_method {
    GY_PASSES,    /* complex, from input in order: the radices, then `inner` on what is left */
    GY_REAL_PASS, /* odd forward R2C: one radix, then `inner` on about half of the parts */
    GY_MAPPED,    /* the ports of a step, around `inner` as its transform or its convolution */
    GY_TWISTED    /* the same for gy_real_rader */
} gy_method;

struct gy_tile;

typedef struct gy_recipe {
    const gy_kernels *kernels;
    gy_method method;
    void (*build)(gy_builder *b, struct gy_tile *tile); /* the method's */
    gyre_kind kind;
    int64_t n, outputs;
    const gy_rewrite *rewrite; /* gives the step, */
    const gy_step *step;       /* unless this does */
    double cycles;
    const struct gy_recipe *inner;
    bool all_matrices;
    int pass_count;
    uint8_t radices[GY_MAX_PASSES];
} gy_recipe;

static inline bool gy_has_butterfly(const gy_kernels *k, int64_t radix) {
    return radix <= GY_MAX_RADIX && (*k->middle)[radix];
}

bool gy_pass_is_matrix(const gy_recipe *recipe, int pass);
bool gy_ends_with_butterfly(const gy_recipe *recipe);

const char *gy_recipe_text(gy_builder *b, const gy_recipe *recipe);

#endif
