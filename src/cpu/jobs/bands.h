/* Weighted sums over runs of bins. */
#ifndef GYRE_CPU_JOBS_BANDS_H
#define GYRE_CPU_JOBS_BANDS_H

#include "cpu/jobs/runner.h"

/* Divides a problem with bands and one loop. `before` gets the same without them, whose
 * output is a work array of `work_bytes`. The runner takes that to the caller's. */
const gy_runner *gy_plan_bands(gy_job_builder *b, const gy_staged *problem, gy_staged *before,
                               int64_t *work_bytes);

#endif
