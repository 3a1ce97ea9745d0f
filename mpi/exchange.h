/* Moves an array from one layout to another, with one collective call and no packing: a datatype
 * describes each message where it lies. */
#ifndef GYRE_MPI_EXCHANGE_H
#define GYRE_MPI_EXCHANGE_H

#include "storage.h"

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

/* One round from a stage to the next, each with its storage. `e` starts as all zeros, and needs
 * exchange_free whatever the status. */
gyre_status exchange_create(const problem *p, const layouts *all, const stage stages[SIDES],
                            const storage places[SIDES], int round, exchange *e);
void exchange_free(const problem *p, exchange *e);

/* Collective. */
gyre_status exchange_run(const problem *p, const exchange *e, const char *from, char *to);

#endif
