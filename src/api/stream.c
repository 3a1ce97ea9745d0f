/* Creates, waits for and destroys streams. */
#include "api/stream.h"

#include <inttypes.h>
#include <stdlib.h>

#include "api/cache.h"
#include "api/device.h"
#include "api/handle.h"
#include "base/error.h"
#include "base/fork.h"

typedef struct stream_record {
    gyre_device device;
    unsigned epoch;
    void *queue; /* the back end's stream */
} stream_record;

/* Refuses the handle if it returns NULL. */
static const stream_record *find(gyre_stream handle) {
    const stream_record *stream = gy_handle_find(GY_HANDLE_STREAM, handle);
    if (!stream) {
        gy_handle_refuse(GY_HANDLE_STREAM, handle);
    } else if (stream->epoch != gy_epoch) {
        gy_fail(GYRE_ERROR_INVALID_HANDLE, "stream %#" PRIx64 " was lost in a fork", handle);
        return NULL;
    }
    return stream;
}

gyre_status gy_stream_resolve(gyre_stream handle, gyre_device device, void **queue) {
    *queue = NULL;
    if (handle == 0) {
        return GYRE_OK;
    }
    const stream_record *stream = find(handle);
    if (!stream) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    *queue = stream->queue;
    return gy_check_same_device("the stream", stream->device, "the work", device);
}

void gy_stream_destroy(void *stream) {
    stream_record *self = stream;
    gy_device_backend(self->device)->stream_destroy(self->queue);
    free(self);
}

/* `native` points to the stream to wrap, which itself may be NULL. */
static gyre_status create(gyre_stream *handle, gyre_device device, void *const *native) {
    GY_TRY(gy_check_pointer("stream", handle));
    *handle = 0;
    GY_TRY(gy_device_check(device));
    stream_record *stream = malloc(sizeof *stream);
    if (!stream) {
        return gy_out_of_memory("a stream", sizeof *stream);
    }
    *stream = (stream_record){.device = device, .epoch = gy_epoch};
    const gy_backend *backend = gy_device_backend(device);
    gyre_status status = native ? backend->stream_wrap(device.index, *native, &stream->queue)
                                : backend->stream_create(device.index, &stream->queue);
    if (status != GYRE_OK) {
        free(stream);
        return status;
    }
    status = gy_handle_create(GY_HANDLE_STREAM, stream, handle);
    if (status != GYRE_OK) {
        gy_stream_destroy(stream);
    }
    return status;
}

gyre_status gyre_stream_create(gyre_stream *stream, gyre_device device) {
    return create(stream, device, NULL);
}

gyre_status gyre_stream_wrap(gyre_stream *stream, gyre_device device, void *native) {
    return create(stream, device, &native);
}

static gyre_status synchronize(const stream_record *stream) {
    gyre_status status = gy_device_backend(stream->device)->stream_synchronize(stream->queue);
    gy_cache_trim(); /* plans that were kept only for this stream's sake */
    return status;
}

gyre_status gyre_stream_synchronize(gyre_stream stream) {
    const stream_record *found = find(stream);
    return found ? synchronize(found) : GYRE_ERROR_INVALID_HANDLE;
}

gyre_status gyre_stream_destroy(gyre_stream stream) {
    stream_record *removed = find(stream) ? gy_handle_remove(GY_HANDLE_STREAM, stream) : NULL;
    if (!removed) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    gyre_status status = synchronize(removed);
    gy_stream_destroy(removed);
    /* Nothing can wait for a stream that is being captured, but it may be unwrapped. */
    return status == GYRE_ERROR_UNSUPPORTED ? GYRE_OK : status;
}
