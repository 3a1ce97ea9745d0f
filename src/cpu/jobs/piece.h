/* A piece: a few transforms that are loaded into scratch, run as one program, and stored. */
#ifndef GYRE_CPU_JOBS_PIECE_H
#define GYRE_CPU_JOBS_PIECE_H

#include "cpu/jobs/runner.h"

/* An axis shorter than this is not worth having innermost. */
enum { GY_SHORT_RUN = 8 };

/* The problem has no bands, sums or framing, and if its rank is over 1, no padding and no separable
 * factors. It has one loop, or more if both sides are plain. */
const gy_runner *gy_plan_piece(gy_job_builder *b, const gy_staged *problem, int threads);

/* Whether on some side the loop's neighbours are adjacent, and those of no axis are. */
bool gy_makes_columns(const gy_staged *problem, const gy_staged_loop *loop);

#endif
