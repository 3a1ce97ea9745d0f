/* The launches of a convolution or a correlation. */
#ifndef GYRE_GPU_JOBS_CONVOLUTION_H
#define GYRE_GPU_JOBS_CONVOLUTION_H

#include "gpu/jobs/planner.h"

void gy_gpu_add_convolution(gy_job_planner *p, const gy_job *job, const gy_site sites[2]);

#endif
