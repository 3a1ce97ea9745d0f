/* A sweep's visits to its tile in shared memory, and where the numbers lie between two visits. */
#ifndef GYRE_GPU_EMIT_TILE_H
#define GYRE_GPU_EMIT_TILE_H

#include "gpu/emit/sweep.h"

/* The work of a group's threads: `count` items in each line. Neighbouring threads take `run` items
 * of one line, and then the same ones of the next. */
typedef struct gy_items {
    int count, run;
} gy_items;

/* Number j of line c is at c pitch + c / crowd + j + j / bank gap. A divisor of 0 drops its term.
 */
typedef struct gy_layout {
    int pitch, crowd, bank, gap;
} gy_layout;

typedef enum gy_where { GY_IN_MEMORY, GY_IN_TILE, GY_AT_PRODUCT } gy_where;

/* A pass. That of radix 1 only moves numbers between memory and the tile. */
typedef struct gy_visit {
    int radix;
    int rest;    /* the length that later passes of this axis have left */
    int earlier; /* the stride that earlier passes have made, times that of the axis */
    int span;    /* the numbers that a transform along this axis extends over */
    gy_where from, to;
    gy_items items;
    gy_layout read, written;
} gy_visit;

typedef struct gy_tile {
    int numbers; /* that it has room for */
    int visit_count;
    gy_visit visits[2 * GY_GPU_MAX_PASSES + 2];
} gy_tile;

/* The layout that every shape has room for. */
gy_layout gy_usual_layout(int length, ptrdiff_t complex_bytes);

/* Whether the gaps fall alike among the legs of every butterfly, so that those have one address and
 * constant offsets. That saves a register for each leg. */
bool gy_reads_evenly(const gy_visit *visit, gy_layout layout);
bool gy_writes_evenly(const gy_visit *visit, gy_layout layout);

void gy_lay_out_tile(const gy_gpu_sweep *sweep, ptrdiff_t complex_bytes, gy_tile *tile);

/* Whether each number takes so many loads that a thread has no registers for all of them at once.
 */
bool gy_loads_much(const gy_gpu_sweep *sweep);

/* The segment of a store that mirrors, or NULL. */
const gy_segment *gy_mirroring_store(const gy_nest *nest);

#endif
