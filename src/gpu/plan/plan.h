/* A GPU plan as plain data: launches and tables. It needs no device. */
#ifndef GYRE_GPU_PLAN_PLAN_H
#define GYRE_GPU_PLAN_PLAN_H

#include "gpu/emit/launch.h"

typedef struct gy_gpu_request {
    const gy_problem *problem; /* or else a job */
    const gy_job *job;
    gyre_options options;
    gy_host_transform host_transform;
} gy_gpu_request;

static inline gyre_precision gy_gpu_precision(const gy_gpu_request *request) {
    return request->job ? request->job->precision : request->problem->precision;
}

/* An input that launches would overwrite before they have read it, so that they must read a copy.
 */
typedef struct gy_saved_input {
    size_t bytes;  /* of each part; 0 for none */
    size_t before; /* of those, the ones below its origin */
    size_t offset; /* in the workspace */
} gy_saved_input;

typedef struct gy_launches {
    gy_saved_input saved;
    int count;
    gy_launch *list;        /* to be run in order */
    size_t workspace_bytes; /* from an address aligned to GY_GPU_WORKSPACE_ALIGNMENT */
} gy_launches;

typedef struct gy_gpu_plan {
    /* Out of place, then in place, in one array; none for a placement that is excluded. A job's
     * placements share theirs. */
    gy_launches launches[2];
    int launch_count; /* of both */
    void *tables;     /* from malloc and never empty; may be freed and cleared once uploaded */
    size_t table_bytes;
    gy_arena memory;
} gy_gpu_plan;

/* With GYRE_ALGORITHM_AUTO the matrix engine is not used: only timing can tell where it wins. */
gyre_status gy_gpu_plan_create(const gy_gpu_request *request, const gy_gpu_limits *limits,
                               gy_gpu_plan *plan);
void gy_gpu_plan_destroy(gy_gpu_plan *plan);

#endif
