/* CPU streams: each is a thread that runs queued calls in order. */
#ifndef GYRE_CPU_STREAM_H
#define GYRE_CPU_STREAM_H

#include <stdatomic.h>

#include "base/error.h"
#include "base/fp_modes.h"
#include "base/threads.h"
#include "plan/backend.h"

/* Counts the queued work of a stream or a plan, and keeps its first failure. */
typedef struct gy_backlog {
    gy_monitor monitor;
    atomic_uint epoch; /* of the process that the mutex and the counts belong to */
    _Atomic uint64_t queued;
    _Atomic uint64_t done;
    gyre_status failure;
    char message[GY_MESSAGE_BYTES / 4];
} gy_backlog;

void gy_backlog_init(gy_backlog *backlog);
void gy_backlog_destroy(gy_backlog *backlog); /* waits first */
bool gy_backlog_is_empty(const gy_backlog *backlog);
void gy_backlog_wait(gy_backlog *backlog);

/* Waits, then reports and forgets the first failure. */
gyre_status gy_backlog_synchronize(gy_backlog *backlog);

typedef struct gy_queued {
    gyre_status (*run)(const struct gy_queued *queued);
    gy_call call;
    void *plan;          /* for a transform */
    gy_backlog *backlog; /* the plan's, or NULL */
    size_t bytes;        /* for a copy */
} gy_queued;

/* Puts a copy of the record on `call.stream`, to run with the caller's floating-point modes.
 * Allocates nothing: if the queue is full, it waits for room. */
void gy_cpu_stream_submit(const gy_queued *queued);

/* As gy_backend has them. */
gyre_status gy_cpu_stream_create(int32_t device, void **stream);
gyre_status gy_cpu_stream_synchronize(void *stream);
void gy_cpu_stream_destroy(void *stream);

#endif
