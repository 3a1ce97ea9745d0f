/* Issues and ends the handles of a registry. */
#include "base/handle.h"

#include <stdlib.h>

enum { SERIAL_BITS = GY_HANDLE_KIND_SHIFT - GY_HANDLE_INDEX_BITS };

gy_slot *gy_registry_slot(const gy_registry *registry, uint64_t index) {
    return &registry->pages[index / GY_SLOTS_PER_PAGE][index % GY_SLOTS_PER_PAGE];
}

static gyre_status add_page(gy_registry *registry) {
    if (registry->slots_made == GY_MAX_HANDLES) {
        return GYRE_ERROR_TOO_LARGE;
    }
    gy_slot *page = malloc(GY_SLOTS_PER_PAGE * sizeof *page);
    if (!page) {
        return GYRE_ERROR_OUT_OF_MEMORY;
    }
    for (uint64_t i = 0; i < GY_SLOTS_PER_PAGE; i++) {
        atomic_init(&page[i].handle, registry->slots_made + i + 1);
    }
    registry->pages[registry->slots_made / GY_SLOTS_PER_PAGE] = page;
    registry->slots_made += GY_SLOTS_PER_PAGE;
    return GYRE_OK;
}

gyre_status gy_registry_add(gy_registry *registry, gy_handle_kind kind, void *object,
                            uint64_t *handle) {
    uint64_t index = registry->first_free;
    gyre_status status = index < registry->slots_made ? GYRE_OK : add_page(registry);
    if (status != GYRE_OK) {
        return status;
    }
    gy_slot *slot = gy_registry_slot(registry, index);
    registry->serial = (registry->serial + 1) % (UINT64_C(1) << SERIAL_BITS);
    *handle =
        (uint64_t)kind << GY_HANDLE_KIND_SHIFT | registry->serial << GY_HANDLE_INDEX_BITS | index;
    registry->first_free = slot->handle;
    slot->object = object;
    slot->handle = *handle;
    return GYRE_OK;
}

void *gy_registry_remove(gy_registry *registry, gy_handle_kind kind, uint64_t handle) {
    void *object = gy_registry_find(registry, kind, handle);
    if (object) {
        gy_registry_slot(registry, handle % GY_MAX_HANDLES)->handle = registry->first_free;
        registry->first_free = handle % GY_MAX_HANDLES;
    }
    return object;
}

void gy_registry_free(gy_registry *registry) {
    for (uint64_t page = 0; page < registry->slots_made / GY_SLOTS_PER_PAGE; page++) {
        free(atomic_exchange(&registry->pages[page], NULL));
    }
    registry->slots_made = 0;
    registry->first_free = 0;
}
