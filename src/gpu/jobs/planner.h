/* What the planners of all jobs share: the workspace, and the making of batches. */
#ifndef GYRE_GPU_JOBS_PLANNER_H
#define GYRE_GPU_JOBS_PLANNER_H

#include "gpu/plan/sweeps.h"
#include "math/integers.h"

typedef struct gy_job_planner {
    gy_emitter *emitter;
    gy_tables *host;
    const gyre_options *options;
    int64_t work, most_work;  /* the reals of the workspace that are taken now, and were ever */
    int64_t factor_tables[2]; /* by side, for fixed factors */
    bool splits_lines;        /* groups write parts of an output whose whole input others read */
} gy_job_planner;

/* Where an array starts. */
typedef struct gy_site {
    int buffer;
    int64_t offset; /* in bytes */
} gy_site;

/* The caller gives it back by setting `work` to what it was. */
gy_site gy_take_work(gy_job_planner *p, int64_t bytes);

/* A batch of one step, with no loops or stages yet. */
gy_batch gy_begin_batch(const gy_job_planner *p, gy_step step, gyre_algorithm algorithm);

/* Gives a side its array, whose elements are `stride` bytes apart. */
void gy_set_end(gy_batch *b, gy_side side, gy_site site, const gy_format *format, ptrdiff_t stride);

/* Takes the strides of the arrays in bytes. Both ends must be set. */
void gy_add_loop(gy_batch *b, gy_line_dim loop);

/* Puts the loops from `first` on in the order of the output, and merges those that walk as one. */
void gy_order_batch(gy_batch *b, int first);

/* Adds the sweeps of a batch whose loops are in order. */
void gy_add_batch(gy_job_planner *p, gy_batch *b);

#endif
