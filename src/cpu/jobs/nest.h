/* The loops of a staged problem, the last of which is taken a piece at a time. */
#ifndef GYRE_CPU_JOBS_NEST_H
#define GYRE_CPU_JOBS_NEST_H

#include "cpu/jobs/framer.h"

typedef struct gy_nest {
    int loop_rank; /* at least 1 */
    gy_staged_loop loops[GY_MAX_STAGED_LOOPS];
    int64_t piece;               /* the turns of the last loop in one */
    int64_t pieces;              /* along that loop */
    const gy_runner *runners[2]; /* of a whole piece, and of the last */
    gy_framer framer;
    ptrdiff_t runner_scratch, scratch;
} gy_nest;

/* A thread's way through a nest's pieces, in order. */
typedef struct gy_walker {
    const gy_nest *nest;
    const gy_place *origins;
    char *scratch;
    int64_t indices[GY_MAX_STAGED_LOOPS]; /* of the piece's first transform */
    gy_stretch stretch;
} gy_walker;

/* For a problem without sums. */
const gy_runner *gy_plan_staged(gy_job_builder *b, const gy_staged *problem, int threads);

/* Drops and merges loops, and orders them: those that are not summed, then the others, of which one
 * with a hop along the first axis is the first. The last is the best for pieces. */
void gy_order_loops(gy_staged *problem);

/* The turns of the last loop that a piece should have. It does not depend on the threads. */
int64_t gy_piece_size(const gy_job_builder *b, const gy_staged *problem);
double gy_point_count(const gy_staged *problem); /* of one transform */

/* The loops are in order. Sums are left to the caller. */
void gy_plan_nest(gy_job_builder *b, const gy_staged *problem, int64_t piece, int threads,
                  gy_nest *nest);

/* Starts at a piece, counted through all loops. */
void gy_start_walk(gy_walker *walker, const gy_nest *nest, const gy_place origins[2], int64_t piece,
                   char *scratch);

/* Where a side is at the current piece. */
gy_place gy_walker_place(const gy_walker *walker, gy_side side);

/* Runs the current piece, into `out` unless that is NULL, and moves on. Returns its transforms. */
int64_t gy_run_next_piece(gy_walker *walker, char *out);

#endif
