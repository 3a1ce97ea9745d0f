/* What the two kinds of sums share: the terms that a nest leaves in scratch, and the way from the
 * finished sums to the caller's array. */
#ifndef GYRE_CPU_JOBS_TERMS_H
#define GYRE_CPU_JOBS_TERMS_H

#include "cpu/jobs/nest.h"

typedef struct gy_terms {
    gy_nest nest;
    const gy_kernels *kernels;
    int free_loops;    /* the nest's first, which are not summed */
    int64_t sums;      /* the turns of those */
    int64_t pieces;    /* in one sum */
    ptrdiff_t pitch;   /* from one packed term of a piece to the next */
    ptrdiff_t scratch; /* for a piece's terms, and behind them for the nest */
    ptrdiff_t nest_scratch;
    double piece_points;

    /* The sums, packed. A slab is all that have one index along the first axis. */
    int rank;
    int64_t counts[GYRE_MAX_RANK];  /* of a term */
    int64_t extents[GYRE_MAX_RANK]; /* of the sums */
    ptrdiff_t packed[GYRE_MAX_RANK], strides[GYRE_MAX_RANK];
    gy_format format;
    ptrdiff_t real_bytes;
    gy_finish finish;
} gy_terms;

/* The problem's loops are in order. This fills in all but the nest and the scratch. */
void gy_count_terms(gy_job_builder *b, const gy_staged *problem, int64_t piece, gy_terms *terms);

/* Changes the problem, whose output becomes the terms. */
void gy_plan_terms(gy_job_builder *b, gy_staged *problem, int64_t piece, int threads,
                   gy_terms *terms);

/* Finishes `count` slabs from `first` on, and writes those that the output has. Changes them. */
void gy_write_sums(const gy_terms *terms, gy_place out, char *slabs, int64_t first, int64_t count);

#endif
