/* Gives each call a tracker, and waits for the work in them. */
#include "gpu/runtime/trackers.h"

#include <stdlib.h>

#include "base/error.h"

enum { READY_TRACKERS = 16 }; /* so many streams can be busy with a plan before a call allocates */

static gyre_status add_claimed_tracker(gy_trackers *trackers, gy_tracker **tracker) {
    gy_tracker *fresh = malloc(sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("a plan's queued work", sizeof *fresh);
    }
    *fresh = (gy_tracker){.claimed = true, .marker.lock = GY_UNLOCKED};
    const gy_driver *driver = trackers->context->driver;
    const gyre_status status =
        driver->marker_create ? driver->marker_create(&fresh->marker) : GYRE_OK;
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    fresh->next = trackers->first;
    while (!atomic_compare_exchange_weak(&trackers->first, &fresh->next, fresh)) {
    }
    *tracker = fresh;
    return GYRE_OK;
}

gyre_status gy_trackers_start(gy_trackers *trackers) {
    for (int i = 0; i <= READY_TRACKERS; i++) {
        GY_TRY(add_claimed_tracker(trackers, &trackers->lent));
        gy_tracker_release(trackers->lent);
    }
    return GYRE_OK;
}

static bool try_claim(const gy_trackers *trackers, gy_tracker *tracker, uint64_t order,
                      bool with_memory) {
    if ((with_memory && !tracker->memory) || atomic_exchange(&tracker->claimed, true)) {
        return false;
    }
    /* A loan may have been taken back meanwhile. */
    if ((!with_memory || tracker->memory) &&
        (tracker->order == order || trackers->context->driver->marker_passed(&tracker->marker))) {
        return true;
    }
    gy_tracker_release(tracker);
    return false;
}

/* A queue keeps to its tracker if it can, so that it does not hold several workspaces. */
static gy_tracker *claim_own(const gy_trackers *trackers, uint64_t order, bool with_memory) {
    for (int any = 0; any < 2; any++) {
        for (gy_tracker *tracker = trackers->first; tracker; tracker = tracker->next) {
            if (tracker != trackers->lent && (any || tracker->order == order) &&
                try_claim(trackers, tracker, order, with_memory)) {
                return tracker;
            }
        }
    }
    return NULL;
}

gyre_status gy_tracker_claim(gy_trackers *trackers, void *queue, bool with_workspace,
                             gy_tracker **tracker) {
    const gy_driver *driver = trackers->context->driver;
    const uint64_t order = driver->order_of ? driver->order_of(queue) : (uintptr_t)queue;
    gy_tracker *found = NULL;
    if (with_workspace) {
        found = try_claim(trackers, trackers->lent, order, true) ? trackers->lent
                                                                 : claim_own(trackers, order, true);
    }
    found = found ? found : claim_own(trackers, order, false);
    if (!found) {
        GY_TRY(add_claimed_tracker(trackers, &found));
    }
    if (with_workspace && !found->memory) {
        void *memory = NULL;
        const gyre_status status =
            driver->alloc(trackers->context, trackers->workspace_bytes, &memory);
        if (status != GYRE_OK) {
            gy_tracker_release(found);
            return status;
        }
        found->memory = memory;
    }
    found->order = order;
    *tracker = found;
    return GYRE_OK;
}

gyre_status gy_trackers_wait(const gy_trackers *trackers) {
    GY_TRY(gy_enter(trackers->context));
    gyre_status first = GYRE_OK;
    for (gy_tracker *tracker = trackers->first; tracker; tracker = tracker->next) {
        const gyre_status status = gy_marker_finish(trackers->context->driver, &tracker->marker);
        first = first == GYRE_OK ? status : first;
    }
    return gy_leave(trackers->context, first);
}

bool gy_trackers_are_idle(const gy_trackers *trackers) {
    if (trackers->in_graph) {
        return false;
    }
    if (!gy_enter_to_release(trackers->context)) {
        return true;
    }
    gy_tracker *tracker = trackers->first;
    while (tracker && !tracker->claimed &&
           trackers->context->driver->marker_passed(&tracker->marker)) {
        tracker = tracker->next;
    }
    gy_leave(trackers->context, GYRE_OK);
    return !tracker;
}

static void free_workspace_if_idle(const gy_driver *driver, gy_tracker *tracker) {
    if (tracker->memory && !atomic_exchange(&tracker->claimed, true)) {
        if (tracker->memory && driver->marker_passed(&tracker->marker)) {
            (void)driver->release(atomic_exchange(&tracker->memory, NULL));
        }
        gy_tracker_release(tracker);
    }
}

void gy_trackers_lend(gy_trackers *trackers, void *memory) {
    const gy_driver *driver = trackers->context->driver;
    while (atomic_exchange(&trackers->lent->claimed, true)) {
        gy_yield();
    }
    if (gy_enter_to_release(trackers->context)) {
        for (gy_tracker *tracker = trackers->first; tracker; tracker = tracker->next) {
            (void)driver->marker_wait(
                &tracker->marker); /* a failure is left for gy_trackers_wait */
            if (!memory && tracker != trackers->lent) {
                free_workspace_if_idle(driver, tracker);
            }
        }
        gy_leave(trackers->context, GYRE_OK);
    }
    trackers->lent->memory = memory;
    gy_tracker_release(trackers->lent);
}

void gy_trackers_free(gy_trackers *trackers, bool inside_context) {
    const gy_driver *driver = trackers->context->driver;
    for (gy_tracker *tracker = trackers->first; tracker;) {
        gy_tracker *next = tracker->next;
        if (inside_context) {
            (void)driver->marker_wait(&tracker->marker);
            driver->marker_destroy(&tracker->marker);
            if (tracker != trackers->lent && tracker->memory) {
                (void)driver->release(tracker->memory);
            }
        }
        free(tracker);
        tracker = next;
    }
}

size_t gy_trackers_bytes(const gy_trackers *trackers) {
    size_t bytes = 0;
    for (const gy_tracker *tracker = trackers->first; tracker; tracker = tracker->next) {
        bytes += sizeof *tracker +
                 (tracker != trackers->lent && tracker->memory ? trackers->workspace_bytes : 0);
    }
    return bytes;
}
