/* The stand-in driver's streams, events and captures. Queued work stays pending until something
 * waits for it. */
#include <time.h>

#include "private.h"

struct CUstream_st {
    CUcontext context;
    int queued, done;
    unsigned long long id;
    unsigned long long thread; /* whose default stream it is; or 0 */
    CUstream older;
};
struct CUevent_st {
    CUcontext context;
    CUstream stream;
    int behind;
    bool has_timing;
    struct timespec time; /* of the host, which has done all work by then */
};

static CUstream newest; /* streams are never freed, so that an event may outlive its stream */
static unsigned long long last_id;
static CUstream captured; /* in the global mode */
static unsigned long long capturing_thread;
static _Thread_local CUstreamCaptureMode thread_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

bool mock_queries_fail;

static unsigned long long this_thread(void) {
    static _Thread_local unsigned long long id;
    id = id ? id : ++last_id;
    return id;
}

CUstream new_stream(CUcontext context) {
    CUstream stream = malloc(sizeof *stream);
    CHECK(stream);
    *stream = (struct CUstream_st){.context = context, .id = ++last_id, .older = newest};
    newest = stream;
    return stream;
}

void mock_replace_stream(CUstream stream) {
    EXCLUSIVE;
    stream->id = ++last_id;
}

static CUstream thread_stream(void) {
    CUstream stream = newest;
    while (stream && (stream->context != current() || stream->thread != this_thread())) {
        stream = stream->older;
    }
    stream = stream ? stream : new_stream(current());
    stream->thread = this_thread();
    return stream;
}

static CUstream stream_named(CUstream stream) {
    if (stream == CU_STREAM_PER_THREAD) {
        return thread_stream();
    }
    return stream && stream != CU_STREAM_LEGACY ? stream : current()->default_stream;
}

/* ---- Captures ---- */

void mock_capture(CUstream stream, bool capturing) {
    EXCLUSIVE;
    captured = capturing ? stream_named(stream) : NULL;
    capturing_thread = this_thread();
}

bool may_call_unsafely(void) {
    return !captured || thread_mode == CU_STREAM_CAPTURE_MODE_RELAXED ||
           (thread_mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL &&
            capturing_thread != this_thread());
}

/* A context's default stream follows the blocking streams, which here are the threads' own. */
static bool follows_capture(CUstream stream) {
    return captured && captured->thread && stream == captured->context->default_stream;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    const CUstreamCaptureMode former = thread_mode;
    thread_mode = *mode;
    return ANSWER(mode, former);
}

CUresult cuStreamIsCapturing(CUstream hStream, CUstreamCaptureStatus *captureStatus) {
    EXCLUSIVE;
    CUstream stream = stream_named(hStream);
    if (follows_capture(stream)) {
        return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
    }
    return ANSWER(captureStatus, stream == captured ? CU_STREAM_CAPTURE_STATUS_ACTIVE
                                                    : CU_STREAM_CAPTURE_STATUS_NONE);
}

/* ---- Streams ---- */

static CUstream resolve(CUstream stream) {
    stream = stream_named(stream);
    CHECK(stream->context == current() && !follows_capture(stream));
    return stream;
}

bool is_captured(CUstream stream) {
    return resolve(stream) == captured;
}

void enqueue(CUstream stream) {
    stream = resolve(stream);
    mock.busy_streams += stream->queued++ == stream->done;
}

static CUresult wait_for(CUstream stream, int work) {
    CHECK(may_call_unsafely());
    mock.waits++;
    if (stream && work > stream->done) {
        stream->done = work;
        mock.busy_streams -= work == stream->queued;
    }
    return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *phStream, unsigned Flags) {
    EXCLUSIVE;
    CHECK(Flags == CU_STREAM_NON_BLOCKING);
    *phStream = new_stream(current());
    return created();
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx) {
    EXCLUSIVE;
    CHECK(stream_named(hStream) != captured);
    return ANSWER(pctx, stream_named(hStream)->context);
}

CUresult cuStreamGetId(CUstream hStream, unsigned long long *streamId) {
    EXCLUSIVE;
    CHECK(stream_named(hStream) != captured);
    return ANSWER(streamId, stream_named(hStream)->id);
}

CUresult cuStreamSynchronize(CUstream hStream) {
    EXCLUSIVE;
    CHECK(!is_captured(hStream));
    return wait_for(resolve(hStream), resolve(hStream)->queued);
}

CUresult cuStreamDestroy(CUstream hStream) {
    EXCLUSIVE;
    return destroyed(hStream->context, NULL);
}

/* ---- Events ---- */

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags) {
    EXCLUSIVE;
    *phEvent = malloc(sizeof **phEvent);
    CHECK(*phEvent && (Flags == CU_EVENT_DISABLE_TIMING || Flags == CU_EVENT_DEFAULT));
    **phEvent = (struct CUevent_st){.context = current(), .has_timing = Flags == CU_EVENT_DEFAULT};
    return created();
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream) {
    EXCLUSIVE;
    CHECK(!is_captured(hStream) && hEvent->context == current());
    hEvent->stream = resolve(hStream);
    clock_gettime(CLOCK_MONOTONIC, &hEvent->time);
    return ANSWER(&hEvent->behind, hEvent->stream->queued);
}

static bool is_pending(CUevent event) {
    return event->stream && event->stream->done < event->behind;
}

CUresult cuEventQuery(CUevent hEvent) {
    EXCLUSIVE;
    CHECK(may_call_unsafely());
    if (mock_queries_fail) {
        return CUDA_ERROR_UNKNOWN;
    }
    return is_pending(hEvent) ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent hEvent) {
    EXCLUSIVE;
    return wait_for(hEvent->stream, hEvent->behind);
}

CUresult cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd) {
    EXCLUSIVE;
    CHECK(hStart->has_timing && hEnd->has_timing && hStart->stream && hEnd->stream);
    if (is_pending(hStart) || is_pending(hEnd)) {
        return CUDA_ERROR_NOT_READY;
    }
    return ANSWER(pMilliseconds, (float)(hEnd->time.tv_sec - hStart->time.tv_sec) * 1e3F +
                                     (float)(hEnd->time.tv_nsec - hStart->time.tv_nsec) * 1e-6F);
}

CUresult cuEventDestroy(CUevent hEvent) {
    EXCLUSIVE;
    return destroyed(hEvent->context, hEvent);
}
