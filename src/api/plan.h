/* A plan as the interface keeps it: what was asked for, and the back end's plan for it. */
#ifndef GYRE_API_PLAN_H
#define GYRE_API_PLAN_H

#include <stdatomic.h>

#include "plan/backend.h"

/* Only `stream` changes after planning, so that concurrent calls write to nothing here. */
typedef struct gy_plan {
    /* By placement: the back end's two short ways, where a call may take them, or NULL. */
    gy_entry entries[2];
    const void *entry_arguments[2];
    gy_direct_run direct[2];
    void *native; /* the back end's plan; NULL for an empty batch */
    _Atomic gyre_stream stream;
    uintptr_t misaligned_bits; /* of a native number */
    bool has_imag[2];          /* by side: whether it has an array of imaginary parts */
    unsigned epoch;
    const gy_backend *backend;
    size_t workspace_size;
    int64_t batch;
    gyre_options options;
    gy_job *job;          /* NULL for a plain problem */
    gyre_problem problem; /* all zeros for a job that was not given as one */
} gy_plan;

/* Checks the caller's options, which may be NULL, except for the device. Makes `threads` a count.
 */
gyre_status gy_options_read(const gyre_options *given, gyre_options *options);

/* All arguments are checked. `normal` is the problem's normal form, as if it had no
 * stages, of which it may have only the storage. */
gyre_status gy_plan_create(const gyre_problem *problem, const gy_problem *normal,
                           const gyre_options *options, gy_plan **plan);
void gy_plan_destroy(void *plan);

/* The problem's fields are checked, and the options are the caller's. */
gyre_status gy_plan_problem(gyre_plan *handle, const gyre_problem *problem,
                            const gyre_options *given);

/* Fills a job that is all zeros, as the functions of plan/jobs/job.h do. */
typedef gyre_status (*gy_job_maker)(gy_job *job, void *request, const gyre_options *options);

/* The options are checked. Leaves the plan's problem to the caller. */
gyre_status gy_plan_create_job(gy_job_maker make, void *request, const gyre_options *options,
                               gy_plan **plan);

/* Gives the plan a handle, or destroys it. */
gyre_status gy_plan_publish(gy_plan *plan, gyre_plan *handle);

/* The arrays that it runs on. */
void gy_plan_shape(const gy_plan *plan, gy_shape *shape);

/* Refuses the handle, as GYRE_ERROR_INVALID_HANDLE, if it returns NULL. */
gy_plan *gy_plan_find(gyre_plan handle);

void gy_plan_describe(const gy_plan *plan, gy_text *text);

/* Checks a call against the plan and runs it. */
gyre_status gy_plan_execute(const gy_plan *plan, const gyre_call *call);

/* Whether two buffers of a device start at the same place. */
static inline bool gy_same_place(const gy_backend *backend, gy_buffer a, gy_buffer b) {
    if (backend->has_addresses) {
        return (uintptr_t)a.memory + a.offset == (uintptr_t)b.memory + b.offset;
    }
    return a.memory == b.memory && a.offset == b.offset;
}

#endif
