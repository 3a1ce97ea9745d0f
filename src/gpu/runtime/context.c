/* Opens each driver when it is first asked for, and keeps its devices and contexts. */
#include "gpu/runtime/context.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "gpu/runtime/modules.h"

enum { MAX_DEVICES = 1024 }; /* of one type, with the wrapped ones */

/* Fork does not wait for the lock, which is held during slow calls of the driver. A child finds
 * from `epoch` that it must keep away. */
typedef struct runtime {
    const gy_driver *driver;
    gy_mutex lock;
    atomic_uint epoch; /* in which it was first asked for */
    atomic_bool opened;
    char absence[GY_MESSAGE_BYTES]; /* why it has no device */
    int32_t plain_count;
    _Atomic int32_t count;
    _Atomic(gy_context *) contexts;
    /* By device: a wrapped handle, or a plain device's own once it has been needed. */
    _Atomic(void *) handles[MAX_DEVICES];
} runtime;

static runtime runtimes[] = {{.driver = &gy_cuda_driver, .lock = GY_UNLOCKED},
                             {.driver = &gy_opencl_driver, .lock = GY_UNLOCKED}};

static runtime *runtime_of(gyre_device_type type) {
    return &runtimes[type - GYRE_CUDA];
}

static void open_once(runtime *self) {
    gy_mutex_lock(&self->lock);
    if (!self->opened) {
        int32_t count = 0;
        if (self->driver->open(&count) == GYRE_OK) {
            self->count = self->plain_count = count < MAX_DEVICES ? count : MAX_DEVICES;
        } else {
            (void)snprintf(self->absence, sizeof self->absence, "%s", gy_last_error());
        }
        self->opened = true;
    }
    gy_mutex_unlock(&self->lock);
}

gyre_status gy_gpu_device_count(gyre_device_type type, int32_t *count) {
    runtime *self = runtime_of(type);
    *count = 0;
    if (!self->opened) {
        unsigned never = 0;
        atomic_compare_exchange_strong(&self->epoch, &never, gy_epoch);
        if (self->epoch == gy_epoch) {
            open_once(self);
        }
    }
    if (self->opened && self->plain_count == 0) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "%s", self->absence);
    }
    if (self->epoch != gy_epoch) {
        return gy_fail(GYRE_ERROR_NO_DEVICE,
                       "the %s devices were lost in a fork, as the parent had opened them",
                       self->driver->name);
    }
    *count = self->count;
    return GYRE_OK;
}

static gy_context *look_up(const runtime *self, const void *handle, uint64_t serial) {
    gy_context *context = self->contexts;
    while (context && (context->handle != handle || context->serial != serial)) {
        context = context->next;
    }
    return context;
}

static gyre_status add_context(runtime *self, void *handle, uint64_t serial, gy_context **context) {
    gy_context *fresh = malloc(sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("a device", sizeof *fresh);
    }
    *fresh = (gy_context){.driver = self->driver,
                          .handle = handle,
                          .serial = serial,
                          .epoch = gy_epoch,
                          .module_lock = GY_UNLOCKED,
                          .next = self->contexts};
    const gyre_status status = self->driver->attach(fresh);
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    self->contexts = *context = fresh;
    return GYRE_OK;
}

static gyre_status context_of(runtime *self, void *handle, gy_context **context) {
    uint64_t serial = 0;
    GY_TRY(self->driver->serial_of ? self->driver->serial_of(handle, &serial) : GYRE_OK);
    *context = look_up(self, handle, serial);
    if (*context) {
        return GYRE_OK;
    }
    gy_mutex_lock(&self->lock);
    *context = look_up(self, handle, serial);
    const gyre_status status = *context ? GYRE_OK : add_context(self, handle, serial, context);
    gy_mutex_unlock(&self->lock);
    return status;
}

static gyre_status make_own_handle(runtime *self, int32_t index) {
    gyre_status status = GYRE_OK;
    gy_mutex_lock(&self->lock);
    if (!self->handles[index]) {
        void *handle = NULL;
        status = self->driver->own_handle(index, &handle);
        self->handles[index] = status == GYRE_OK ? handle : NULL;
    }
    gy_mutex_unlock(&self->lock);
    return status;
}

gyre_status gy_context_find(gyre_device device, gy_context **context) {
    runtime *self = runtime_of(device.type);
    const bool follows_thread = device.index < self->plain_count && self->driver->current_handle;
    void *current = follows_thread ? self->driver->current_handle(device.index) : NULL;
    if (!current && !self->handles[device.index]) {
        GY_TRY(make_own_handle(self, device.index));
    }
    return context_of(self, current ? current : self->handles[device.index], context);
}

gyre_status gy_gpu_device_info(gyre_device device, gyre_device_info *info) {
    const runtime *self = runtime_of(device.type);
    if (device.index < self->plain_count) {
        return self->driver->device_info(device.index, info); /* listing makes no context */
    }
    gy_context *context = NULL;
    GY_TRY(gy_context_find(device, &context));
    *info = context->info;
    return GYRE_OK;
}

gyre_status gy_gpu_device_wrap(gyre_device_type type, void *native, int32_t *index) {
    runtime *self = runtime_of(type);
    gy_context *context = NULL;
    GY_TRY(context_of(self, native, &context));
    gy_mutex_lock(&self->lock);
    int32_t i = self->plain_count;
    while (i < self->count && self->handles[i] != native) {
        i++;
    }
    if (i == self->count && i < MAX_DEVICES) {
        self->handles[i] = native;
        self->count++;
    }
    gy_mutex_unlock(&self->lock);
    *index = i;
    return i < MAX_DEVICES ? GYRE_OK
                           : gy_fail(GYRE_ERROR_TOO_LARGE, "there are %d %s devices already",
                                     MAX_DEVICES, self->driver->name);
}

/* The runtime's library stays loaded: its own threads may still be running. */
void gy_gpu_shutdown(gyre_device_type type) {
    runtime *self = runtime_of(type);
    if (self->epoch != gy_epoch) {
        return;
    }
    for (gy_context *context = atomic_exchange(&self->contexts, NULL); context;) {
        gy_context *next = context->next;
        gy_modules_free(context);
        if (self->driver->detach) {
            self->driver->detach(context);
        }
        free(context);
        context = next;
    }
    for (int32_t i = 0; i < self->count; i++) {
        void *handle = atomic_exchange(&self->handles[i], NULL);
        if (handle && i < self->plain_count) {
            self->driver->release_handle(i, handle);
        }
    }
    self->count = self->plain_count;
}
