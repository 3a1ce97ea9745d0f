/* The addresses that a strided array covers, gathered axis by axis and checked. */
#ifndef GYRE_PLAN_FOOTPRINT_H
#define GYRE_PLAN_FOOTPRINT_H

#include "plan/overlap.h"

typedef struct gy_footprint {
    const char *stride_name;
    int64_t unit; /* what a stride of one element becomes */
    int64_t element_bytes;
    int64_t span_bytes; /* from the lowest address to the highest */
    int rank;
    gy_extent extents[GY_MAX_AXES];
} gy_footprint;

/* Defined for INT64_MIN too. */
static inline uint64_t gy_magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

void gy_begin_footprint(gy_footprint *footprint, const char *stride_name, int64_t unit,
                        int64_t element_bytes);

/* Adds an axis of `count` elements, and turns its stride into units, or for one element into 0. */
gyre_status gy_add_axis(gy_footprint *footprint, int64_t count, int64_t *stride);

/* Refuses an output that overlaps itself. */
gyre_status gy_check_overlap(gy_footprint *output);

#endif
