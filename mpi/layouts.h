/* The ways in which the array may lie over the processes: the caller's two, and candidates for the
 * stages between them. */
#ifndef GYRE_MPI_LAYOUTS_H
#define GYRE_MPI_LAYOUTS_H

#include "problem.h"

/* Three slabs, and for each main axis one even set of pencils and four that follow the caller's
 * cuts. */
enum { MAX_LAYOUTS = SIDES + 6 * MAIN_AXES };

typedef struct layout {
    box *boxes;     /* by process */
    unsigned whole; /* the axes that no box cuts, and that can so be transformed here */
} layout;

/* The first two are those of INPUT and OUTPUT. */
typedef struct layouts {
    int count;
    layout list[MAX_LAYOUTS];
} layouts;

/* Collective. Completes the problem with what depends on all processes. Call layouts_free whatever
 * the status. */
gyre_status layouts_create(problem *p, layouts *all);
void layouts_free(layouts *all);

/* Where the last axis is whole, a layout serves the real and the complex side of it. */
box box_of(const problem *p, const layout *l, int process, bool is_real);

#endif
