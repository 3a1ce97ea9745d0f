/* Convolutions of up to three dimensions, a tile of the output at a time. */
#ifndef GYRE_CPU_JOBS_CONVOLUTION_H
#define GYRE_CPU_JOBS_CONVOLUTION_H

#include "cpu/jobs/runner.h"
#include "plan/jobs/job.h"

const gy_runner *gy_plan_convolution(gy_job_builder *b, const gy_job *job, int threads);

#endif
