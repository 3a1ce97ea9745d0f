/* Keeps libgyre's registry under its lock, and says why a handle is refused. */
#include "api/handle.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/fork.h"

gy_registry gy_handles;

gyre_status gy_handle_create(gy_handle_kind kind, void *object, uint64_t *handle) {
    gy_lock(GY_LOCK_HANDLES);
    gyre_status status = gy_registry_add(&gy_handles, kind, object, handle);
    gy_unlock(GY_LOCK_HANDLES);
    if (status == GYRE_ERROR_TOO_LARGE) {
        return gy_fail(status, "%d plans, streams and convolvers exist, which is the limit",
                       GY_MAX_HANDLES);
    }
    return status == GYRE_OK ? GYRE_OK
                             : gy_out_of_memory("handles", GY_SLOTS_PER_PAGE * sizeof(gy_slot));
}

void gy_handle_refuse(gy_handle_kind kind, uint64_t handle) {
    static const char *const names[] = {[GY_HANDLE_PLAN] = "plan",
                                        [GY_HANDLE_STREAM] = "stream",
                                        [GY_HANDLE_CONVOLVER] = "convolver"};
    const gy_handle_kind own = (gy_handle_kind)(handle >> GY_HANDLE_KIND_SHIFT);
    const bool is_live = own != 0 && gy_handle_find(own, handle);
    gy_fail(GYRE_ERROR_INVALID_HANDLE, "%s %#" PRIx64 " %s%s", names[kind], handle,
            is_live ? "is a " : "was destroyed, or never created", is_live ? names[own] : "");
}

void *gy_handle_remove(gy_handle_kind kind, uint64_t handle) {
    gy_lock(GY_LOCK_HANDLES);
    void *object = gy_registry_remove(&gy_handles, kind, handle);
    gy_unlock(GY_LOCK_HANDLES);
    if (!object) {
        gy_handle_refuse(kind, handle);
    }
    return object;
}

void gy_handles_destroy_all(gy_handle_kind kind, void (*destroy)(void *object)) {
    for (uint64_t index = 0; index < gy_handles.slots_made; index++) {
        uint64_t handle = gy_registry_slot(&gy_handles, index)->handle;
        if (gy_handle_find(kind, handle)) {
            destroy(gy_handle_remove(kind, handle));
        }
    }
}

void gy_handles_free(void) {
    gy_lock(GY_LOCK_HANDLES);
    gy_registry_free(&gy_handles);
    gy_unlock(GY_LOCK_HANDLES);
}
