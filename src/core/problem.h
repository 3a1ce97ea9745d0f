/* A checked problem in normal form: all that a back end needs to plan. */
#ifndef GYRE_CORE_PROBLEM_H
#define GYRE_CORE_PROBLEM_H

#include <stdbool.h>

#include "gyre.h"

/* Strides here count real numbers, so those of an interleaved side are twice the caller's. */
typedef struct gy_axis {
    int64_t n;
    int64_t in_length; /* elements to read: from 1 to as many as the transform needs */
    int64_t in_stride;
    int64_t out_stride;
} gy_axis;

/* In normal form:
 * - No transformed axis has length 1, except that R2C and C2R always keep their halved (last) axis,
 *   and get one of length 1 if they had none. C2C and R2R of rank 0 copy.
 * - No loop has a count below 2. Loops are sorted by falling |out_stride|, and neighbours that walk
 *   both sides as one loop are merged. An empty batch never reaches a back end.
 * - The stride of a side that holds one element along an axis is 0.
 * - The output does not overlap itself, and every byte offset fits an int64_t. */
typedef struct gy_problem {
    gyre_kind kind;
    gyre_precision precision;
    gyre_direction direction;
    bool split;
    int rank;
    int loop_rank;
    gy_axis axes[GYRE_MAX_RANK];
    gyre_dim loops[GYRE_MAX_RANK];
    double scale;
} gy_problem;

#endif
