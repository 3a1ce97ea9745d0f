/* CPU streams, and the counts of queued work that streams and plans wait on. */
#include "cpu/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fork.h"

enum { QUEUE_LENGTH = 1024 }; /* as gyre.h states */

typedef struct cpu_stream {
    gy_backlog backlog; /* its mutex guards the rest, and its counts index the queue */
    gy_thread thread;
    bool closing;
    struct {
        gy_queued queued;
        gy_fp_modes modes;
    } queue[QUEUE_LENGTH];
} cpu_stream;

/* ---- Backlogs ---- */

static void start_afresh(gy_backlog *backlog) {
    gy_monitor_init(&backlog->monitor);
    backlog->queued = 0;
    backlog->done = 0;
    backlog->epoch = gy_epoch;
}

void gy_backlog_init(gy_backlog *backlog) {
    backlog->failure = GYRE_OK;
    start_afresh(backlog);
}

static void note_failure(gy_backlog *backlog, gyre_status status, const char *message) {
    if (backlog->failure == GYRE_OK) {
        (void)snprintf(backlog->message, sizeof backlog->message, "%s", message);
        backlog->failure = status;
    }
}

static void lock(gy_backlog *backlog) {
    /* After a fork, the threads that would finish the work or free the mutex are gone. */
    if (backlog->epoch != gy_epoch) {
        gy_lock(GY_LOCK_BACKLOGS);
        if (backlog->epoch != gy_epoch) {
            if (backlog->done != backlog->queued) {
                note_failure(backlog, GYRE_ERROR_INVALID_HANDLE, "its stream was lost in a fork");
            }
            start_afresh(backlog);
        }
        gy_unlock(GY_LOCK_BACKLOGS);
    }
    gy_mutex_lock(&backlog->monitor.mutex);
}

static void unlock(gy_backlog *backlog) {
    gy_mutex_unlock(&backlog->monitor.mutex);
}

static void announce_and_unlock(gy_backlog *backlog) {
    gy_monitor_announce(&backlog->monitor);
    unlock(backlog);
}

static void wait_for_change(gy_backlog *backlog) {
    gy_monitor_wait(&backlog->monitor);
}

static void lock_when_empty(gy_backlog *backlog) {
    lock(backlog);
    while (backlog->done != backlog->queued) {
        wait_for_change(backlog);
    }
}

static gyre_status unlock_and_report(gy_backlog *backlog) {
    gyre_status status = backlog->failure;
    if (status == GYRE_OK) {
        unlock(backlog);
        return GYRE_OK;
    }
    char message[sizeof backlog->message];
    memcpy(message, backlog->message, sizeof message);
    backlog->failure = GYRE_OK;
    unlock(backlog);
    return gy_fail(status, "queued work failed: %s", message);
}

static void count_as_done(gy_backlog *backlog, gyre_status status) {
    lock(backlog);
    if (status != GYRE_OK) {
        note_failure(backlog, status, gy_last_error());
    }
    backlog->done++;
    announce_and_unlock(backlog);
}

bool gy_backlog_is_empty(const gy_backlog *backlog) {
    return backlog->epoch != gy_epoch || backlog->done == backlog->queued;
}

void gy_backlog_wait(gy_backlog *backlog) {
    lock_when_empty(backlog);
    unlock(backlog);
}

gyre_status gy_backlog_synchronize(gy_backlog *backlog) {
    lock_when_empty(backlog);
    return unlock_and_report(backlog);
}

void gy_backlog_destroy(gy_backlog *backlog) {
    gy_backlog_wait(backlog);
    gy_monitor_destroy(&backlog->monitor);
}

/* ---- Streams ---- */

/* False once the stream is closing and all its work is done. */
static bool wait_for_job(cpu_stream *stream) {
    gy_backlog *backlog = &stream->backlog;
    lock(backlog);
    while (backlog->done == backlog->queued && !stream->closing) {
        wait_for_change(backlog);
    }
    bool found = backlog->done != backlog->queued;
    unlock(backlog);
    return found;
}

static void run_job(cpu_stream *stream, const gy_queued *queued) {
    gyre_status status = queued->run(queued);
    /* The plan first, so that it is idle by the time a wait for the stream returns. */
    if (queued->backlog) {
        count_as_done(queued->backlog, status);
    }
    count_as_done(&stream->backlog, status);
}

static void *run_jobs(void *argument) {
    cpu_stream *stream = argument;
    while (wait_for_job(stream)) {
        size_t slot = stream->backlog.done % QUEUE_LENGTH;
        gy_set_fp_modes(stream->queue[slot].modes);
        run_job(stream, &stream->queue[slot].queued);
    }
    return NULL;
}

void gy_cpu_stream_submit(const gy_queued *queued) {
    if (queued->backlog) {
        lock(queued->backlog);
        queued->backlog->queued++;
        unlock(queued->backlog);
    }
    cpu_stream *stream = queued->call.stream;
    gy_backlog *backlog = &stream->backlog;
    lock(backlog);
    while (backlog->queued - backlog->done == QUEUE_LENGTH) {
        wait_for_change(backlog);
    }
    size_t slot = backlog->queued++ % QUEUE_LENGTH;
    stream->queue[slot].queued = *queued;
    stream->queue[slot].modes = gy_get_fp_modes();
    announce_and_unlock(backlog);
    if (!GY_HAS_THREADS) {
        run_job(stream, queued);
    }
}

gyre_status gy_cpu_stream_create(int32_t device, void **stream) {
    (void)device;
    cpu_stream *fresh = malloc(sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("a stream", sizeof *fresh);
    }
    gy_backlog_init(&fresh->backlog);
    fresh->closing = false;
    int error = GY_HAS_THREADS ? gy_start_thread(&fresh->thread, run_jobs, fresh) : 0;
    if (error != 0) {
        gy_backlog_destroy(&fresh->backlog);
        free(fresh);
        return gy_fail(GYRE_ERROR_DEVICE, "cannot start a stream's thread: %s", strerror(error));
    }
    *stream = fresh;
    return GYRE_OK;
}

gyre_status gy_cpu_stream_synchronize(void *stream) {
    gy_backlog *backlog = &((cpu_stream *)stream)->backlog;
    lock(backlog);
    /* Not for what other threads queue meanwhile, which might never end. */
    uint64_t queued = backlog->queued;
    while (backlog->done < queued) {
        wait_for_change(backlog);
    }
    return unlock_and_report(backlog);
}

void gy_cpu_stream_destroy(void *stream) {
    cpu_stream *self = stream;
    if (self->backlog.epoch == gy_epoch) { /* an inherited stream has no thread */
        lock(&self->backlog);
        self->closing = true;
        announce_and_unlock(&self->backlog);
        if (GY_HAS_THREADS) {
            gy_join_thread(self->thread);
        }
        gy_backlog_destroy(&self->backlog);
    }
    free(self);
}
