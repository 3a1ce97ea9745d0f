/* The second transform of a folded problem, with the factors that come before it. */
#ifndef GYRE_MPI_TWIDDLES_H
#define GYRE_MPI_TWIDDLES_H

#include "array.h"

/* As plan_locally, along the last axis. The plan holds a factor for each element of `part`. */
gyre_status plan_twiddled_rows(const problem *p, const box *part, const array *from,
                               const array *to, const gyre_options *options, gyre_plan *plan);

#endif
