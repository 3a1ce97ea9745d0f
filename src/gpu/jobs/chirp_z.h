/* The launches of a chirp-z transform. */
#ifndef GYRE_GPU_JOBS_CHIRP_Z_H
#define GYRE_GPU_JOBS_CHIRP_Z_H

#include "gpu/jobs/planner.h"

void gy_gpu_add_chirp_z(gy_job_planner *p, const gy_job *job, const gy_site sites[2]);

#endif
