/* Boxes of indices. Inside this library every array has all axes. Its dimensions are the last of
 * them, and the others have length 1. */
#ifndef GYRE_MPI_BOX_H
#define GYRE_MPI_BOX_H

#include <stdbool.h>
#include <stdint.h>

#include "gyre.h"
#include "private_names.h"

enum { AXES = GYRE_MAX_RANK, LAST_AXIS = AXES - 1, BATCH = AXES, DIMS = AXES + 1 };

/* A set of axes has a bit for each. */
static inline bool has_axis(unsigned axes, int axis) {
    return axes >> axis & 1;
}

/* An empty one is all zeros. */
typedef struct box {
    int64_t start[AXES], count[AXES];
} box;

static inline int64_t box_volume(const box *b) {
    int64_t volume = 1;
    for (int axis = 0; axis < AXES; axis++) {
        volume *= b->count[axis];
    }
    return volume;
}

box box_intersection(const box *a, const box *b);

/* Cuts an axis into so many even parts, and keeps one. */
box box_part(box whole, int axis, int part, int parts);

/* How many parts each axis gets, for the smallest largest box. Only `divided` get more than one. */
typedef struct grid {
    int parts[AXES];
} grid;

grid even_grid(const box *whole, unsigned divided, int processes);

/* The processes fill the grid in row-major order. */
box box_in_grid(box whole, grid g, int process);

#endif
