/* CPU streams are asynchronous and in order, and all that should wait for them does. */
#include "support.h"

static gyre_stream make_stream(void) {
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));
    return stream;
}

static void test_asynchronous_and_in_order(void) {
    gate stop;
    gyre_options options = gate_arm(&stop);
    rows first = make_rows(LONG_LENGTH, LONG_BATCH);
    rows copy = make_rows(LONG_LENGTH, LONG_BATCH);
    gyre_plan plan = plan_rows(&first, &options);
    gyre_stream stream = make_stream();
    OK(gyre_set_stream(plan, stream));
    OK(gyre_execute(plan, first.in, first.out));
    OK(gyre_copy(CPU, GYRE_DEVICE_TO_HOST, copy.out, 0, first.out, 0, first.bytes, stream));
    gate_wait_for_call(&stop);
    CHECK(is_dirty(copy.out, copy.bytes));

    /* A call's own stream overrides the plan's, and does not wait behind it. */
    gyre_stream other = make_stream();
    OK(gyre_execute_call(plan, &(gyre_call){.in = copy.in, .out = copy.out, .stream = other}));
    OK(gyre_stream_destroy(other));
    CHECK(take_spectrum(&copy));

    gate_open(&stop);
    OK(gyre_stream_synchronize(stream));
    CHECK(take_spectrum(&first) && take_spectrum(&copy));
    free_rows(&first);
    free_rows(&copy);
}

/* More work than a queue holds, each piece depending on the last. */
static void test_long_queue(void) {
    static int chain[5000] = {7};
    gyre_stream stream = make_stream();
    for (size_t at = sizeof(int); at < sizeof chain; at += sizeof(int)) {
        OK(gyre_copy(CPU, GYRE_DEVICE_TO_DEVICE, chain, at, chain, at - sizeof(int), sizeof(int),
                     stream));
    }
    OK(gyre_stream_synchronize(stream));
    CHECK(chain[COUNT(chain) - 1] == 7);
}

static void test_waits(int64_t n) {
    rows a = make_rows(n, 1);
    rows b = make_rows(n, 1);
    gyre_plan plan = plan_rows(&a, NULL);
    gyre_call on_a = {.in = a.in, .out = a.out, .stream = make_stream()};
    gyre_call on_b = {.in = b.in, .out = b.out, .stream = make_stream()};
    OK(gyre_execute_call(plan, &on_a));
    OK(gyre_execute_call(plan, &on_b));
    OK(gyre_synchronize(plan));
    CHECK(take_spectrum(&a) && take_spectrum(&b));

    size_t bytes = workspace_size(plan);
    void *loan = dirty_memory(bytes);
    OK(gyre_set_workspace(plan, loan, bytes));
    OK(gyre_execute_call(plan, &on_a));
    OK(gyre_set_workspace(plan, NULL, 0));
    free(loan);
    OK(gyre_execute_call(plan, &on_b));
    OK(gyre_destroy(plan));
    CHECK(take_spectrum(&a) && take_spectrum(&b));

    OK(gyre_execute_call(plan_rows(&a, NULL), &on_a));
    OK(gyre_shutdown());
    CHECK(take_spectrum(&a));
    free_rows(&a);
    free_rows(&b);
}

static void test_destroyed_binding(void) {
    rows data = make_rows(SMALL_LENGTH, 1);
    gyre_plan plan = plan_rows(&data, NULL);
    gyre_stream stream = make_stream();
    OK(gyre_set_stream(plan, stream));
    OK(gyre_stream_destroy(stream));
    REFUSED(gyre_execute(plan, data.in, data.out), GYRE_ERROR_INVALID_HANDLE, "stream");
    OK(gyre_set_stream(plan, 0));
    OK(gyre_execute(plan, data.in, data.out));
    CHECK(take_spectrum(&data));
    free_rows(&data);
}

int main(void) {
    gyre_stream stream = 1;
    REFUSED(gyre_stream_wrap(&stream, CPU, NULL), GYRE_ERROR_UNSUPPORTED, "no native streams");
    CHECK(stream == 0);
    INVALID(gyre_stream_create(NULL, CPU), "stream is NULL");
    test_asynchronous_and_in_order();
    test_long_queue();
    test_destroyed_binding();
    test_waits(SMALL_LENGTH);
    test_waits(LONG_LENGTH);
}
