/* A registry of handles: numbers that stand for objects, and that can be checked without a lock.
 * libgyre_mpi compiles this in too, so the lock and the error text are left to a registry's owner.
 *
 * From the top, a handle holds its kind, a serial number and the index of a slot. The slot holds
 * the whole handle while the object lives, so that one comparison rejects any other value. */
#ifndef GYRE_BASE_HANDLE_H
#define GYRE_BASE_HANDLE_H

#include <stdatomic.h>

#include "gyre.h"

/* Those of both libraries, so that neither accepts a handle of the other. */
typedef enum gy_handle_kind {
    GY_HANDLE_PLAN = 1,
    GY_HANDLE_STREAM = 2,
    GY_HANDLE_MPI_PLAN = 3,
    GY_HANDLE_CONVOLVER = 4
} gy_handle_kind;

enum {
    GY_HANDLE_KIND_SHIFT = 61,
    GY_HANDLE_INDEX_BITS = 24,
    GY_MAX_HANDLES = 1 << GY_HANDLE_INDEX_BITS,
    GY_SLOTS_PER_PAGE = 1024,
    GY_HANDLE_PAGES = GY_MAX_HANDLES / GY_SLOTS_PER_PAGE
};

typedef struct gy_slot {
    _Atomic uint64_t handle; /* in a free slot: the next free index, which has no kind */
    void *object;
} gy_slot;

/* Starts as all zeros. */
typedef struct gy_registry {
    _Atomic(gy_slot *) pages[GY_HANDLE_PAGES]; /* they never move */
    uint64_t slots_made;
    uint64_t first_free; /* the list of free slots ends at slots_made */
    uint64_t serial;     /* outlasts gy_registry_free, so that old handles stay invalid */
} gy_registry;

/* NULL unless the handle is live and of this kind. May run beside any call but gy_registry_free. */
static inline void *gy_registry_find(gy_registry *registry, gy_handle_kind kind, uint64_t handle) {
    const gy_slot *page = atomic_load_explicit(
        &registry->pages[handle / GY_SLOTS_PER_PAGE % GY_HANDLE_PAGES], memory_order_acquire);
    if (handle >> GY_HANDLE_KIND_SHIFT != kind || !page) {
        return NULL;
    }
    const gy_slot *slot = &page[handle % GY_SLOTS_PER_PAGE];
    return atomic_load_explicit(&slot->handle, memory_order_acquire) == handle ? slot->object
                                                                               : NULL;
}

/* The calls below must come one at a time. */

/* Fails with GYRE_ERROR_TOO_LARGE past GY_MAX_HANDLES, or with GYRE_ERROR_OUT_OF_MEMORY. */
gyre_status gy_registry_add(gy_registry *registry, gy_handle_kind kind, void *object,
                            uint64_t *handle);

/* Ends a handle and returns its object, or NULL where gy_registry_find does. */
void *gy_registry_remove(gy_registry *registry, gy_handle_kind kind, uint64_t handle);

/* For an index below `slots_made`. */
gy_slot *gy_registry_slot(const gy_registry *registry, uint64_t index);

/* Ends all handles. The registry can be used again. */
void gy_registry_free(gy_registry *registry);

#endif
