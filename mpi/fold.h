/* Restates a 1-D transform of length a b as one of an a by b array, which processes can share.
 *
 * Input j = j0 b + j1 lies at (j0, j1), and output k = k0 + k1 a at (k0, k1). The columns are
 * transformed, (k0, j1) is multiplied by the root of order a b to the power k0 j1, and the rows are
 * transformed. So the input lies in rows and the output in columns. A scrambled side lies the other
 * way, as its own transform needs it. */
#ifndef GYRE_MPI_FOLD_H
#define GYRE_MPI_FOLD_H

#include "problem.h"

static inline bool can_fold(const problem *p) {
    return p->kind == GYRE_C2C && rank_of(p) == 1 && p->transformed;
}

/* The length of the rows or columns that the boxes of a side should consist of; 1 if any will do.
 */
int64_t suggested_line(const problem *p, side which);

/* Folds the problem and the boxes of all processes, in the best way that cuts no line. Leaves them
 * as they are if there is none. Gives the same status on all processes. */
gyre_status fold_problem(problem *p, box *const boxes[SIDES]);

#endif
