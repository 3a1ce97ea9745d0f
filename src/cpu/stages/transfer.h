/* Moves tiles to and from the caller's arrays, by the fastest kernel that the strides allow. */
#ifndef GYRE_CPU_STAGES_TRANSFER_H
#define GYRE_CPU_STAGES_TRANSFER_H

#include "cpu/stages/line.h"
#include "cpu/tile/tile.h"

typedef enum gy_access { GY_PAIRS, GY_COLUMNS, GY_ROWS, GY_SCATTERED } gy_access;

/* The caller's side of some tiles. */
typedef struct gy_batch_view {
    gy_view view;
    ptrdiff_t lane_stride;
    bool is_real;
} gy_batch_view;

typedef struct gy_tiles {
    const gy_tile *tile;
    gy_ref at;
    ptrdiff_t stride;
    int groups;
    int lanes; /* fewer than a vector only with one group */
    /* The first lane is this one of the whole sweep, plus `lanes_per_index` for each iteration of
     * the enclosing loop. */
    int64_t first_lane, lanes_per_index;
    bool is_cold; /* the array is not in the second cache */
} gy_tiles;

gy_access gy_access_of(const gy_builder *b, const gy_batch_view *side);
double gy_transfer_cycles(const gy_builder *b, const gy_kernels *k, const gy_batch_view *side,
                          int64_t count);

/* The first `count` elements. On a `mirrored` side, element j of lane l is, above
 * count/2, the conjugate of element count - j of lane -l. */
void gy_emit_gather(gy_builder *b, const gy_tiles *tiles, const gy_batch_view *side, int64_t count,
                    bool mirrored, double scale);
void gy_emit_scatter(gy_builder *b, const gy_tiles *tiles, const gy_batch_view *side, int64_t count,
                     bool mirrored);

/* Scatters one tile to its rows among `rows.count`, with output k of lane j times w^(jk). */
void gy_emit_transpose(gy_builder *b, const gy_tiles *tiles, gy_ref at, gy_batch rows,
                       int64_t order);

#endif
