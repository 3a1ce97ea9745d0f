/* Issues and ends handles. */
#include "api/handle.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/fork.h"

enum { SLOT_COUNT = 1 << GY_HANDLE_INDEX_BITS };

_Atomic(gy_slot *) gy_handle_pages[GY_HANDLE_PAGES];

static uint64_t slots_made;
static uint64_t first_free; /* the list of free slots ends at slots_made */
static uint64_t serial;     /* outlasts a shutdown, so that old handles stay invalid */

static gy_slot *slot_at(uint64_t index) {
    return &gy_handle_pages[index / GY_SLOTS_PER_PAGE][index % GY_SLOTS_PER_PAGE];
}

static gyre_status add_page(void) {
    if (slots_made == SLOT_COUNT) {
        return GYRE_ERROR_TOO_LARGE;
    }
    gy_slot *page = malloc(GY_SLOTS_PER_PAGE * sizeof *page);
    if (!page) {
        return GYRE_ERROR_OUT_OF_MEMORY;
    }
    for (uint64_t i = 0; i < GY_SLOTS_PER_PAGE; i++) {
        atomic_init(&page[i].handle, slots_made + i + 1);
    }
    gy_handle_pages[slots_made / GY_SLOTS_PER_PAGE] = page;
    slots_made += GY_SLOTS_PER_PAGE;
    return GYRE_OK;
}

gyre_status gy_handle_create(gy_handle_kind kind, void *object, uint64_t *handle) {
    gy_lock(GY_LOCK_HANDLES);
    gyre_status status = first_free < slots_made ? GYRE_OK : add_page();
    if (status == GYRE_OK) {
        gy_slot *slot = slot_at(first_free);
        serial = (serial + 1) % (UINT64_C(1) << (GY_HANDLE_KIND_SHIFT - GY_HANDLE_INDEX_BITS));
        *handle =
            (uint64_t)kind << GY_HANDLE_KIND_SHIFT | serial << GY_HANDLE_INDEX_BITS | first_free;
        first_free = slot->handle;
        slot->object = object;
        slot->handle = *handle;
    }
    gy_unlock(GY_LOCK_HANDLES);
    if (status == GYRE_ERROR_TOO_LARGE) {
        return gy_fail(status, "%d plans and streams exist, which is the limit", SLOT_COUNT);
    }
    return status == GYRE_OK ? GYRE_OK
                             : gy_out_of_memory("handles", GY_SLOTS_PER_PAGE * sizeof(gy_slot));
}

void gy_handle_refuse(gy_handle_kind kind, uint64_t handle) {
    bool plan = kind == GY_HANDLE_PLAN;
    const char *reason = "was destroyed, or never created";
    if (gy_handle_find(plan ? GY_HANDLE_STREAM : GY_HANDLE_PLAN, handle)) {
        reason = plan ? "is a stream" : "is a plan";
    }
    gy_fail(GYRE_ERROR_INVALID_HANDLE, "%s %#" PRIx64 " %s", plan ? "plan" : "stream", handle,
            reason);
}

void *gy_handle_remove(gy_handle_kind kind, uint64_t handle) {
    gy_lock(GY_LOCK_HANDLES);
    void *object = gy_handle_find(kind, handle);
    if (object) {
        slot_at(handle % SLOT_COUNT)->handle = first_free;
        first_free = handle % SLOT_COUNT;
    }
    gy_unlock(GY_LOCK_HANDLES);
    if (!object) {
        gy_handle_refuse(kind, handle);
    }
    return object;
}

void gy_handles_destroy_all(gy_handle_kind kind, void (*destroy)(void *object)) {
    for (uint64_t index = 0; index < slots_made; index++) {
        uint64_t handle = slot_at(index)->handle;
        if (gy_handle_find(kind, handle)) {
            destroy(gy_handle_remove(kind, handle));
        }
    }
}

void gy_handles_free(void) {
    gy_lock(GY_LOCK_HANDLES);
    for (uint64_t page = 0; page < slots_made / GY_SLOTS_PER_PAGE; page++) {
        free(atomic_exchange(&gy_handle_pages[page], NULL));
    }
    slots_made = 0;
    first_free = 0;
    gy_unlock(GY_LOCK_HANDLES);
}
