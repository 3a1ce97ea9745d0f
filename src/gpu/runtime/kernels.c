/* Finds kernels by their source, and keeps the most recent of those that no plan uses. */
#include "gpu/runtime/kernels.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "gpu/runtime/context.h"
#include "gpu/runtime/disk_cache.h"

enum { MAX_UNUSED_KERNELS = 256 };

/* Starts using the kernel with this source. If there is none, `fresh` (unless NULL) becomes it. */
static gy_kernel *find_or_insert(gy_context *context, const char *source, gy_kernel *fresh) {
    pthread_mutex_lock(&context->kernel_lock);
    gy_kernel **link = &context->kernels;
    while (*link && strcmp((*link)->source, source) != 0) {
        link = &(*link)->next;
    }
    gy_kernel *kernel = *link ? *link : fresh;
    if (kernel) {
        *link = kernel->next;
        kernel->next = context->kernels;
        context->kernels = kernel;
        kernel->users++;
    }
    pthread_mutex_unlock(&context->kernel_lock);
    return kernel;
}

static gyre_status build(const gy_context *context, gy_kernel *kernel) {
    gy_disk_entry entry;
    if (!gy_disk_entry_locate(&entry, context->identity, kernel->source)) {
        return context->driver->compile(context, kernel, NULL);
    }
    gy_binary binary = gy_disk_entry_read(&entry);
    const bool loaded = binary.data && context->driver->load(context, kernel, &binary);
    free(binary.data);
    if (loaded) {
        return GYRE_OK;
    }
    binary = (gy_binary){0};
    const gyre_status status = context->driver->compile(context, kernel, &binary);
    if (status == GYRE_OK && binary.data) {
        gy_disk_entry_write(&entry, &binary);
    }
    free(binary.data);
    return status;
}

static void destroy(const gy_context *context, gy_kernel *kernel) {
    context->driver->unload(kernel);
    free(kernel);
}

gyre_status gy_kernel_acquire(gy_context *context, const char *source, gy_kernel **kernel) {
    *kernel = find_or_insert(context, source, NULL);
    if (*kernel) {
        return GYRE_OK;
    }
    const size_t source_bytes = strlen(source) + 1;
    gy_kernel *fresh = malloc(sizeof *fresh + source_bytes);
    if (!fresh) {
        return gy_out_of_memory("a kernel", sizeof *fresh + source_bytes);
    }
    *fresh = (gy_kernel){.argument_lock = PTHREAD_MUTEX_INITIALIZER};
    memcpy(fresh->source, source, source_bytes);
    const gyre_status status = build(context, fresh);
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    *kernel = find_or_insert(context, source, fresh);
    if (*kernel != fresh) { /* another thread was quicker */
        destroy(context, fresh);
    }
    return GYRE_OK;
}

void gy_kernel_release(gy_context *context, gy_kernel *kernel) {
    gy_kernel *dropped = NULL;
    int unused = 0;
    pthread_mutex_lock(&context->kernel_lock);
    kernel->users--;
    for (gy_kernel **link = &context->kernels; *link; link = &(*link)->next) {
        if ((*link)->users == 0 && ++unused > MAX_UNUSED_KERNELS) {
            dropped = *link;
            *link = dropped->next;
            break;
        }
    }
    pthread_mutex_unlock(&context->kernel_lock);
    if (dropped) {
        destroy(context, dropped);
    }
}

void gy_kernels_free(gy_context *context) {
    /* A context that was reset has taken its kernels with it. */
    uint64_t serial = 0;
    const bool entered = context->kernels &&
                         context->driver->serial_of(context->handle, &serial) == GYRE_OK &&
                         serial == context->serial && gy_enter_to_release(context);
    while (context->kernels) {
        gy_kernel *kernel = context->kernels;
        context->kernels = kernel->next;
        if (entered) {
            context->driver->unload(kernel);
        }
        free(kernel);
    }
    if (entered) {
        context->driver->leave();
    }
}
