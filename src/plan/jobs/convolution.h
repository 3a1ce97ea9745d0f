/* The filter of a convolution, as back ends need it. */
#ifndef GYRE_PLAN_JOBS_CONVOLUTION_H
#define GYRE_PLAN_JOBS_CONVOLUTION_H

#include "plan/jobs/job.h"

static inline int64_t gy_tap_count(const gy_filtering *filtering) {
    return filtering->axes[0].taps * filtering->axes[1].taps * filtering->axes[2].taps;
}

/* Writes `count` taps of the filter that is to be convolved, from `first` on in row-major order and
 * times `scale`, as packed elements of the job's type. */
void gy_copy_taps(const gy_job *job, int64_t filter, int64_t first, int64_t count, double scale,
                  void *to);

#endif
