/* The chirp-z transform. */
#ifndef GYRE_CPU_JOBS_CHIRP_Z_H
#define GYRE_CPU_JOBS_CHIRP_Z_H

#include "cpu/jobs/runner.h"
#include "plan/jobs/job.h"

const gy_runner *gy_plan_chirp_z(gy_job_builder *b, const gy_job *job, int threads);

#endif
