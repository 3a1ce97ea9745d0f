/* Gives each call a lane, and waits for the work in them. */
#include "gpu/runtime/lanes.h"

#include <sched.h>
#include <stdlib.h>

#include "core/error.h"

enum { READY_LANES = 16 }; /* so many streams can be busy with a plan before a call allocates */

static gyre_status add_claimed_lane(gy_lanes *lanes, gy_lane **lane) {
    gy_lane *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("a plan's queued work", sizeof *fresh);
    }
    const gyre_status status = lanes->context->driver->marker_create(&fresh->marker);
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    fresh->claimed = true;
    fresh->next = lanes->first;
    while (!atomic_compare_exchange_weak(&lanes->first, &fresh->next, fresh)) {
    }
    *lane = fresh;
    return GYRE_OK;
}

gyre_status gy_lanes_start(gy_lanes *lanes) {
    for (int i = 0; i <= READY_LANES; i++) {
        GY_TRY(add_claimed_lane(lanes, &lanes->lent));
        gy_lane_release(lanes->lent);
    }
    return GYRE_OK;
}

static bool try_claim(const gy_lanes *lanes, gy_lane *lane, uintptr_t order, bool with_memory) {
    if ((with_memory && !lane->memory) || atomic_exchange(&lane->claimed, true)) {
        return false;
    }
    /* A loan may have been taken back meanwhile. */
    if ((!with_memory || lane->memory) &&
        (lane->order == order || lanes->context->driver->marker_passed(lane->marker))) {
        return true;
    }
    gy_lane_release(lane);
    return false;
}

/* A queue keeps to its lane if it can, so that it does not hold several workspaces. */
static gy_lane *claim_own(const gy_lanes *lanes, uintptr_t order, bool with_memory) {
    for (int any = 0; any < 2; any++) {
        for (gy_lane *lane = lanes->first; lane; lane = lane->next) {
            if (lane != lanes->lent && (any || lane->order == order) &&
                try_claim(lanes, lane, order, with_memory)) {
                return lane;
            }
        }
    }
    return NULL;
}

gyre_status gy_lane_claim(gy_lanes *lanes, void *queue, bool with_workspace, gy_lane **lane) {
    const gy_driver *driver = lanes->context->driver;
    const uintptr_t order = driver->order_of(queue);
    gy_lane *found = NULL;
    if (with_workspace) {
        found = try_claim(lanes, lanes->lent, order, true) ? lanes->lent
                                                           : claim_own(lanes, order, true);
    }
    found = found ? found : claim_own(lanes, order, false);
    if (!found) {
        GY_TRY(add_claimed_lane(lanes, &found));
    }
    if (with_workspace && !found->memory) {
        void *memory = NULL;
        const gyre_status status = driver->alloc(lanes->context, lanes->workspace_bytes, &memory);
        if (status != GYRE_OK) {
            gy_lane_release(found);
            return status;
        }
        found->memory = memory;
    }
    found->order = order;
    *lane = found;
    return GYRE_OK;
}

gyre_status gy_lanes_wait(const gy_lanes *lanes) {
    gyre_status first = GYRE_OK;
    for (const gy_lane *lane = lanes->first; lane; lane = lane->next) {
        const gyre_status status = lanes->context->driver->marker_wait(lane->marker);
        first = first == GYRE_OK ? status : first;
    }
    return first;
}

bool gy_lanes_are_idle(const gy_lanes *lanes) {
    const gy_lane *lane = lanes->first;
    while (lane && !lane->claimed && lanes->context->driver->marker_passed(lane->marker)) {
        lane = lane->next;
    }
    return !lane;
}

void gy_lanes_lend(gy_lanes *lanes, void *memory, bool inside_context) {
    while (atomic_exchange(&lanes->lent->claimed, true)) {
        sched_yield();
    }
    if (inside_context) {
        (void)gy_lanes_wait(lanes);
    }
    lanes->lent->memory = memory;
    gy_lane_release(lanes->lent);
}

void gy_lanes_free(gy_lanes *lanes, bool inside_context) {
    const gy_driver *driver = lanes->context->driver;
    for (gy_lane *lane = lanes->first; lane;) {
        gy_lane *next = lane->next;
        if (inside_context) {
            (void)driver->marker_wait(lane->marker);
            driver->marker_destroy(lane->marker);
            if (lane != lanes->lent && lane->memory) {
                (void)driver->release(lane->memory);
            }
        }
        free(lane);
        lane = next;
    }
}

size_t gy_lanes_bytes(const gy_lanes *lanes) {
    size_t bytes = 0;
    for (const gy_lane *lane = lanes->first; lane; lane = lane->next) {
        bytes += sizeof *lane + (lane != lanes->lent && lane->memory ? lanes->workspace_bytes : 0);
    }
    return bytes;
}
