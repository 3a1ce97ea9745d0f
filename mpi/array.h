/* Boxes in memory, and the local plans that go from one to another. */
#ifndef GYRE_MPI_ARRAY_H
#define GYRE_MPI_ARRAY_H

#include "problem.h"

/* The axes and the batch, outermost first. */
typedef struct order {
    int dims[DIMS];
} order;

static const order ROW_MAJOR = {{BATCH, 0, 1, 2, 3, 4, 5, 6, 7}};
static const order BATCH_INNERMOST = {{0, 1, 2, 3, 4, 5, 6, 7, BATCH}};

/* That of the plan's own arrays, unless a stage has cause for another. */
static inline order usual_order(const problem *p) {
    return p->is_batch_innermost ? BATCH_INNERMOST : ROW_MAJOR;
}

static inline int64_t count_along(const problem *p, const box *b, int dim) {
    return dim == BATCH ? p->batch : b->count[dim];
}

/* Sets the strides. That of a dimension with one index is 0. */
void pack_array(const problem *p, array *a, order o);

/* Whether two arrays of one box lie alike. */
bool is_same_array(const array *a, const array *b);

/* Whether it fills the memory from its data pointer on, with no gap. */
bool is_dense(const problem *p, const array *a);

/* Of the first `dims` dimensions, the one with the shortest stride; -1 if none has several indices.
 */
int innermost_dim(const array *a, int dims);

/* The bytes from the data pointer to the first element of a part. */
int64_t offset_of(const problem *p, const array *a, const box *part);

/* A problem of gyre.h for a part of two arrays: a transform along `axes`, or with none a copy. Its
 * loops are the other dimensions that have several indices, in order and with the batch last. */
gyre_problem local_problem(const problem *p, const box *part, unsigned axes, const array *from,
                           const array *to);

/* Plans that. For an empty part it leaves *plan as it is. */
gyre_status plan_locally(const problem *p, const box *part, unsigned axes, const array *from,
                         const array *to, const gyre_options *options, gyre_plan *plan);

#endif
