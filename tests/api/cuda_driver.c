/* How the library uses CUDA's driver, seen through a stand-in: devices, contexts and
 * launches. No number is computed here. */
#include <sys/wait.h>
#include <unistd.h>

#include "cuda_support.h"

enum { WIDEST_SWEEP = 1 << 14 };

static CUcontext context_used_by(gyre_device device) {
    gyre_plan plan = plan_on(device, SMALL_LENGTH);
    OK(gyre_execute(plan, in, out));
    OK(gyre_destroy(plan));
    return mock.last.context;
}

static void test_devices(void) {
    gyre_device_info info = {0};
    OK(gyre_get_device_info(GPU(0), &info));
    CHECK(strcmp(info.name, "Mock 0") == 0 && strcmp(info.instruction_set, "sm_90") == 0);
    CHECK(info.cores == 132 && info.memory_bytes == 1 << 30 && info.has_f64);
    context_used_by(GPU(0));
    CHECK(!mock.last.from_ptx);
    context_used_by(GPU(1));
    CHECK(mock.last.from_ptx);
    gyre_plan plan = 0;
    REFUSED(try_plan(&plan, GPU(2), SMALL_LENGTH, 1), GYRE_ERROR_NO_DEVICE, "sm_70");
}

static void test_contexts(void) {
    CUcontext primary = context_used_by(GPU(0));
    CHECK(!current_context());
    gyre_plan plan = plan_on(GPU(0), SMALL_LENGTH);
    CUcontext own = mock_new_context(0);
    CHECK(cuCtxPushCurrent(own) == CUDA_SUCCESS);
    CHECK(context_used_by(GPU(0)) == own && context_used_by(GPU(1)) != own);
    OK(gyre_execute(plan, in, out));
    CHECK(mock.last.context == primary && current_context() == own);
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, GPU(0)));
    REFUSED(run_on(plan, stream), GYRE_ERROR_MISMATCH, "context");

    /* A cached plan must not follow the caller into another context. */
    gyre_tensor tensor = make_tensor(in, GYRE_COMPLEX_F32, 1, INT64S(SMALL_LENGTH), NULL);
    tensor.device = GPU(0);
    OK(gyre_transform(&tensor, &tensor, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
    CHECK(mock.last.context == own && cuCtxPopCurrent(&own) == CUDA_SUCCESS);
    OK(gyre_transform(&tensor, &tensor, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
    CHECK(mock.last.context == primary);

    gyre_device wrapped[2];
    OK(gyre_device_wrap(&wrapped[0], GYRE_CUDA, own));
    OK(gyre_device_wrap(&wrapped[1], GYRE_CUDA, own));
    CHECK(wrapped[0].index == MOCK_DEVICES && wrapped[1].index == MOCK_DEVICES);
    CHECK(context_used_by(wrapped[0]) == own);
}

static void test_launches(void) {
    gyre_plan plan = plan_on(GPU(0), WIDEST_SWEEP);
    OK(gyre_execute_call(plan,
                         &(gyre_call){.in = in, .in_offset = 4, .out = out, .out_offset = 8}));
    CHECK(mock.last.src == (uintptr_t)in + 4 && mock.last.dst == (uintptr_t)out + 8);
    CHECK(mock.last.shared_bytes > 48 << 10 && mock.busy_streams == 0);

    gyre_stream zero = 0;
    OK(gyre_stream_wrap(&zero, GPU(0), NULL));
    OK(run_on(plan, zero));
    CHECK(!mock.last.stream && mock.busy_streams == 1);
    OK(gyre_destroy(plan));
    CHECK(mock.busy_streams == 0);
}

/* A convolution in so small a group takes one line to each, which makes more than one grid. */
static void test_split_grid(void) {
    gyre_plan plan = 0;
    CHECK(setenv("GYRE_GPU_LIMITS", "32,16384", 1) == 0);
    OK(try_plan(&plan, GPU(0), 263, GYRE_MAX_ELEMENTS / 263));
    CHECK(unsetenv("GYRE_GPU_LIMITS") == 0);
    OK(gyre_execute(plan, in, out));
    CHECK(mock.last.first_group == INT32_MAX &&
          mock.last.groups == GYRE_MAX_ELEMENTS / 263 - INT32_MAX);
}

static void test_failures(void) {
    gyre_plan plan = 0;
    plan_on(GPU(0), SMALL_LENGTH);
    const int live = mock.live_objects;
    mock_compiler_fails = true;
    REFUSED(try_plan(&plan, GPU(0), 360, 1), GYRE_ERROR_DEVICE, "out of luck");
    plan_on(GPU(0), SMALL_LENGTH); /* needs no compiler */
    mock_compiler_fails = false;
    const int each = mock.live_objects - live;
    mock.lacks_memory = true;
    REFUSED(try_plan(&plan, GPU(0), SMALL_LENGTH, 1), GYRE_ERROR_OUT_OF_MEMORY, "Mock 0");
    mock.lacks_memory = false;
    CHECK(mock.live_objects == live + each);
}

static void test_timed_planning(void) {
    const gyre_options options = {.device = GPU(0), .effort = GYRE_EFFORT_MEASURE};
    char descriptions[2][512];
    for (int known = 0; known < 2; known++) {
        const int launches = mock.launches;
        gyre_plan plan = 0;
        OK(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 64, 100, &options));
        CHECK((mock.launches == launches) == known);
        OK(gyre_describe(plan, descriptions[known], sizeof descriptions[known], NULL));
    }
    CHECK(strcmp(descriptions[0], descriptions[1]) == 0);
    char wisdom[1024];
    OK(gyre_wisdom_export(wisdom, sizeof wisdom, NULL));
    CHECK(strstr(wisdom, "\ncuda Mock 0 "));
    CHECK(!strstr(wisdom, "= choices matrix") == !strstr(descriptions[0], "matrix"));
}

static void test_fork(void) {
    gyre_plan plan = plan_on(GPU(0), SMALL_LENGTH);
    const int live = mock.live_objects;
    const pid_t child = fork();
    if (child == 0) {
        REFUSED(gyre_execute(plan, in, out), GYRE_ERROR_INVALID_HANDLE, "fork");
        REFUSED(try_plan(&plan, GPU(0), SMALL_LENGTH, 1), GYRE_ERROR_NO_DEVICE, "fork");
        OK(gyre_shutdown());
        _exit(mock.live_objects != live); /* a child must leave the driver alone */
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    static void (*const tests[])(void) = {test_devices,    test_contexts, test_launches,
                                          test_split_grid, test_failures, test_timed_planning,
                                          test_fork};
    run_tests(tests, COUNT(tests));
    return EXIT_SUCCESS;
}
