/* Moves an array from one layout to another, with one collective call and no packing: a datatype
 * describes each message where it lies. */
#ifndef GYRE_MPI_EXCHANGE_H
#define GYRE_MPI_EXCHANGE_H

#include "storage.h"

/* The messages that a process sends, or those that it receives. Each is one item of its type, and
 * those for one peer share their type. */
typedef struct traffic {
    int count;
    MPI_Aint *offsets;
    MPI_Datatype *types;
    int *peers, *ones;
    int64_t bytes;
} traffic;

typedef struct exchange {
    traffic sides[SIDES];
    bool is_connected;
    MPI_Comm graph; /* with an edge for each message */
    /* What stays on this process is copied by Gyre, which MPI would do through a buffer. */
    gyre_plan copy;
    int64_t copy_offsets[SIDES];
} exchange;

/* One round from a stage to the next, each with its storage. `e` starts as all zeros, and needs
 * exchange_free whatever the status. */
gyre_status exchange_create(const problem *p, const layouts *all, const stage stages[SIDES],
                            const storage places[SIDES], int round, exchange *e);
void exchange_free(exchange *e);

/* Both are collective. */
gyre_status exchange_connect(const problem *p, exchange *e);
gyre_status exchange_run(const exchange *e, const char *from, char *to);

#endif
