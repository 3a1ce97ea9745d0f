/* Gives a job the call's arrays, and hands it to the planner of its kind. */
#include "gpu/jobs/job.h"

#include "gpu/jobs/chirp_z.h"
#include "gpu/jobs/convolution.h"
#include "gpu/jobs/staged.h"

gy_job_needs gy_gpu_add_job(gy_emitter *emitter, const gy_job *job, const gyre_options *options) {
    gy_job_planner p = {.emitter = emitter, .host = emitter->tables.host, .options = options};
    gy_site sites[2];
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        sites[side] = (gy_site){.buffer = side == GY_INPUT ? GY_IN : GY_OUT};
    }
    if (job->kind == GY_STAGED_JOB) {
        gy_gpu_add_staged_job(&p, &job->staged, sites);
    } else {
        (job->kind == GY_FILTERING_JOB ? gy_gpu_add_convolution : gy_gpu_add_chirp_z)(&p, job,
                                                                                      sites);
    }
    /* Of several launches, those that read the input come before any that writes the output. */
    return (gy_job_needs){
        .workspace_bytes = (size_t)(gy_gpu_aligned(p.host, p.most_work) * p.host->real_size),
        .intact_input = emitter->launch_count == 1 && (!job->works_in_place || p.splits_lines)};
}
