/* Moves an array from one layout to another, with one collective call and no packing: a datatype
 * describes each message where it lies. */
#ifndef GYRE_MPI_EXCHANGE_H
#define GYRE_MPI_EXCHANGE_H

#include "array.h"
#include "layouts.h"

typedef struct exchange {
    /* By process. A count is 0 or 1, and the types hold the offsets, which an int could not. */
    MPI_Datatype *types[SIDES];
    int *counts[SIDES];
    int *zeros;
    /* What stays on this process is copied by Gyre, which MPI would do through a buffer. */
    gyre_plan copy;
    int64_t copy_offsets[SIDES];
    int64_t messages, bytes_sent;
} exchange;

/* `e` starts as all zeros, and needs exchange_free whatever the status. The sides are the sending
 * and the receiving one. */
gyre_status exchange_create(const problem *p, const layout *const layouts[SIDES],
                            const array *const arrays[SIDES], order message, exchange *e);
void exchange_free(const problem *p, exchange *e);

/* Collective. */
gyre_status exchange_run(const problem *p, const exchange *e, const char *from, char *to);

#endif
