/* Moves an array from one layout to another, with no packing: a datatype describes each message
 * where it lies. */
#ifndef GYRE_MPI_EXCHANGE_H
#define GYRE_MPI_EXCHANGE_H

#include "storage.h"

/* One item of its type. The messages for one peer share their type. */
typedef struct message {
    int64_t offset; /* in bytes */
    MPI_Datatype type;
    int peer;
    int tag; /* its number among those for the peer, by which the two sides pair it */
} message;

/* The messages that a process sends, or those that it receives. */
typedef struct traffic {
    int count;
    message *messages;
    int64_t bytes;
} traffic;

typedef struct exchange {
    traffic sides[SIDES];
    MPI_Request *requests; /* room for those of both sides */
    /* What stays on this process is copied by Gyre, which MPI would do through a buffer. */
    gyre_plan copy;
    int64_t copy_offsets[SIDES];
} exchange;

/* One round from a stage to the next, each with its storage. `e` starts as all zeros, and needs
 * exchange_free whatever the status. */
gyre_status exchange_create(const problem *p, const layouts *all, const stage stages[SIDES],
                            const storage places[SIDES], int round, exchange *e);
void exchange_free(exchange *e);

/* Collective. */
gyre_status exchange_run(const exchange *e, MPI_Comm comm, const char *from, char *to);

#endif
