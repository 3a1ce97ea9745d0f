/* A GPU plan that is ready to run in a context: its kernels compiled and its tables uploaded. */
#ifndef GYRE_GPU_RUNTIME_EXECUTABLE_H
#define GYRE_GPU_RUNTIME_EXECUTABLE_H

#include "gpu/plan/plan.h"
#include "gpu/runtime/trackers.h"

typedef struct gy_executable {
    gy_context *context;
    gy_gpu_plan plan;
    size_t real_bytes;
    void *tables;
    gy_trackers trackers;
    gy_module *modules[]; /* for the launches out of place, then for those in place */
} gy_executable;

/* All of these are called inside the context, unless they say otherwise. */

gyre_status gy_executable_create(gy_context *context, const gy_gpu_request *request,
                                 gy_executable **executable);

/* Enters the context by itself. If it cannot, it frees only what is on the host. */
void gy_executable_destroy(void *executable);

/* Enough at any alignment. */
static inline size_t gy_executable_workspace(const gy_executable *executable, bool in_place) {
    const size_t bytes = executable->plan.launches[in_place].workspace_bytes;
    return bytes ? bytes + GY_GPU_WORKSPACE_ALIGNMENT : 0;
}

/* Queues the work, and waits for it unless the call has a stream. */
gyre_status gy_executable_run(gy_executable *executable, const gy_call *call, void *queue);

/* Queues the work and keeps no track of it. The call has a workspace if it needs one. */
gyre_status gy_executable_launch(const gy_executable *executable, const gy_call *call, void *queue);

#endif
