/* A plan's work in flight. Each call takes a tracker, which has a marker behind its latest work and
 * perhaps a workspace. Trackers are handed out without a lock. */
#ifndef GYRE_GPU_RUNTIME_TRACKERS_H
#define GYRE_GPU_RUNTIME_TRACKERS_H

#include <stdatomic.h>

#include "gpu/runtime/driver.h"

typedef struct gy_tracker {
    atomic_bool claimed;    /* while a call is queuing its work */
    _Atomic uint64_t order; /* of the queue that had the latest work */
    gy_marker marker;
    _Atomic(void *) memory;
    struct gy_tracker *next;
} gy_tracker;

typedef struct gy_trackers {
    const gy_context *context;
    size_t workspace_bytes;
    atomic_bool in_graph;        /* a graph has captured work, and may run it at any time */
    gy_tracker *lent;            /* its memory is the caller's */
    _Atomic(gy_tracker *) first; /* a list of all, which only grows */
} gy_trackers;

/* These two are called inside the context. A failed start is still to be freed. */
gyre_status gy_trackers_start(gy_trackers *trackers);

/* Finds a tracker whose earlier work cannot overlap with new work on this queue. */
gyre_status gy_tracker_claim(gy_trackers *trackers, void *queue, bool with_workspace,
                             gy_tracker **tracker);

static inline void gy_tracker_release(gy_tracker *tracker) {
    atomic_store_explicit(&tracker->claimed, false, memory_order_release);
}

/* Reports the first failure since the last wait. */
gyre_status gy_trackers_wait(const gy_trackers *trackers);
bool gy_trackers_are_idle(const gy_trackers *trackers);

/* Waits for the queued work. NULL takes the loan back, and frees the idle workspaces. */
void gy_trackers_lend(gy_trackers *trackers, void *memory);
void gy_trackers_free(gy_trackers *trackers, bool inside_context);
size_t gy_trackers_bytes(const gy_trackers *trackers);

#endif
