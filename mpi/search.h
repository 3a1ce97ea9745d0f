/* The search for the best route. */
#ifndef GYRE_MPI_SEARCH_H
#define GYRE_MPI_SEARCH_H

#include "route.h"

/* Collective. */
gyre_status choose_route(const problem *p, const layouts *all, route *best);

#endif
