/* Sums of outputs that overlap. */
#ifndef GYRE_CPU_JOBS_OVERLAP_ADD_H
#define GYRE_CPU_JOBS_OVERLAP_ADD_H

#include "cpu/jobs/runner.h"

/* The loops are in order. Changes the problem. */
const gy_runner *gy_plan_overlap_add(gy_job_builder *b, gy_staged *problem, int threads);

#endif
