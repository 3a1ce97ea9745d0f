/* The launches of a staged problem. */
#ifndef GYRE_GPU_JOBS_STAGED_H
#define GYRE_GPU_JOBS_STAGED_H

#include "gpu/jobs/planner.h"

void gy_gpu_add_staged_job(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]);

/* For a problem with no bands or sums, whose fixed factors are in the planner's tables. */
void gy_gpu_add_values(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]);

#endif
