/* With a workspace set, a one-thread plan allocates nothing, takes no lock, makes no system call
 * and uses under 32 KiB of stack, from its first call. So does a convolver. */
#include "sample_jobs.h"
#include "support/stack.h"
#include "support/watch.h"

#include <time.h>

enum { BUFFER_BYTES = 8 << 20, STACK_LIMIT = 32 << 10 };

static void *in;
static void *out;
static gyre_plan plan;
static gyre_convolver convolver;
static bool (*run)(void);
static size_t most_stack;
static bool can_forbid_system_calls = !UNDER_SANITIZER;

static bool run_both_placements(void) {
    return gyre_execute(plan, in, out) == GYRE_OK && gyre_execute(plan, in, in) == GYRE_OK;
}

static bool run_out_of_place(void) {
    return gyre_execute(plan, in, out) == GYRE_OK;
}

/* Long enough for the longest partitions to take their turn. */
static bool run_convolver(void) {
    return gyre_convolver_run(convolver, in, out, 3) == GYRE_OK &&
           gyre_convolver_run(convolver, in, in, 20000) == GYRE_OK &&
           gyre_convolver_reset(convolver) == GYRE_OK;
}

/* A new thread has none of the library's thread-local storage yet. Starting one may allocate. */
static void *run_watched(void *unused) {
    allocations = 0;
    locks_taken = 0;
    const uintptr_t paint = paint_stack();
    const bool ran = run();
    const size_t used = stack_used_since(paint);
    CHECK(ran && used < STACK_LIMIT && allocations == 0 && locks_taken == 0);
    most_stack = used > most_stack ? used : most_stack;
    return unused;
}

static void *lend_workspace(void) {
    size_t bytes = workspace_size(plan);
    void *loan = dirty_memory(bytes);
    OK(gyre_set_workspace(plan, loan, bytes));
    return loan;
}

static void check_calls(bool (*calls)(void)) {
    run = calls;
    if (can_forbid_system_calls) {
        can_forbid_system_calls = check_without_system_calls(run);
    }
    if (!GY_HAS_THREADS) {
        run_watched(NULL);
        return;
    }
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, run_watched, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

static void check_plan(bool (*calls)(void)) {
    void *loan = lend_workspace();
    check_calls(calls);
    OK(gyre_destroy(plan));
    free(loan);
}

/* The kinds take turns at the precisions. */
static void check_r2r_plans(const int64_t shape[3], int turn) {
    int rank = shape[0] > 1 ? 2 : 1;
    for (gyre_r2r_kind kind = shape[1] > 1 ? GYRE_DCT1 : GYRE_DCT2; kind <= GYRE_HARTLEY; kind++) {
        gyre_precision precision = ((int)kind + turn) % 2 ? GYRE_F64 : GYRE_F32;
        OK(gyre_plan_r2r(&plan, precision, GYRE_FORWARD, rank, shape + 2 - rank, KINDS(kind, kind),
                         shape[2], NULL));
        check_plan(run_both_placements);
    }
}

static bool run_in_place(void) {
    return gyre_execute(plan, in, in) == GYRE_OK;
}

static void test_jobs(void) {
    for (int which = 0; which < SAMPLE_JOBS; which++) {
        OK(plan_sample_job(&plan, which, NULL));
        check_plan(run_out_of_place);
        OK(plan_sample_job(&plan, which, &(gyre_options){.placement = GYRE_IN_PLACE}));
        check_plan(run_in_place);
    }
    for (int64_t taps = 10; taps <= 100000; taps *= 100) {
        gyre_convolution convolution = noisy_filter(0, taps);
        convolution.channels = 2;
        for (convolution.is_complex = 0; convolution.is_complex <= 1; convolution.is_complex++) {
            OK(gyre_convolver_create(&convolver, &convolution));
            check_calls(run_convolver);
        }
    }
}

/* Each level of halves nests further calls. */
static void test_stages_of_the_highest_rank(void) {
    gyre_problem problem = {sizeof problem, .precision = GYRE_F64, .rank = GYRE_MAX_RANK,
                            .out_factors = {GYRE_COMPLEX_FACTORS, .values = in}};
    for (int d = 0; d < GYRE_MAX_RANK; d++) {
        problem.dims[d] = (gyre_dim){3, 1 << d, 1 << d};
        problem.in_lengths[d] = problem.out_lengths[d] = 2;
        problem.out_factors.strides[d] = 256 >> d;
    }
    OK(gyre_plan_general(&plan, &problem, NULL));
    check_plan(run_both_placements);
}

static void test_threads_and_streams_allocate_nothing(void) {
    plan = plan_rows(&(rows){.n = LONG_LENGTH, .batch = LONG_BATCH}, &(gyre_options){.threads = 2});
    void *loan = lend_workspace();
    allocations = 0;
    locks_taken = 0;
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL); /* so that the worker must be woken */
    CHECK(run_both_placements() && allocations == 0 && locks_taken == 0);

    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));
    allocations = 0;
    OK(gyre_set_stream(plan, stream));
    CHECK(run_both_placements());
    OK(gyre_destroy(plan));
    CHECK(allocations == 0);
    free(loan);
}

int main(void) {
    static const int64_t shapes[][3] = {
        /* n0, n1, batch */
        {1, 1, 1},     {1, 16, 1},      {1, 64, 33},  {1, 199, 9},  {1, 255, 3},  {1, 256, 1},
        {1, 512, 1},   {1, 1009, 1},    {1, 1024, 1}, {1, 2048, 1}, {1, 4096, 2}, {1, 4 * 257, 1},
        {1, 30030, 1}, {1, 1 << 18, 1}, {8, 8, 5},    {37, 100, 1}, {256, 256, 1}};
    in = memset(dirty_memory(BUFFER_BYTES), 0, BUFFER_BYTES);
    out = dirty_memory(BUFFER_BYTES);
    for (int i = 0; i < COUNT(shapes); i++) {
        for (gyre_kind kind = GYRE_C2C; kind <= GYRE_C2R; kind++) {
            for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
                const int64_t *shape = shapes[i];
                OK(gyre_plan_2d(&plan, kind, precision, GYRE_FORWARD, shape[0], shape[1], shape[2],
                                NULL));
                check_plan(run_both_placements);
            }
        }
        check_r2r_plans(shapes[i], i);
    }
    test_jobs();
    test_stages_of_the_highest_rank();
    test_threads_and_streams_allocate_nothing();
    CHECK(UNDER_SANITIZER || most_stack > 0);
    if (!can_forbid_system_calls) {
        puts("system calls were not checked: that needs seccomp, and no sanitizer");
    }
    free(in);
    free(out);
    OK(gyre_shutdown());
}
