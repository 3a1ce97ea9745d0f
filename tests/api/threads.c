/* Many callers at once, the caller's own parallel-for, and floating-point modes on other threads.
 */
#include "support.h"

#include <fenv.h>

enum { CALLERS = 16, ROUNDS = 12, MAX_TASKS = 3, SHARED_LENGTH = 4096, SHARED_BATCH = 32 };

static gyre_plan shared_plan;
static gyre_stream shared_stream;

static void *plan_run_and_destroy(void *argument) {
    static const int64_t lengths[] = {7, 16, 60, 211, 256, 1000, 4096};
    int caller = *(const int *)argument;
    rows common = make_rows(SHARED_LENGTH, SHARED_BATCH);
    for (int round = 0; round < ROUNDS; round++) {
        gyre_options options = {.threads = 1 + round % 3};
        rows data = make_rows(lengths[(caller + round) % COUNT(lengths)], 1 + round % 2 * 8);
        gyre_plan plan = plan_rows(&data, &options);
        OK(gyre_set_stream(plan, round % 2 ? shared_stream : 0));
        OK(gyre_execute(plan, data.in, data.out));
        OK(gyre_destroy(plan));
        CHECK(take_spectrum(&data));
        OK(transform_rows(&data, &options, caller % 2 ? shared_stream : 0));
        OK(gyre_stream_synchronize(shared_stream));
        CHECK(take_spectrum(&data));
        free_rows(&data);

        char own_error[32];
        snprintf(own_error, sizeof own_error, "n is %d,", -caller);
        CHECK(gyre_next_fast_length(-caller, GYRE_C2C, &(int64_t){0}) != GYRE_OK);
        OK(gyre_execute(shared_plan, common.in, common.out));
        CHECK(take_spectrum(&common) && strstr(gyre_last_error(), own_error));
        OK(round == caller ? gyre_cache_clear() : GYRE_OK);
    }
    free_rows(&common);
    return NULL;
}

static void test_many_callers(void) {
    shared_plan = plan_rows(&(rows){.n = SHARED_LENGTH, .batch = SHARED_BATCH},
                            &(gyre_options){.threads = 4});
    size_t bytes = workspace_size(shared_plan);
    void *loan = dirty_memory(bytes);
    OK(gyre_set_workspace(shared_plan, loan, bytes));
    OK(gyre_cache_set_limit(200000));
    pthread_t threads[CALLERS];
    int numbers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        numbers[i] = i;
        CHECK(pthread_create(&threads[i], NULL, plan_run_and_destroy, &numbers[i]) == 0);
    }
    for (int i = 0; i < CALLERS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    OK(gyre_destroy(shared_plan));
    free(loan);
}

/* ---- A caller's parallel-for, whose threads round in a mode of their own ---- */

typedef struct guest {
    gyre_task task;
    void *argument;
    int32_t index;
    pthread_t thread;
} guest;

static bool rounds_down(void) {
    volatile float one = 1;
    return one - 1e-30F < 1;
}

static void *run_guest(void *argument) {
    const guest *self = argument;
    fesetround(FE_DOWNWARD);
    self->task(self->argument, self->index);
    CHECK(rounds_down());
    return NULL;
}

static void run_on_new_threads(void *context, gyre_task task, void *argument, int32_t count) {
    guest guests[MAX_TASKS];
    CHECK(count >= 1 && count <= MAX_TASKS);
    *(int *)context += count;
    for (int32_t i = 0; i < count; i++) {
        guests[i] = (guest){.task = task, .argument = argument, .index = count - 1 - i};
        CHECK(pthread_create(&guests[i].thread, NULL, run_guest, &guests[i]) == 0);
    }
    for (int32_t i = 0; i < count; i++) {
        CHECK(pthread_join(guests[i].thread, NULL) == 0);
    }
}

/* Plans and runs in a rounding mode, and compares the bits with `expected`. */
static bool gives(const void *expected, const rows *data, int mode, gyre_options options,
                  gyre_stream stream) {
    fesetround(mode);
    gyre_plan plan = plan_rows(data, &options);
    CHECK(fegetround() == mode);
    OK(gyre_execute_call(plan, &(gyre_call){.in = data->in, .out = data->out, .stream = stream}));
    fesetround(FE_TONEAREST);
    OK(gyre_destroy(plan));
    return memcmp(expected, data->out, data->bytes) == 0;
}

static void test_rounding_modes(void) {
    rows data = make_rows(SHARED_LENGTH, 4 * SHARED_BATCH);
    for (size_t i = 0; i < data.bytes / sizeof(float); i++) {
        data.in[i] = (float)(i * i % 1009) / 7;
    }
    gyre_plan plan = plan_rows(&data, NULL);
    void *upward = dirty_memory(data.bytes);
    fesetround(FE_UPWARD);
    OK(gyre_execute(plan, data.in, upward));
    fesetround(FE_TONEAREST);

    int tasks = 0;
    gyre_options pool = {.threads = MAX_TASKS};
    gyre_options own = {
        .threads = MAX_TASKS, .parallel_for = run_on_new_threads, .parallel_context = &tasks};
    CHECK(!gives(upward, &data, FE_TONEAREST, pool, 0));
    CHECK(gives(upward, &data, FE_UPWARD, pool, 0));
    CHECK(gives(upward, &data, FE_UPWARD, pool, shared_stream));
    CHECK(gives(upward, &data, FE_UPWARD, own, 0) && tasks > 1);
    free(upward);
    free_rows(&data);
}

int main(void) {
    OK(gyre_stream_create(&shared_stream, CPU));
    test_many_callers();
    test_rounding_modes();
    check_no_other_thread_takes_signals();
    OK(gyre_shutdown());
}
