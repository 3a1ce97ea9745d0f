/* Threaded plans, the caller's own parallel loop, and calls from many threads at once. */
#include <pthread.h>

#include "support.h"

enum { THREADS = 4, ROUNDS = 8, LONG_LENGTH = 1 << 14, LONG_BATCH = 16 };

static void run_in_threads(void *(*job)(void *), void *argument) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, job, argument) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
}

typedef struct shared_plan {
    X(plan) plan;
    int n;
    int batch;
} shared_plan;

static void *execute_on_own_rows(void *argument) {
    const shared_plan *shared = argument;
    rows data = make_rows(shared->n, shared->batch);
    for (int round = 0; round < 2; round++) {
        X(execute_dft)(shared->plan, data.in, data.out);
        CHECK(take_spectrum(&data));
    }
    free_rows(&data);
    return NULL;
}

static void one_plan_serves_many_threads(int n, int batch) {
    rows data = make_rows(n, batch);
    shared_plan shared = {plan_rows(&data, FFTW_ESTIMATE), n, batch};
    CHECK(shared.plan);
    /* New-array execution has no need of the arrays that were planned for. */
    free_rows(&data);
    run_in_threads(execute_on_own_rows, &shared);
    X(destroy_plan)(shared.plan);
}

enum { ROWS = 96, COLUMNS = 160, CELLS = ROWS * COLUMNS };

static void *transpose_own_matrix(void *plan) {
    real *matrix = X(alloc_real)(CELLS);
    CHECK(matrix);
    for (int round = 0; round < ROUNDS; round++) {
        const int mark = (int)((size_t)matrix / 64 % 1000) + round;
        for (int i = 0; i < CELLS; i++)
            matrix[i] = (real)(mark + i);
        X(execute_r2r)(plan, matrix, matrix);
        for (int i = 0; i < CELLS; i++)
            CHECK((int)matrix[i % COLUMNS * ROWS + i / COLUMNS] == mark + i);
    }
    X(free)(matrix);
    return NULL;
}

/* A transposition in place needs scratch memory, which calls must not share. */
static void one_transposition_serves_many_threads(void) {
    const X(iodim) loops[] = {{ROWS, COLUMNS, 1}, {COLUMNS, 1, ROWS}};
    real *matrix = X(alloc_real)(CELLS);
    X(plan) plan = X(plan_guru_r2r)(0, NULL, 2, loops, matrix, matrix, NULL, FFTW_ESTIMATE);
    CHECK(plan);
    run_in_threads(transpose_own_matrix, plan);
    X(destroy_plan)(plan);
    X(free)(matrix);
}

static void *run_own_long_plan(void *unused) {
    for (int round = 0; round < 3; round++)
        CHECK(transforms(LONG_LENGTH, 1, FFTW_ESTIMATE));
    return unused;
}

static void *plan_and_export(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        CHECK(transforms(30 + round, 8, FFTW_ESTIMATE));
        char *wisdom = X(export_wisdom_to_string)();
        CHECK(wisdom && X(import_wisdom_from_string)(wisdom));
        free(wisdom);
    }
    return unused;
}

/* Takes the jobs last to first, as a loop that is free to choose may. */
static void count_jobs(void *(*work)(char *), char *jobs, size_t size, int count, void *total) {
    *(int *)total += count;
    while (count--)
        work(jobs + count * size);
}

static void the_callback_runs_threaded_plans(void) {
    int jobs = 0;
    X(threads_set_callback)(count_jobs, &jobs);
    X(plan_with_nthreads)(1);
    CHECK(transforms(LONG_LENGTH, LONG_BATCH, FFTW_ESTIMATE) && jobs == 0);
    X(plan_with_nthreads)(2);
    CHECK(transforms(LONG_LENGTH, LONG_BATCH, FFTW_ESTIMATE) && jobs >= 2);
    jobs = 0;
    X(threads_set_callback)(NULL, NULL);
    CHECK(transforms(LONG_LENGTH, LONG_BATCH, FFTW_ESTIMATE) && jobs == 0);
}

int main(void) {
    CHECK(X(init_threads)() && X(init_threads)());
    CHECK(X(planner_nthreads)() == 1);
    one_plan_serves_many_threads(1009, 3);
    one_transposition_serves_many_threads();
    X(make_planner_thread_safe)();
    run_in_threads(plan_and_export, NULL);
    run_in_threads(run_own_long_plan, NULL);

    X(plan_with_nthreads)(3);
    CHECK(X(planner_nthreads)() == 3);
    one_plan_serves_many_threads(LONG_LENGTH, LONG_BATCH);
    X(plan_with_nthreads)(-1);
    CHECK(X(planner_nthreads)() == 1);
    the_callback_runs_threaded_plans();

    X(cleanup_threads)();
    CHECK(X(init_threads)() && X(planner_nthreads)() == 1);
    X(plan_with_nthreads)(2);
    CHECK(transforms(LONG_LENGTH, LONG_BATCH, FFTW_ESTIMATE));
    X(cleanup_threads)();
    return 0;
}
