/* A filter with state, for a signal that arrives in calls of any size. */
#ifndef GYRE_CPU_JOBS_CONVOLVER_H
#define GYRE_CPU_JOBS_CONVOLVER_H

#include "plan/jobs/job.h"

typedef struct gy_convolver gy_convolver;

/* The job is a full convolution of rank 1, and the strides are as in gyre_convolution. */
gyre_status gy_convolver_create(const gy_job *job, const int64_t in_strides[2],
                                const int64_t out_strides[2], gy_convolver **convolver);
void gy_convolver_destroy(gy_convolver *convolver);
void gy_convolver_reset(gy_convolver *convolver);
void gy_convolver_run(gy_convolver *convolver, const void *in, void *out, int64_t samples);

#endif
