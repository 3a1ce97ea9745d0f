/* The handles of plans, streams and convolvers. */
#ifndef GYRE_API_HANDLE_H
#define GYRE_API_HANDLE_H

#include "base/handle.h"

/* Declared hidden, so that a look-up reaches it without the dynamic linker's table. */
extern gy_registry gy_handles __attribute__((visibility("hidden")));

/* NULL unless the handle is live and of this kind. Takes no lock. */
static inline void *gy_handle_find(gy_handle_kind kind, uint64_t handle) {
    return gy_registry_find(&gy_handles, kind, handle);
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
