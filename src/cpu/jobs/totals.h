/* Sums of whole outputs, such as an averaged spectrum. */
#ifndef GYRE_CPU_JOBS_TOTALS_H
#define GYRE_CPU_JOBS_TOTALS_H

#include "cpu/jobs/runner.h"

/* The loops are in order, and no summed one has a hop. Changes the problem. */
const gy_runner *gy_plan_totals(gy_job_builder *b, gy_staged *problem, int threads);

#endif
