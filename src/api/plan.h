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
    uintptr_t misaligned_bits;
    bool has_imag[2]; /* by side: whether it has an array of imaginary parts */
    unsigned epoch;
    const gy_backend *backend;
    size_t workspace_size;
    int64_t batch;
    gyre_options options;
    gyre_problem problem;
} gy_plan;

/* Checks the caller's options, which may be NULL, except for the device. Makes `threads` a count.
 */
gyre_status gy_options_read(const gyre_options *given, gyre_options *options);

/* All arguments are checked. `normal` is the problem's normal form, or NULL for an empty batch. */
gyre_status gy_plan_create(const gyre_problem *problem, const gy_problem *normal,
                           const gyre_options *options, gy_plan **plan);
void gy_plan_destroy(void *plan);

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
