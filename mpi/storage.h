/* Where one process keeps the data of each stage of a route. */
#ifndef GYRE_MPI_STORAGE_H
#define GYRE_MPI_STORAGE_H

#include "route.h"

typedef enum home { IN_INPUT, IN_OUTPUT, IN_BUFFER, HOMES } home;

/* Exchanges read and write this. The first stage's transform comes to it from the input, the last
 * one's goes from it to the output, and the others work in place. */
typedef struct piece {
    home where;
    int64_t offset;      /* in its stage's part of the buffer */
    array arrays[SIDES]; /* before and after the transform */
} piece;

typedef struct storage {
    piece pieces[MAX_PIECES];
    int64_t bytes; /* that it takes of the buffer: at the high end for the odd stages */
} storage;

static inline size_t aligned_size(size_t bytes) {
    enum { CACHE_LINE = 64 };
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

/* The order of the elements in the messages between two stages. */
order message_order(const problem *p, const stage *from, const stage *to);

/* Returns the bytes that the plan's buffer needs for the exchanges. */
int64_t assign_storage(const problem *p, const layouts *all, const route *r,
                       storage places[MAX_STAGES]);

#endif
