/* A sweep over a batch, with one line in each lane of a tile. */
#ifndef GYRE_CPU_SCHEMES_SWEEP_H
#define GYRE_CPU_SCHEMES_SWEEP_H

#include "cpu/schemes/choose.h"
#include "cpu/tile/recipe.h"

typedef struct gy_sweep {
    const gy_recipe *recipe;
    gy_line line;
    gy_batch lanes;
    /* If not 0, output k of lane j is multiplied by this root of unity to the power jk. The outputs
     * of a lane are then contiguous. */
    int64_t twiddle_order;
    bool mirrored_src, mirrored_dst; /* as for gy_emit_gather */
    int64_t phases; /* if not 0, a line's inputs come sorted by their index modulo this */
} gy_sweep;

/* Completes a sweep, if a tile can hold its transform. */
bool gy_find_recipe(gy_builder *b, const gy_kernels *k, gy_sweep *sweep);
double gy_sweep_cycles(const gy_builder *b, const gy_sweep *sweep);
void gy_emit_sweep(gy_builder *b, const gy_sweep *whole);

#endif
