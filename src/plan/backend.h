/* A back end: all that the interface needs from one type of device, as a table of functions.
 *
 * Arguments arrive checked. A function that fails reports it with gy_fail and leaks nothing. */
#ifndef GYRE_PLAN_BACKEND_H
#define GYRE_PLAN_BACKEND_H

#include "base/text.h"
#include "math/tables.h"
#include "plan/arrays.h"
#include "plan/jobs/job.h"

/* Device memory: a pointer or an opaque object, and an offset into it in bytes. */
typedef struct gy_buffer {
    void *memory;
    size_t offset;
} gy_buffer;

typedef struct gy_call {
    gy_buffer arrays[GY_ARRAY_COUNT]; /* NULL for an imaginary array that the problem lacks */
    gy_buffer factors[2];             /* by side; NULL unless the plan takes them with each call */
    gy_buffer workspace;              /* large enough; or NULL, and the back end finds one */
    void *stream;                     /* the back end's own; NULL: finish before returning */
    bool in_place;
} gy_call;

typedef gyre_status (*gy_direct_run)(void *plan, bool in_place, void *const arrays[GY_ARRAY_COUNT]);

/* Plans and streams are the back end's own objects, and never NULL. */
typedef struct gy_backend {
    const char *name;
    bool has_addresses; /* memory is a pointer, so that offsets can be added to it */
    bool survives_fork; /* its plans do; streams never do. Destroying either is always allowed. */

    /* Fails with GYRE_ERROR_NO_DEVICE if there is none. Then only `shutdown` is ever called. */
    gyre_status (*device_count)(int32_t *count);
    gyre_status (*device_info)(int32_t device, gyre_device_info *info);
    /* Optional: finds or adds the device that works in a native context of the caller's. */
    gyre_status (*device_wrap)(void *native, int32_t *device);
    /* Optional, where a device works in a context that depends on the thread: tells those apart. */
    uintptr_t (*context_id)(int32_t device);
    gyre_status (*alloc)(int32_t device, size_t bytes, void **memory);
    gyre_status (*release)(int32_t device, void *memory);
    gyre_status (*copy)(int32_t device, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes, void *stream);

    gyre_status (*plan_create)(const gy_problem *problem, const gyre_options *options,
                               gy_host_transform host_transform, void **plan);
    /* The job outlasts the plan. */
    gyre_status (*job_create)(const gy_job *job, const gyre_options *options,
                              gy_host_transform host_transform, void **plan);
    void (*plan_destroy)(void *plan); /* waits for its queued work */
    void (*describe)(const void *plan, gy_text *text);
    size_t (*table_bytes)(const void *plan);
    /* All else that the plan holds now: its record, and the workspaces that it has allocated. */
    size_t (*held_bytes)(const void *plan);
    /* Enough at any alignment, for a placement that the options allow. */
    size_t (*workspace_size)(const void *plan, bool in_place);
    /* NULL takes the loan back. On return nothing uses the previous workspace. */
    void (*set_workspace)(void *plan, void *memory);

    gyre_status (*execute)(void *plan, const gy_call *call);
    /* Optional, for devices on which nanoseconds count: runs a call on plain addresses, that has
     * no stream and brings no workspace. */
    gy_direct_run run_direct;
    /* Optional, and shorter still: the entry for such a call if it has no imaginary arrays, to be
     * called with no `work`. NULL if the plan has none. */
    gy_entry (*find_entry)(const void *plan, bool in_place, const void **arguments);
    /* Waits for the plan's work on all streams, and reports the first failure since the last wait.
     */
    gyre_status (*plan_synchronize)(void *plan);
    /* Whether none of its work is queued. Takes no lock and never waits. */
    bool (*plan_is_idle)(const void *plan);

    gyre_status (*stream_create)(int32_t device, void **stream);
    gyre_status (*stream_wrap)(int32_t device, void *native, void **stream);
    gyre_status (*stream_synchronize)(void *stream);
    void (*stream_destroy)(void *stream); /* waits for its queued work */

    /* Optional. Ends all threads and frees all state, once no plan or stream is left. */
    void (*shutdown)(void);
} gy_backend;

/* The CPU's, which the interface hands to every back end. */
gyre_status gy_cpu_host_transform(gyre_precision precision, void *data, int64_t n, double scale);

extern const gy_backend gy_cpu_backend;
extern const gy_backend gy_cuda_backend;
extern const gy_backend gy_opencl_backend;

#endif
