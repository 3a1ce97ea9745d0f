/* Decides whether two indices of a strided array share an address. */
#ifndef GYRE_PLAN_OVERLAP_H
#define GYRE_PLAN_OVERLAP_H

#include "gyre.h"

enum { GY_MAX_AXES = GYRE_MAX_RANK + GYRE_MAX_TENSOR_RANK };

typedef struct gy_extent {
    int64_t count;  /* at least 2 */
    int64_t stride; /* not negative */
} gy_extent;

typedef enum gy_overlap { GY_DISJOINT, GY_OVERLAPPING, GY_UNDECIDED } gy_overlap;

/* Sorts the extents by falling stride. Together they must span less than 2^61. The question is
 * NP-hard, so the search is bounded; two extents are always decided. */
gy_overlap gy_find_overlap(gy_extent *extents, int rank);

#endif
