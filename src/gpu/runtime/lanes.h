/* A plan's work in flight. Each call takes a lane, which has a marker behind its latest work and
 * perhaps a workspace. Lanes are handed out without a lock. */
#ifndef GYRE_GPU_RUNTIME_LANES_H
#define GYRE_GPU_RUNTIME_LANES_H

#include <stdatomic.h>

#include "gpu/runtime/driver.h"

typedef struct gy_lane {
    atomic_bool claimed;    /* while a call is queuing its work */
    atomic_uintptr_t order; /* of the queue that had the latest work */
    void *marker;
    _Atomic(void *) memory;
    struct gy_lane *next;
} gy_lane;

typedef struct gy_lanes {
    const gy_context *context;
    size_t workspace_bytes;
    gy_lane *lent;            /* its memory is the caller's */
    _Atomic(gy_lane *) first; /* a list of all, which only grows */
} gy_lanes;

/* All but the last three are called inside the context. A failed start is still to be freed. */
gyre_status gy_lanes_start(gy_lanes *lanes);

/* Finds a lane whose earlier work cannot overlap with new work on this queue. */
gyre_status gy_lane_claim(gy_lanes *lanes, void *queue, bool with_workspace, gy_lane **lane);

static inline void gy_lane_release(gy_lane *lane) {
    atomic_store_explicit(&lane->claimed, false, memory_order_release);
}

gyre_status gy_lanes_wait(const gy_lanes *lanes);
bool gy_lanes_are_idle(const gy_lanes *lanes);
void gy_lanes_lend(gy_lanes *lanes, void *memory, bool inside_context);
void gy_lanes_free(gy_lanes *lanes, bool inside_context);
size_t gy_lanes_bytes(const gy_lanes *lanes);

#endif
