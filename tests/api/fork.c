/* Plans and the cache work in a forked child, whatever other threads were doing. Streams do not. */
#include "sample_jobs.h"

#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 120 };

static rows data;
static gyre_plan plan;
static gyre_stream stream;
static atomic_bool stopping;
static const gyre_options two_threads = {.threads = 2};

static void in_child(void (*body)(void)) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(HANG_SECONDS);
        body();
        OK(gyre_shutdown());
        _Exit(EXIT_SUCCESS);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void run_plan_and_cache(void) {
    OK(gyre_execute(plan, data.in, data.out));
    CHECK(take_spectrum(&data));
    OK(transform_rows(&data, &two_threads, 0));
    CHECK(take_spectrum(&data));
    OK(gyre_cache_clear());
    CHECK(cache_usage() == 0);
}

static void run_and_fork_again(void) {
    run_plan_and_cache();
    in_child(run_plan_and_cache);
}

/* Keeps the workers, the handles, the cache and the plan's workspace busy. */
static void *churn(void *argument) {
    const rows *own = argument;
    while (!stopping) {
        OK(gyre_execute(plan, own->in, own->out));
        OK(transform_rows(own, &two_threads, 0));
        OK(gyre_destroy(plan_rows(own, NULL)));
    }
    return NULL;
}

static void test_during_other_calls(void) {
    plan = plan_rows(&data, &two_threads);
    run_plan_and_cache();
    for (int i = 0; i < 4; i++) {
        in_child(run_and_fork_again);
    }
    /* A sanitizer's allocator may be locked at the moment of a fork, and stays so in the child. */
    if (UNDER_SANITIZER) {
        return;
    }
    rows own = make_rows(data.n, data.batch);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, churn, &own) == 0);
    for (int i = 0; i < 12; i++) {
        in_child(run_plan_and_cache);
    }
    stopping = true;
    CHECK(pthread_join(thread, NULL) == 0 && take_spectrum(&own));
    free_rows(&own);
}

static void destroy_plan(void) {
    OK(gyre_destroy(plan));
}

static void rebind_plan(void) {
    REFUSED(gyre_stream_synchronize(stream), GYRE_ERROR_INVALID_HANDLE, "fork");
    REFUSED(gyre_stream_destroy(stream), GYRE_ERROR_INVALID_HANDLE, "fork");
    REFUSED(gyre_execute(plan, data.in, data.out), GYRE_ERROR_INVALID_HANDLE, "fork");
    REFUSED(gyre_synchronize(plan), GYRE_ERROR_INVALID_HANDLE, "fork");
    OK(gyre_set_workspace(plan, NULL, 0));
    OK(gyre_set_stream(plan, 0));
    run_plan_and_cache();

    OK(gyre_stream_create(&stream, CPU));
    OK(gyre_set_stream(plan, stream));
    OK(gyre_execute(plan, data.in, data.out));
    OK(gyre_synchronize(plan));
    CHECK(take_spectrum(&data));
}

static void test_with_queued_work(void) {
    gate stop;
    gyre_options options = gate_arm(&stop);
    plan = plan_rows(&data, &options);
    size_t bytes = workspace_size(plan);
    void *loan = dirty_memory(bytes);
    OK(gyre_set_workspace(plan, loan, bytes));
    OK(gyre_stream_create(&stream, CPU));
    OK(gyre_set_stream(plan, stream));
    OK(gyre_execute(plan, data.in, data.out));
    OK(transform_rows(&data, &two_threads, stream));
    gate_wait_for_call(&stop);
    in_child(destroy_plan);
    in_child(rebind_plan);
    gate_open(&stop);
    OK(gyre_stream_synchronize(stream));
    CHECK(take_spectrum(&data));
    free(loan);
}

static gyre_convolver convolver;
static void *expected;

static void run_job_and_convolver(void) {
    CHECK(take_result(result_of(plan), expected));
    float delayed = 0;
    OK(gyre_convolver_run(convolver, &(float){0}, &delayed, 1));
    CHECK(delayed == noise()[1]);
}

/* A child goes on from the convolver's state, and leaves the parent's as it was. */
static void test_jobs(void) {
    const gyre_convolution convolution = noisy_filter(0, 1000);
    OK(gyre_convolver_create(&convolver, &convolution));
    OK(gyre_convolver_run(convolver, &(float){1}, &(float){0}, 1));
    for (int which = 0; which < SAMPLE_JOBS; which++) {
        OK(plan_sample_job(&plan, which, &two_threads));
        expected = result_of(plan);
        in_child(run_job_and_convolver);
        free(expected);
    }
}

int main(void) {
    if (UNDER_TSAN) {
        puts("ThreadSanitizer cannot start threads in the child of a threaded process");
        return EXIT_SKIPPED;
    }
    data = make_rows(LONG_LENGTH, LONG_BATCH);
    test_during_other_calls();
    test_with_queued_work();
    test_jobs();
    free_rows(&data);
    OK(gyre_shutdown());
}
