/* Stages and jobs run as other plans do: on streams, from many threads, and with timed planning. */
#include "sample_jobs.h"

enum { CALLERS = 4, WISDOM_BYTES = 16 << 10 };

typedef struct shared_job {
    gyre_plan plan;
    const void *expected;
} shared_job;

static void *call_twice(void *argument) {
    const shared_job *job = argument;
    for (int i = 0; i < 2; i++) {
        CHECK(take_result(result_of(job->plan), job->expected));
    }
    return NULL;
}

/* One caller at a time gets the lent workspace, and the others the library's. */
static void test_many_callers(shared_job job) {
    size_t bytes = workspace_size(job.plan);
    void *loan = dirty_memory(bytes);
    OK(gyre_set_workspace(job.plan, loan, bytes));
    pthread_t threads[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        CHECK(pthread_create(&threads[i], NULL, call_twice, &job) == 0);
    }
    for (int i = 0; i < CALLERS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    OK(gyre_set_workspace(job.plan, NULL, 0));
    free(loan);
}

static void test_job(int which, gyre_stream stream) {
    gyre_plan plan = 0;
    OK(plan_sample_job(&plan, which, NULL));
    void *expected = result_of(plan);
    OK(gyre_destroy(plan));
    OK(plan_sample_job(&plan, which, &(gyre_options){.threads = 3}));
    if (GY_HAS_THREADS) {
        test_many_callers((shared_job){plan, expected});
    }

    void *queued = dirty_memory(JOB_BYTES);
    OK(gyre_set_stream(plan, stream));
    OK(gyre_execute(plan, noise(), queued));
    OK(gyre_destroy(plan));
    CHECK(take_result(queued, expected));
    free(expected);
}

/* The call's record is gone long before its turn comes. */
static void test_factors_on_a_stream(gyre_stream stream) {
    gate stop;
    gyre_options options = gate_arm(&stop);
    rows data = make_rows(LONG_LENGTH, LONG_BATCH);
    gyre_plan holding = plan_rows(&data, &options);
    OK(gyre_execute_call(holding, &(gyre_call){.in = data.in, .out = data.out, .stream = stream}));
    gate_wait_for_call(&stop);

    gyre_plan plan = 0;
    const gyre_factors each = {GYRE_REAL_FACTORS, .strides = {1}};
    OK(gyre_plan_general(&plan,
                         &(gyre_problem){sizeof(gyre_problem), GYRE_R2C, GYRE_F64, .rank = 1,
                                         .dims = {{2, 1, 1}}, .in_factors = each,
                                         .out_factors = each},
                         NULL));
    const double in[] = {1, 2};
    const double factors[] = {1, 2, 3, 4};
    double out[2][4] = {{0}};
    for (int i = 0; i < 2; i++) {
        OK(gyre_execute_call(
            plan, &(gyre_call){sizeof(gyre_call), .in = in, .out = out[i], .stream = stream,
                               .in_factors = factors, .in_factors_offset = i * sizeof(double),
                               .out_factors = factors, .out_factors_offset = 2 * sizeof(double)}));
    }
    CHECK(out[0][0] == 0);
    gate_open(&stop);
    OK(gyre_stream_synchronize(stream));
    CHECK(is_close(out[0], DOUBLES(15, 0, -12, 0), 4) &&
          is_close(out[1], DOUBLES(24, 0, -16, 0), 4));
    free_rows(&data);
}

static double distance(const float *a, const float *b, int count) {
    double error = 0;
    double energy = 0;
    for (int i = 0; i < count; i++) {
        error += (a[i] - b[i]) * (a[i] - b[i]);
        energy += b[i] * b[i];
    }
    return sqrt(error / energy);
}

/* A timed plan leaves wisdom, from which the next takes the same choices. */
static void test_timed_planning(int which) {
    static char wisdom[2][WISDOM_BYTES];
    const gyre_options timed = {.effort = GYRE_EFFORT_MEASURE};
    gyre_plan plans[3];
    OK(gyre_wisdom_clear());
    OK(gyre_wisdom_export(wisdom[1], WISDOM_BYTES, NULL));
    OK(plan_sample_job(&plans[0], which, NULL));
    OK(plan_sample_job(&plans[1], which, &timed));
    OK(gyre_wisdom_export(wisdom[0], WISDOM_BYTES, NULL));
    CHECK(strlen(wisdom[0]) > strlen(wisdom[1]));

    OK(gyre_wisdom_clear());
    OK(gyre_wisdom_import(wisdom[0], strlen(wisdom[0])));
    OK(plan_sample_job(&plans[2], which, &timed));
    OK(gyre_wisdom_export(wisdom[1], WISDOM_BYTES, NULL));
    CHECK(strcmp(wisdom[0], wisdom[1]) == 0);
    float *untimed = result_of(plans[0]);
    float *result = result_of(plans[1]);
    CHECK(distance(result, untimed, 1000) < 1e-6 && take_result(result_of(plans[2]), result));
    free(untimed);
    free(result);
}

int main(void) {
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));
    for (int which = 0; which < SAMPLE_JOBS; which++) {
        test_job(which, stream);
    }
    if (GY_HAS_THREADS) {
        test_factors_on_a_stream(stream);
    }
    test_timed_planning(SAMPLE_STFT);
    test_timed_planning(SAMPLE_OVERLAP_SAVE);
    test_timed_planning(SAMPLE_STORED_ROWS);
    OK(gyre_shutdown());
}
