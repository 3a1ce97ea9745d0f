/* Handles that are 0, stale, made up or of the wrong kind are refused by every function. */
#include "support.h"

#define STALE(call) REFUSED(call, GYRE_ERROR_INVALID_HANDLE, "")

static void check_plan_is_refused(gyre_plan plan) {
    float data[64] = {0};
    size_t bytes = 0;
    gyre_tensor tensor = make_tensor(data, GYRE_COMPLEX_F32, 1, INT64S(SMALL_LENGTH), NULL);
    STALE(gyre_execute(plan, data, data));
    STALE(gyre_execute_split(plan, data, data + 32, data, data + 32));
    STALE(gyre_execute_call(plan, &(gyre_call){.in = data, .out = data}));
    STALE(gyre_execute_tensor(plan, &tensor, &tensor, 0));
    STALE(gyre_get_workspace_size(plan, &bytes));
    STALE(gyre_set_workspace(plan, NULL, 0));
    STALE(gyre_set_stream(plan, 0));
    STALE(gyre_synchronize(plan));
    STALE(gyre_get_problem(plan, &(gyre_problem){0}));
    STALE(gyre_get_options(plan, &(gyre_options){0}));
    STALE(gyre_get_plan_size(plan, &bytes));
    STALE(gyre_describe(plan, NULL, 0, &bytes));
    STALE(gyre_destroy(plan));
}

static void check_stream_is_refused(gyre_stream stream, const rows *data) {
    gyre_plan plan = plan_rows(data, NULL);
    STALE(gyre_stream_synchronize(stream));
    STALE(gyre_stream_destroy(stream));
    STALE(gyre_set_stream(plan, stream));
    STALE(
        gyre_execute_call(plan, &(gyre_call){.in = data->in, .out = data->out, .stream = stream}));
    STALE(gyre_copy(CPU, GYRE_HOST_TO_DEVICE, data->out, 0, data->in, 0, 8, stream));
    STALE(transform_rows(data, NULL, stream));
    CHECK(is_dirty(data->out, data->bytes));
    OK(gyre_destroy(plan));
}

static void test_many_plans(const rows *data) {
    static gyre_plan plans[2500];
    for (int i = 0; i < COUNT(plans); i++) {
        plans[i] = plan_rows(data, NULL);
    }
    for (int i = 0; i < COUNT(plans); i++) {
        OK(gyre_execute(plans[i], data->in, data->out));
        CHECK(take_spectrum(data));
        OK(gyre_destroy(plans[i]));
    }
}

int main(void) {
    rows data = make_rows(SMALL_LENGTH, 1);
    check_plan_is_refused(0);
    gyre_plan first = plan_rows(&data, NULL);
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));

    const uint64_t made_up[] = {1, 2, 42, 0xdeadbeef, INT64_MAX, UINT64_MAX, (uintptr_t)&data};
    for (int i = 0; i < COUNT(made_up); i++) {
        check_plan_is_refused(made_up[i]);
        check_stream_is_refused(made_up[i], &data);
    }
    for (int bit = 0; bit < 64; bit++) {
        check_plan_is_refused(first ^ (UINT64_C(1) << bit));
    }
    check_plan_is_refused(0);
    STALE(gyre_stream_synchronize(0));
    STALE(gyre_stream_destroy(0));
    REFUSED(gyre_destroy(42), GYRE_ERROR_INVALID_HANDLE, "plan 0x2a");
    REFUSED(gyre_destroy(stream), GYRE_ERROR_INVALID_HANDLE, "is a stream");
    REFUSED(gyre_stream_destroy(first), GYRE_ERROR_INVALID_HANDLE, "is a plan");

    OK(gyre_destroy(first));
    gyre_plan second = plan_rows(&data, NULL);
    check_plan_is_refused(first);
    test_many_plans(&data);

    OK(gyre_shutdown());
    check_plan_is_refused(second);
    gyre_plan third = plan_rows(&data, NULL);
    check_plan_is_refused(first);
    check_plan_is_refused(second);
    check_stream_is_refused(stream, &data);
    OK(gyre_execute(third, data.in, data.out));
    CHECK(take_spectrum(&data));
    free_rows(&data);
    OK(gyre_shutdown());
}
