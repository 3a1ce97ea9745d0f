/* The interface's promises on an OpenCL device: streams, workspaces, threads, tensors and fork. */
#include <pthread.h>

#include "trial.h"

enum { THREAD_COUNT = 6, CALLS_PER_THREAD = 8 };

static gyre_device device;
static trial long_rows;
static gyre_plan long_plan;

static void test_description(void) {
    char text[1024];
    OK(gyre_describe(long_plan, text, sizeof text, NULL));
    CHECK(strstr(text, "sweep 1 of 2") && strstr(text, "sweep 2 of 2"));
}

static void test_streams(void) {
    const trial *t = &long_rows;
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, device));
    void *host = dirty_memory(t->out_bytes);
    OK(gyre_copy(device, GYRE_HOST_TO_DEVICE, t->out, 0, t->input, 0, t->in_bytes, stream));
    OK(gyre_execute_call(long_plan, &(gyre_call){.in = t->out, .out = t->out, .stream = stream}));
    OK(gyre_copy(device, GYRE_DEVICE_TO_HOST, host, 0, t->out, 0, t->out_bytes, stream));
    OK(gyre_stream_synchronize(stream));
    CHECK(is_answer(t, host) && take_answer(t));
    free(host);

    OK(gyre_set_stream(long_plan, stream));
    OK(gyre_execute(long_plan, t->in, t->out));
    OK(gyre_synchronize(long_plan));
    CHECK(take_answer(t));
    OK(gyre_set_stream(long_plan, 0));

    const gyre_plan brief = plan_trial(t);
    OK(gyre_execute_call(brief, &(gyre_call){.in = t->in, .out = t->out, .stream = stream}));
    OK(gyre_destroy(brief));
    CHECK(take_answer(t));
    OK(gyre_stream_destroy(stream));

    OK(gyre_stream_create(&stream, CPU));
    REFUSED(gyre_set_stream(long_plan, stream), GYRE_ERROR_MISMATCH, "cpu");
    OK(gyre_stream_destroy(stream));
}

static void test_lent_workspace(void) {
    const size_t bytes = workspace_size(long_plan);
    void *workspace = NULL;
    void *host = dirty_memory(bytes);
    OK(gyre_alloc(device, bytes, &workspace));
    upload(device, workspace, host, bytes);
    free(host);
    REFUSED(gyre_set_workspace(long_plan, workspace, bytes - 1), GYRE_ERROR_WORKSPACE, "");
    OK(gyre_set_workspace(long_plan, workspace, bytes));
    OK(gyre_execute(long_plan, long_rows.in, long_rows.out));
    CHECK(take_answer(&long_rows));
    host = download(device, workspace, bytes);
    CHECK(!is_dirty(host, bytes));
    free(host);

    OK(gyre_set_workspace(long_plan, NULL, 0));
    OK(gyre_free(device, workspace));
    OK(gyre_execute(long_plan, long_rows.in, long_rows.out));
    CHECK(take_answer(&long_rows));
}

/* Each thread has other data, so a workspace that two calls shared would show. */
static void *call_repeatedly(void *stream_argument) {
    const gyre_stream stream = *(gyre_stream *)stream_argument;
    trial t = open_trial(TWO_SWEEPS, device);
    for (int i = 0; i < CALLS_PER_THREAD; i++) {
        OK(gyre_execute_call(long_plan, &(gyre_call){.in = t.in, .out = t.out, .stream = stream}));
        if (stream) {
            OK(gyre_stream_synchronize(stream));
        }
        CHECK(take_answer(&t));
    }
    close_trial(&t);
    return NULL;
}

static void test_threads(void) {
    pthread_t threads[THREAD_COUNT];
    gyre_stream streams[THREAD_COUNT] = {0};
    for (int i = 0; i < THREAD_COUNT; i++) {
        if (i % 2) {
            OK(gyre_stream_create(&streams[i], device));
        }
        CHECK(pthread_create(&threads[i], NULL, call_repeatedly, &streams[i]) == 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
}

static gyre_tensor device_tensor(void *data, gyre_type type, const int64_t shape[3]) {
    gyre_tensor tensor = make_tensor(data, type, 3, shape, NULL);
    tensor.device = device;
    return tensor;
}

static void test_tensors(void) {
    trial t = open_trial(ONE_SWEEP, device);
    const int64_t shape[] = {2, 3, 64};
    const gyre_tensor in = device_tensor(t.in, GYRE_COMPLEX_F32, shape);
    const gyre_tensor out = device_tensor(t.out, GYRE_COMPLEX_F32, shape);
    const gyre_tensor on_cpu = make_tensor(t.input, GYRE_COMPLEX_F32, 3, shape, NULL);
    const gyre_plan plan = plan_trial(&t);
    OK(gyre_execute_tensor(plan, &in, &out, 0));
    CHECK(take_answer(&t));
    REFUSED(gyre_execute_tensor(plan, &on_cpu, &out, 0), GYRE_ERROR_MISMATCH, "device");
    OK(gyre_destroy(plan));
    close_trial(&t);
}

static void test_one_call(void) {
    trial t = open_trial("r2c f32 12x20 5 cols", device);
    const gyre_tensor in = device_tensor(t.in, GYRE_REAL_F32, INT64S(12, 20, 5));
    const gyre_tensor out = device_tensor(t.out, GYRE_COMPLEX_F32, INT64S(12, 11, 5));
    const int32_t axes[] = {0, 1};
    OK(gyre_transform(&in, &out, GYRE_FORWARD, 2, axes, NULL, NULL, 0));
    CHECK(take_answer(&t) && cache_usage() > 0);

    /* Clearing the cache leaves a queued plan alone. */
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, device));
    OK(gyre_transform(&in, &out, GYRE_FORWARD, 2, axes, NULL, NULL, stream));
    OK(gyre_cache_clear());
    OK(gyre_stream_destroy(stream));
    CHECK(take_answer(&t));
    close_trial(&t);
}

/* The words include signalling NaNs, subnormals and negative zeros, which arithmetic would alter.
 */
static void test_transpose(gyre_type type, size_t element_bytes, bool in_place) {
    enum { A = 37, B = 3, C = 50 };
    static const uint32_t odd_words[] = {0x7f800001, 0x7ff00001, 0x00000001, 0x80000000, 0};
    const size_t bytes = element_bytes * A * B * C;
    uint32_t *words = dirty_memory(bytes);
    for (uint32_t i = 0; i < bytes / sizeof *words; i++) {
        words[i] = i % 3 ? i * 2654435761U : odd_words[i % COUNT(odd_words)];
    }
    gyre_tensor in = device_tensor(NULL, type, INT64S(A, B, C));
    gyre_tensor out = device_tensor(NULL, type, INT64S(C, B, A));
    void *other = NULL;
    OK(gyre_alloc(device, bytes, &in.data));
    OK(gyre_alloc(device, bytes, &other));
    out.data = in_place ? in.data : other;
    upload(device, in.data, words, bytes);
    OK(gyre_transpose(&in, &out, 0, 2, 0));
    char *swapped = download(device, out.data, bytes);
    for (size_t from = 0; from < bytes / element_bytes; from++) {
        const size_t to = (from % C * B + from / C % B) * A + from / C / B;
        CHECK(memcmp(swapped + to * element_bytes, (char *)words + from * element_bytes,
                     element_bytes) == 0);
    }
    free(swapped);
    free(words);
    OK(gyre_free(device, in.data));
    OK(gyre_free(device, other));
}

/* The host transforms a convolution's spectrum, and its refusal must keep its cause. */
static void test_absent_instruction_set(void) {
    const gyre_options options = {.device = device};
    gyre_plan plan = 0;
    setenv("GYRE_ISA", "absent", 1);
    REFUSED(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 1009, 1, &options),
            GYRE_ERROR_UNSUPPORTED, "GYRE_ISA");
    unsetenv("GYRE_ISA");
}

static gyre_stream inherited_stream;

static void use_inherited_handles(void) {
    REFUSED(gyre_execute(long_plan, long_rows.in, long_rows.out), GYRE_ERROR_INVALID_HANDLE,
            "fork");
    REFUSED(gyre_stream_synchronize(inherited_stream), GYRE_ERROR_INVALID_HANDLE, "fork");
    CHECK(gyre_copy(device, GYRE_DEVICE_TO_HOST, long_rows.input, 0, long_rows.in, 0, 8, 0) !=
          GYRE_OK);
    gyre_plan plan = 0;
    CHECK(gyre_plan_general(&plan, &long_rows.problem, &long_rows.options) != GYRE_OK);
    CHECK(strstr(gyre_last_error(), "fork") != NULL);
    run_trial(ONE_SWEEP, CPU, false);
    OK(gyre_shutdown());
}

static void test_fork(void) {
    OK(gyre_stream_create(&inherited_stream, device));
    finish_child(start_child(use_inherited_handles));
    OK(gyre_execute(long_plan, long_rows.in, long_rows.out));
    CHECK(take_answer(&long_rows));
}

int main(void) {
    device = first_opencl_device();
    long_rows = open_trial(TWO_SWEEPS, device);
    long_plan = plan_trial(&long_rows);
    test_description();
    test_streams();
    test_lent_workspace();
    test_threads();
    test_tensors();
    test_one_call();
    test_transpose(GYRE_REAL_F32, 4, false);
    test_transpose(GYRE_COMPLEX_F32, 8, true);
    test_transpose(GYRE_COMPLEX_F64, 16, false);
    test_absent_instruction_set();
    test_fork();
    close_trial(&long_rows);

    gyre_plan plan = 0;
    const gyre_options absent = {.device = {GYRE_OPENCL, 999}};
    REFUSED(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 8, 1, &absent),
            GYRE_ERROR_NO_DEVICE, "999");

    OK(gyre_shutdown());
    run_trial(ONE_SWEEP, first_opencl_device(), false);
    OK(gyre_shutdown());
    return EXIT_SUCCESS;
}
