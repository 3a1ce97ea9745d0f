/* Boxes in memory, and the local plans that go from one to another. */
#ifndef GYRE_MPI_ARRAY_H
#define GYRE_MPI_ARRAY_H

#include "problem.h"

/* The axes and the batch, outermost first. */
typedef struct order {
    int dims[DIMS];
} order;

static const order ROW_MAJOR = {{BATCH, 0, 1, 2}};

static inline int64_t count_along(const problem *p, const box *b, int dim) {
    return dim == BATCH ? p->batch : b->count[dim];
}

/* Sets the strides. That of a dimension with one index is 0. */
void pack_array(const problem *p, array *a, order o);

/* Whether two arrays of one box lie alike. */
bool is_same_array(const array *a, const array *b);

/* Whether it fills the memory from its data pointer on, with no gap. */
bool is_dense(const problem *p, const array *a);

/* The bytes from the data pointer to the first element of a part. */
int64_t offset_of(const problem *p, const array *a, const box *part);

/* A plan of gyre.h for a part of two arrays: a transform along `axes`, or with none a copy. For an
 * empty part it leaves *plan as it is. */
gyre_status plan_locally(const problem *p, const box *part, unsigned axes, const array *from,
                         const array *to, const gyre_options *options, gyre_plan *plan);

#endif
