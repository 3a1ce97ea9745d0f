/* Finds modules by their source, and keeps the most recent of those that no plan uses. */
#include "gpu/runtime/modules.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "gpu/runtime/disk_cache.h"

enum { MAX_UNUSED_MODULES = 256 };

/* Starts using the module with this source. If there is none, `fresh` (unless NULL) becomes it. */
static gy_module *find_or_insert(gy_context *context, const char *source, gy_module *fresh) {
    gy_mutex_lock(&context->module_lock);
    gy_module **link = &context->modules;
    while (*link && strcmp((*link)->source, source) != 0) {
        link = &(*link)->next;
    }
    gy_module *module = *link ? *link : fresh;
    if (module) {
        *link = module->next;
        module->next = context->modules;
        context->modules = module;
        module->users++;
    }
    gy_mutex_unlock(&context->module_lock);
    return module;
}

static void destroy(const gy_context *context, gy_module *module) {
    context->driver->unload(module);
    free(module);
}

gyre_status gy_module_acquire(gy_context *context, const char *source, gy_module **module) {
    *module = find_or_insert(context, source, NULL);
    if (*module) {
        return GYRE_OK;
    }
    const size_t source_bytes = strlen(source) + 1;
    gy_module *fresh = malloc(sizeof *fresh + source_bytes);
    if (!fresh) {
        return gy_out_of_memory("a kernel", sizeof *fresh + source_bytes);
    }
    *fresh = (gy_module){.argument_lock = GY_UNLOCKED};
    memcpy(fresh->source, source, source_bytes);
    const gyre_status status = gy_module_build(context, fresh);
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    *module = find_or_insert(context, source, fresh);
    if (*module != fresh) { /* another thread was quicker */
        destroy(context, fresh);
    }
    return GYRE_OK;
}

void gy_module_release(gy_context *context, gy_module *module) {
    gy_module *dropped = NULL;
    int unused = 0;
    gy_mutex_lock(&context->module_lock);
    module->users--;
    for (gy_module **link = &context->modules; *link; link = &(*link)->next) {
        if ((*link)->users == 0 && ++unused > MAX_UNUSED_MODULES) {
            dropped = *link;
            *link = dropped->next;
            break;
        }
    }
    gy_mutex_unlock(&context->module_lock);
    if (dropped) {
        destroy(context, dropped);
    }
}

void gy_modules_free(gy_context *context) {
    /* A context that was reset has taken its modules with it. */
    const gy_driver *driver = context->driver;
    uint64_t serial = 0;
    const bool entered =
        context->modules &&
        (!driver->serial_of || driver->serial_of(context->handle, &serial) == GYRE_OK) &&
        serial == context->serial && gy_enter_to_release(context);
    while (context->modules) {
        gy_module *module = context->modules;
        context->modules = module->next;
        if (entered) {
            driver->unload(module);
        }
        free(module);
    }
    if (entered) {
        gy_leave(context, GYRE_OK);
    }
}
