/* A route leads from the input's layout to the output's. It transforms some axes at each stage, and
 * has an exchange between each two. */
#ifndef GYRE_MPI_ROUTE_H
#define GYRE_MPI_ROUTE_H

#include "array.h"
#include "layouts.h"

/* Every stage but the first and the last transforms at least one axis. */
enum { MAX_STAGES = MAIN_AXES + 2 };

typedef struct stage {
    int layout;
    unsigned axes;
    bool is_real[SIDES]; /* before and after its transform */
    /* Keeps its boxes in two halves, so that the caller's output can hold one where it could not
     * hold both. An exchange with it takes a round for each. Its neighbours are never halved. */
    bool is_halved;
    /* A first or last stage with no axes may copy: to free the output in place too, or to turn an
     * array that lies crosswise to the messages. Each process decides this for itself. */
    bool copies;
} stage;

static inline bool has_work(const stage *s) {
    return s->axes || s->copies;
}

enum { MAX_PIECES = 2 };

static inline int piece_count(const stage *s) {
    return s->is_halved ? MAX_PIECES : 1;
}

static inline int round_count(const stage *from) {
    return piece_count(from->is_halved ? from : from + 1);
}

/* The piece of a stage that takes part in a round. */
static inline int piece_in(const stage *s, int round) {
    return s->is_halved ? round : 0;
}

box piece_of(const problem *p, const layouts *all, const stage *s, int piece, int process,
             bool is_real);

typedef struct route {
    int count;
    stage stages[MAX_STAGES];
} route;

#endif
