/* Checks what no process can judge alone: that all state one problem, and tile its arrays. */
#ifndef GYRE_MPI_AGREEMENT_H
#define GYRE_MPI_AGREEMENT_H

#include "problem.h"

/* Collective. `boxes` has room for those of every process, and receives them. */
gyre_status problem_share(problem *p, box *const boxes[SIDES]);

#endif
