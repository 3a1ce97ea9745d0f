/* A route leads from the input's layout to the output's. It transforms some axes at each stage, and
 * has an exchange between each two. */
#ifndef GYRE_MPI_ROUTE_H
#define GYRE_MPI_ROUTE_H

#include "array.h"
#include "layouts.h"

/* Every stage but the first and the last transforms at least one axis. */
enum { MAX_STAGES = AXES + 2 };

typedef struct stage {
    int layout;
    unsigned axes;
    bool is_real[SIDES]; /* before and after its transform */
} stage;

typedef struct route {
    int count;
    stage stages[MAX_STAGES];
} route;

/* Collective. */
gyre_status choose_route(const problem *p, const layouts *all, route *best);

#endif
