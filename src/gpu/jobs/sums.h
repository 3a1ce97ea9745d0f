/* Bands and sums: their tables, and their launches where they cannot join a transform's. */
#ifndef GYRE_GPU_JOBS_SUMS_H
#define GYRE_GPU_JOBS_SUMS_H

#include "gpu/jobs/planner.h"

gy_band_tables gy_gpu_band_tables(gy_job_planner *p, const gy_staged *problem);

void gy_gpu_set_finish(gy_job_planner *p, const gy_finish *finish, gy_batch *b);

/* Makes the problem's output from that of `done`, which has every term of a sum in its own place,
 * and may lack the bands. */
void gy_gpu_add_reductions(gy_job_planner *p, const gy_staged *problem, const gy_staged *done,
                           const gy_site sites[2]);

#endif
