/* Handles: numbers that stand for plans and streams, and that can be checked without a lock.
 *
 * From the top, a handle holds its kind, a serial number and the index of a slot. The slot holds
 * the whole handle while the object lives, so that one comparison rejects any other value. */
#ifndef GYRE_API_HANDLE_H
#define GYRE_API_HANDLE_H

#include <stdatomic.h>

#include "gyre.h"

typedef enum gy_handle_kind { GY_HANDLE_PLAN = 1, GY_HANDLE_STREAM = 2 } gy_handle_kind;

enum {
    GY_HANDLE_KIND_SHIFT = 62,
    GY_HANDLE_INDEX_BITS = 24,
    GY_SLOTS_PER_PAGE = 1024,
    GY_HANDLE_PAGES = (1 << GY_HANDLE_INDEX_BITS) / GY_SLOTS_PER_PAGE
};

typedef struct gy_slot {
    _Atomic uint64_t handle; /* in a free slot: the next free index, which has no kind */
    void *object;
} gy_slot;

/* Pages never move, and are freed only at shutdown. */
extern _Atomic(gy_slot *) gy_handle_pages[GY_HANDLE_PAGES] __attribute__((visibility("hidden")));

/* NULL unless the handle is live and of this kind. */
static inline void *gy_handle_find(gy_handle_kind kind, uint64_t handle) {
    const gy_slot *page = atomic_load_explicit(
        &gy_handle_pages[handle / GY_SLOTS_PER_PAGE % GY_HANDLE_PAGES], memory_order_acquire);
    if (handle >> GY_HANDLE_KIND_SHIFT != kind || !page) {
        return NULL;
    }
    const gy_slot *slot = &page[handle % GY_SLOTS_PER_PAGE];
    return atomic_load_explicit(&slot->handle, memory_order_acquire) == handle ? slot->object
                                                                               : NULL;
}

/* Records why a handle was not found. */
void gy_handle_refuse(gy_handle_kind kind, uint64_t handle) __attribute__((cold));

gyre_status gy_handle_create(gy_handle_kind kind, void *object, uint64_t *handle);

/* Ends a handle and returns its object; or refuses it and returns NULL. */
void *gy_handle_remove(gy_handle_kind kind, uint64_t handle);

/* For shutdown: ends all handles of a kind, and then frees the table. */
void gy_handles_destroy_all(gy_handle_kind kind, void (*destroy)(void *object));
void gy_handles_free(void);

#endif
