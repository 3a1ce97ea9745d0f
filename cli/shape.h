/* Packed row-major arrays, and transforms along some of their axes. */
#ifndef GYRE_CLI_SHAPE_H
#define GYRE_CLI_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

#include "gyre.h"

enum { MAX_AXES = 64 }; /* as in NumPy */

typedef struct array_shape {
    int rank;
    int64_t n[MAX_AXES];
} array_shape;

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The number of elements, or GYRE_MAX_ELEMENTS + 1 for any number past the limit. */
int64_t shape_count(const array_shape *shape);

gyre_type element_type(bool is_complex, gyre_precision precision);
size_t element_size(gyre_type type);

/* A transform of one packed array into another. The caller fills the first group of fields. */
typedef struct packed_transform {
    gyre_problem problem; /* the caller's part: kinds, precision and direction */
    array_shape in;

    array_shape out;
    size_t in_bytes, out_bytes;
} packed_transform;

/* Completes a transform along distinct axes, the last of them being the halved one of a real
 * transform. The other axes must form at most GYRE_MAX_RANK runs. If either array is empty, only
 * the shape and the sizes are set. Reports and returns false if an array is too large. */
bool packed_transform_init(packed_transform *transform, int axis_count, const int64_t *axes,
                           const int64_t *lengths, const char *subject);

#endif
