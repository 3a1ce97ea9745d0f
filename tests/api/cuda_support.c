/* Plans and runs tests on the stand-in for CUDA's driver. */
#include "cuda_support.h"

void *in, *out;

gyre_status try_plan(gyre_plan *plan, gyre_device device, int64_t n, int64_t batch) {
    const gyre_options options = {.device = device};
    return gyre_plan_1d(plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, n, batch, &options);
}

gyre_plan plan_on(gyre_device device, int64_t n) {
    gyre_plan plan = 0;
    OK(try_plan(&plan, device, n, 1));
    CHECK(mock.busy_streams == 0); /* the tables have arrived */
    return plan;
}

gyre_status run_on(gyre_plan plan, gyre_stream stream) {
    return gyre_execute_call(plan, &(gyre_call){.in = in, .out = in, .stream = stream});
}

CUcontext current_context(void) {
    CUcontext context = NULL;
    CHECK(cuCtxGetCurrent(&context) == CUDA_SUCCESS);
    return context;
}

void run_tests(void (*const *tests)(void), int count) {
    CHECK(setenv("GYRE_CACHE_DIR", "", 1) == 0 && unsetenv("GYRE_GPU_LIMITS") == 0);
    for (int i = 0; i < count; i++) {
        OK(gyre_alloc(GPU(0), ARRAY_BYTES, &in));
        OK(gyre_alloc(GPU(0), ARRAY_BYTES, &out));
        tests[i]();
        OK(gyre_free(GPU(0), in));
        OK(gyre_free(GPU(0), out));
        OK(gyre_shutdown());
        CHECK(mock.live_objects == 0 && mock.busy_streams == 0 && !current_context());
    }
}
