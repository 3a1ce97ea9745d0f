/* Streams, workspaces and graph captures on the stand-in for CUDA's driver, which ends the test at
 * any call that would spoil a capture. */
#include "cuda_support.h"

enum { CACHE_LIMIT = 256 << 20, LARGE_BATCH = 32 };

static int plans_made;

static void count_plan(void *context, gyre_log_level level, const char *message) {
    (void)context;
    (void)message;
    plans_made += level == GYRE_LOG_PLAN;
}

static gyre_stream new_stream(CUstream *native) {
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, GPU(0)));
    if (native) { /* only a launch shows it */
        OK(run_on(plan_on(GPU(0), SMALL_LENGTH), stream));
        OK(gyre_stream_synchronize(stream));
        *native = mock.last.stream;
    }
    return stream;
}

static gyre_status transform_in_place(void *data, int64_t n, int64_t batch, gyre_stream stream) {
    gyre_tensor tensor = make_tensor(data, GYRE_COMPLEX_F32, 2, INT64S(batch, n), NULL);
    tensor.device = GPU(0);
    return gyre_transform(&tensor, &tensor, GYRE_FORWARD, 1, NULL, NULL, NULL, stream);
}

static void in_new_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, body, argument) == 0 && pthread_join(thread, NULL) == 0);
}

/* ---- Workspaces ---- */

static CUdeviceptr workspace_used(gyre_plan plan, gyre_stream stream) {
    OK(run_on(plan, stream));
    return mock.last.work;
}

static void test_workspaces(void) {
    gyre_plan plan = plan_on(GPU(0), TWO_SWEEPS);
    const gyre_stream streams[] = {new_stream(NULL), new_stream(NULL)};
    CUdeviceptr used[4];
    const mock_driver before = mock;
    for (int i = 0; i < COUNT(used); i++) {
        used[i] = workspace_used(plan, streams[i % 2]);
    }
    CHECK(used[0] != used[1] && used[2] == used[0] && used[3] == used[1]);
    CHECK(mock.allocations == before.allocations + 2 && mock.waits == before.waits);
    OK(gyre_synchronize(plan));
    CHECK(mock.busy_streams == 0);
}

static void test_failed_queries(void) {
    gyre_plan plan = plan_on(GPU(0), TWO_SWEEPS);
    const gyre_stream streams[] = {new_stream(NULL), new_stream(NULL)};
    const CUdeviceptr busy = workspace_used(plan, streams[0]);
    OK(transform_in_place(in, SMALL_LENGTH, 1, streams[0]));
    mock_queries_fail = true;
    CHECK(workspace_used(plan, streams[1]) != busy);
    OK(gyre_cache_clear());
    CHECK(cache_usage() > 0);
    mock_queries_fail = false;
}

typedef struct thread_call {
    gyre_plan plan;
    gyre_stream stream;
    CUdeviceptr workspace;
} thread_call;

static void *run_twice(void *argument) {
    thread_call *call = argument;
    call->workspace = workspace_used(call->plan, call->stream);
    CHECK(workspace_used(call->plan, call->stream) == call->workspace);
    return NULL;
}

/* The second thread gets the first one's pthread_t, whose work is still queued. */
static void test_streams_of_ended_threads(void) {
    thread_call first = {.plan = plan_on(GPU(0), TWO_SWEEPS)};
    OK(gyre_stream_wrap(&first.stream, GPU(0), CU_STREAM_PER_THREAD));
    thread_call second = first;
    in_new_thread(run_twice, &first);
    in_new_thread(run_twice, &second);
    CHECK(mock.busy_streams == 2 && first.workspace != second.workspace);
}

static void test_reused_stream_address(void) {
    gyre_plan plan = plan_on(GPU(0), TWO_SWEEPS);
    const gyre_stream stream = new_stream(NULL);
    const CUdeviceptr busy = workspace_used(plan, stream);
    mock_replace_stream(mock.last.stream);
    CHECK(workspace_used(plan, stream) != busy);
}

/* The workspace alone is larger than the cache. */
static void test_large_transform(void) {
    void *data = NULL;
    OK(gyre_alloc(GPU(0), (size_t)TWO_SWEEPS * LARGE_BATCH * 2 * sizeof(float), &data));
    const gyre_stream stream = new_stream(NULL);
    OK(transform_in_place(in, SMALL_LENGTH, 1, 0));
    plans_made = 0;
    OK(transform_in_place(data, TWO_SWEEPS, LARGE_BATCH, 0));
    const int live = mock.live_objects;
    for (int i = 0; i < 2; i++) {
        OK(transform_in_place(data, TWO_SWEEPS, LARGE_BATCH, stream));
        CHECK(cache_usage() > CACHE_LIMIT && mock.live_objects == live + 1);
    }
    OK(gyre_stream_synchronize(stream));
    CHECK(cache_usage() < CACHE_LIMIT && mock.live_objects == live);
    OK(transform_in_place(data, TWO_SWEEPS, LARGE_BATCH, 0));
    OK(transform_in_place(in, SMALL_LENGTH, 1, 0));
    CHECK(plans_made == 1);
    OK(gyre_free(GPU(0), data));
}

/* ---- Captures ---- */

static void test_captured_plan(void) {
    CUstream native = NULL;
    const gyre_stream stream = new_stream(&native);
    gyre_plan plan = plan_on(GPU(0), TWO_SWEEPS);
    OK(run_on(plan, stream));
    mock_capture(native, true);
    REFUSED(run_on(plan, stream), GYRE_ERROR_WORKSPACE, "captured");
    mock_capture(native, false);

    OK(gyre_set_workspace(plan, (char *)out + 1, workspace_size(plan)));
    const mock_driver before = mock;
    for (int capturing = 1; capturing >= 0; capturing--) {
        mock_capture(native, capturing);
        CHECK(workspace_used(plan, stream) == (uintptr_t)out + 256);
    }
    CHECK(mock.allocations == before.allocations && mock.waits == before.waits);
    CHECK(mock.launches == before.launches + 4);
    OK(gyre_stream_destroy(stream));
}

/* Allocates, compiles, asks, waits and frees, and also starts another device. */
static void *work_beside_capture(void *unused) {
    const gyre_stream streams[] = {new_stream(NULL), new_stream(NULL)};
    gyre_plan plan = plan_on(GPU(0), TWO_SWEEPS);
    const CUdeviceptr busy = workspace_used(plan, streams[0]);
    CHECK(workspace_used(plan, streams[1]) != busy);
    OK(gyre_synchronize(plan));
    OK(gyre_destroy(plan));
    OK(transform_in_place(in, SMALL_LENGTH, 1, streams[0]));
    OK(gyre_stream_destroy(streams[0]));
    OK(gyre_cache_clear());
    CHECK(cache_usage() == 0);
    plan_on(GPU(1), SMALL_LENGTH);

    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
    CHECK(cuThreadExchangeStreamCaptureMode(&mode) == CUDA_SUCCESS);
    CHECK(mode == CU_STREAM_CAPTURE_MODE_GLOBAL); /* as the caller had it */
    return unused;
}

static void test_work_beside_capture(void) {
    CUstream native = NULL;
    new_stream(&native);
    mock_capture(native, true);
    in_new_thread(work_beside_capture, NULL);
    work_beside_capture(NULL);
    mock_capture(native, false);
}

static void test_waiting_for_capture(void) {
    CUstream native = NULL;
    const gyre_stream stream = new_stream(&native);
    mock_capture(native, true);
    UNSUPPORTED(gyre_stream_synchronize(stream), "captured");
    gyre_stream wrapped = 0;
    OK(gyre_stream_wrap(&wrapped, GPU(0), native));
    OK(gyre_stream_destroy(wrapped));
    mock_capture(native, false);
}

/* A thread's own default stream is a blocking one. */
static void test_default_stream_beside_capture(void) {
    gyre_plan plan = plan_on(GPU(0), SMALL_LENGTH);
    gyre_stream legacy = 0;
    OK(gyre_stream_wrap(&legacy, GPU(0), CU_STREAM_LEGACY));
    OK(run_on(plan, 0));
    CUcontext context = mock.last.context;
    CHECK(cuCtxPushCurrent(context) == CUDA_SUCCESS);
    mock_capture(CU_STREAM_PER_THREAD, true);
    UNSUPPORTED(run_on(plan, 0), "default stream");
    UNSUPPORTED(run_on(plan, legacy), "default stream");
    UNSUPPORTED(gyre_copy(GPU(0), GYRE_DEVICE_TO_DEVICE, out, 0, in, 0, 8, 0), "default stream");
    mock_capture(CU_STREAM_PER_THREAD, false);
    CHECK(cuCtxPopCurrent(&context) == CUDA_SUCCESS);
}

int main(void) {
    static void (*const tests[])(void) = {test_workspaces,
                                          test_failed_queries,
                                          test_streams_of_ended_threads,
                                          test_reused_stream_address,
                                          test_large_transform,
                                          test_captured_plan,
                                          test_work_beside_capture,
                                          test_waiting_for_capture,
                                          test_default_stream_beside_capture};
    OK(gyre_set_log_callback(count_plan, NULL, GYRE_LOG_PLAN));
    run_tests(tests, COUNT(tests));
    return EXIT_SUCCESS;
}
