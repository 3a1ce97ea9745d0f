/* Boxes of indices. Inside this library every array has three axes, and the first of a 2-D one has
 * length 1. */
#ifndef GYRE_MPI_BOX_H
#define GYRE_MPI_BOX_H

#include <stdbool.h>
#include <stdint.h>

enum { AXES = 3, LAST_AXIS = 2, BATCH = 3, DIMS = 4 };

/* A set of axes has a bit for each. */
static inline bool has_axis(unsigned axes, int axis) {
    return axes >> axis & 1;
}

/* An empty one is all zeros. */
typedef struct box {
    int64_t start[AXES], count[AXES];
} box;

static inline int64_t box_volume(const box *b) {
    return b->count[0] * b->count[1] * b->count[2];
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
