/* The batch of a staged problem of rank 1. */
#ifndef GYRE_GPU_JOBS_LINE_H
#define GYRE_GPU_JOBS_LINE_H

#include "gpu/jobs/planner.h"

/* With all stages up to the output's power. Its loops are the problem's, in their order. */
gy_batch gy_batch_of_lines(const gy_job_planner *p, const gy_staged *problem,
                           const gy_site sites[2]);

/* Whether the batch can run as one sweep. If so, it has its rewrites, and `shape` is the sweep's.
 */
bool gy_fits_one_sweep(gy_batch *b, gy_gpu_shape *shape);

/* For a problem with no bands or sums. */
void gy_gpu_add_lines(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]);

#endif
