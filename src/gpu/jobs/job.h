/* The launches of a job, or of a problem with stages. */
#ifndef GYRE_GPU_JOBS_JOB_H
#define GYRE_GPU_JOBS_JOB_H

#include "gpu/emit/emit.h"

typedef struct gy_job_needs {
    size_t workspace_bytes;
    bool intact_input; /* in place, the launches would write over input that is yet to be read */
} gy_job_needs;

gy_job_needs gy_gpu_add_job(gy_emitter *emitter, const gy_job *job, const gyre_options *options);

#endif
