/* The stand-in driver's streams and events. Queued work stays pending until something waits for
 * it. */
#include "private.h"

struct CUstream_st {
    CUcontext context;
    int queued, done;
    CUstream older;
};
struct CUevent_st {
    CUcontext context;
    CUstream stream;
    int behind;
};

static CUstream newest; /* streams are never freed, so that an event may outlive its stream */
static CUstream captured;

CUstream new_stream(CUcontext context) {
    CUstream stream = malloc(sizeof *stream);
    CHECK(stream);
    *stream = (struct CUstream_st){.context = context, .older = newest};
    newest = stream;
    return stream;
}

bool any_capture(void) {
    return captured != NULL;
}

void mock_capture(CUstream stream, bool capturing) {
    EXCLUSIVE;
    captured = capturing ? stream : NULL;
}

static CUstream stream_named(CUstream stream) {
    if (stream == CU_STREAM_PER_THREAD) {
        return current()->thread_stream;
    }
    return stream && stream != CU_STREAM_LEGACY ? stream : current()->default_stream;
}

static CUstream resolve(CUstream stream) {
    stream = stream_named(stream);
    CHECK(stream->context == current());
    return stream;
}

CUresult enqueue(CUstream stream) {
    stream = resolve(stream);
    if (stream != captured) {
        mock.busy_streams += stream->queued++ == stream->done;
    }
    return CUDA_SUCCESS;
}

static CUresult wait_for(CUstream stream, int work) {
    CHECK(!captured);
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
    return ANSWER(pctx, stream_named(hStream)->context);
}

CUresult cuStreamIsCapturing(CUstream hStream, CUstreamCaptureStatus *captureStatus) {
    EXCLUSIVE;
    return ANSWER(captureStatus, captured && hStream == captured ? CU_STREAM_CAPTURE_STATUS_ACTIVE
                                                                 : CU_STREAM_CAPTURE_STATUS_NONE);
}

CUresult cuStreamSynchronize(CUstream hStream) {
    EXCLUSIVE;
    return wait_for(resolve(hStream), resolve(hStream)->queued);
}

CUresult cuStreamDestroy(CUstream hStream) {
    EXCLUSIVE;
    return destroyed(hStream->context, NULL);
}

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags) {
    EXCLUSIVE;
    *phEvent = malloc(sizeof **phEvent);
    CHECK(*phEvent && Flags == CU_EVENT_DISABLE_TIMING);
    **phEvent = (struct CUevent_st){.context = current()};
    return created();
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream) {
    EXCLUSIVE;
    CHECK(!captured && hEvent->context == current());
    hEvent->stream = resolve(hStream);
    return ANSWER(&hEvent->behind, hEvent->stream->queued);
}

CUresult cuEventQuery(CUevent hEvent) {
    EXCLUSIVE;
    CHECK(!captured);
    return hEvent->stream && hEvent->stream->done < hEvent->behind ? CUDA_ERROR_NOT_READY
                                                                   : CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent hEvent) {
    EXCLUSIVE;
    return wait_for(hEvent->stream, hEvent->behind);
}

CUresult cuEventDestroy(CUevent hEvent) {
    EXCLUSIVE;
    return destroyed(hEvent->context, hEvent);
}
