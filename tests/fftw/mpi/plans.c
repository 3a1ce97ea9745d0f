/* What random problems do not reach: the basic planners, scrambling, wisdom, threads, copies and
 * refusals. Runs on 3 processes. */
#include <stdint.h>

#include "common.h"

#define ALL MPI_COMM_WORLD

enum { CAPACITY = 1 << 20 };

static X(complex) a[CAPACITY], b[CAPACITY];
static real *const a_reals = (real *)a;
static real *const b_reals = (real *)b;
static int process;

/* The first input element is 1, and all others are 0. */
static void check_impulse_gives(X(plan) plan, real expected) {
    CHECK(plan);
    memset(a, 0, sizeof a);
    a[0][0] = process == 0 ? 1 : 0;
    b[0][0] = NAN;
    X(execute)(plan);
    CHECK(b[0][0] == expected);
    X(destroy_plan)(plan);
}

/* With FFTW_WISDOM_ONLY there is a plan only if the advanced planner stated the same problem. */
static void test_basic_planners(void) {
    const ptrdiff_t n[] = {9, 6, 4};
    const X(r2r_kind) kinds[] = {FFTW_REDFT01, FFTW_DHT, FFTW_R2HC};
    const unsigned only = FFTW_WISDOM_ONLY;
    CHECK(!X(mpi_plan_dft_2d)(9, 6, a, b, ALL, FFTW_BACKWARD, only));
    for (int rank = 1; rank <= 3; rank++) {
        check_impulse_gives(X(mpi_plan_many_dft)(rank, n, 1, 0, 0, a, b, ALL, FFTW_BACKWARD, 0), 1);
        check_impulse_gives(X(mpi_plan_many_r2r)(rank, n, 1, 0, 0, a_reals, b_reals, ALL, kinds, 0),
                            1);
    }
    for (int rank = 2; rank <= 3; rank++) {
        check_impulse_gives(X(mpi_plan_many_dft_r2c)(rank, n, 1, 0, 0, a_reals, b, ALL, 0), 1);
        check_impulse_gives(X(mpi_plan_many_dft_c2r)(rank, n, 1, 0, 0, a, b_reals, ALL, 0), 1);
    }
    X(destroy_plan)(X(mpi_plan_many_transpose)(9, 6, 1, 0, 0, a_reals, b_reals, ALL, 0));
    check_impulse_gives(X(mpi_plan_dft_1d)(9, a, b, ALL, FFTW_BACKWARD, only), 1);
    check_impulse_gives(X(mpi_plan_dft_2d)(9, 6, a, b, ALL, FFTW_BACKWARD, only), 1);
    check_impulse_gives(X(mpi_plan_dft_3d)(9, 6, 4, a, b, ALL, FFTW_BACKWARD, only), 1);
    check_impulse_gives(X(mpi_plan_dft_r2c_2d)(9, 6, a_reals, b, ALL, only), 1);
    check_impulse_gives(X(mpi_plan_dft_r2c_3d)(9, 6, 4, a_reals, b, ALL, only), 1);
    check_impulse_gives(X(mpi_plan_dft_c2r_2d)(9, 6, a, b_reals, ALL, only), 1);
    check_impulse_gives(X(mpi_plan_dft_c2r_3d)(9, 6, 4, a, b_reals, ALL, only), 1);
    check_impulse_gives(X(mpi_plan_r2r_2d)(9, 6, a_reals, b_reals, ALL, kinds[0], kinds[1], only),
                        1);
    check_impulse_gives(
        X(mpi_plan_r2r_3d)(9, 6, 4, a_reals, b_reals, ALL, kinds[0], kinds[1], kinds[2], only), 1);
    check_impulse_gives(X(mpi_plan_transpose)(9, 6, a_reals, b_reals, ALL, only), process == 0);
}

static void test_basic_sizes(void) {
    ptrdiff_t count[2];
    ptrdiff_t start[2];
    CHECK(X(mpi_local_size_2d)(100, 3, ALL, count, start) == (process < 2 ? 102 : 100));
    CHECK(*count == (process < 2 ? 34 : 32) && *start == 34 * process);
    CHECK(X(mpi_local_size_3d)(3, 6, 5, ALL, count, start) == 30 && *count == 1);
    CHECK(X(mpi_local_size_many)(2, (ptrdiff_t[]){100, 3}, 7, 40, ALL, count, start) >=
          *count * 21);
    CHECK(*count == (process < 2 ? 40 : 20) && *start == 40 * process);
    CHECK(X(mpi_local_size_2d_transposed)(3, 6, ALL, count, start, count + 1, start + 1) == 6);
    CHECK(count[0] == 1 && start[0] == process && count[1] == 2 && start[1] == 2 * process);
    CHECK(X(mpi_local_size_3d_transposed)(6, 3, 5, ALL, count, start, count + 1, start + 1) == 30);
    CHECK(count[0] == 2 && count[1] == 1);
}

/* Squares the scrambled spectrum of a signal with 1 at index 1 and 2 at index 2. Its convolution
 * with itself has 1, 4 and 4 from index 2 on. */
static void test_scrambled_convolution(ptrdiff_t n, int sign) {
    ptrdiff_t count[4];
    ptrdiff_t start[4];
    X(mpi_local_size_1d)(n, ALL, sign, FFTW_MPI_SCRAMBLED_OUT, count, start, count + 1, start + 1);
    X(mpi_local_size_1d)
    (n, ALL, -sign, FFTW_MPI_SCRAMBLED_IN, count + 2, start + 2, count + 3, start + 3);
    CHECK(count[2] == count[1] && start[2] == start[1] && count[3] == count[0] &&
          start[3] == start[0]);
    X(plan) there = X(mpi_plan_dft_1d)(n, a, b, ALL, sign, FFTW_MPI_SCRAMBLED_OUT);
    X(plan) back = X(mpi_plan_dft_1d)(n, b, b, ALL, -sign, FFTW_MPI_SCRAMBLED_IN);
    CHECK(there && back);
    for (ptrdiff_t i = 0; i < *count; i++) {
        a[i][0] = *start + i < 3 ? (real)(*start + i) : 0;
        a[i][1] = 0;
    }
    X(execute)(there);
    for (ptrdiff_t i = 0; i < count[1]; i++) {
        const real re = b[i][0];
        b[i][0] = re * re - b[i][1] * b[i][1];
        b[i][1] *= 2 * re;
    }
    X(execute)(back);
    double squares = 0;
    for (ptrdiff_t i = 0, j = *start; i < *count; i++, j++) {
        const double expected = j == 2 ? 1 : j == 3 || j == 4 ? 4 : 0;
        squares += pow(b[i][0] / (double)n - expected, 2) + pow(b[i][1] / (double)n, 2);
    }
    CHECK(sqrt(squares / 33) <= allowed_distance((double)n));
    X(destroy_plan)(there);
    X(destroy_plan)(back);
}

static bool has_serial_wisdom(int n) {
    X(plan) plan = X(plan_dft_1d)(n, a, b, FFTW_FORWARD, FFTW_WISDOM_ONLY);
    const bool found = plan != NULL;
    X(destroy_plan)(plan);
    return found;
}

static void test_wisdom(void) {
    X(forget_wisdom)();
    X(plan) plan = X(mpi_plan_dft_2d)(8, 8, a, b, ALL, FFTW_FORWARD, FFTW_PATIENT);
    CHECK(X(cost)(plan) > 0);
    check_impulse_gives(plan, 1);
    if (process == 1) {
        X(forget_wisdom)();
    }
    const unsigned only = FFTW_PATIENT | FFTW_WISDOM_ONLY;
    CHECK(!X(mpi_plan_dft_2d)(8, 8, a, b, ALL, FFTW_FORWARD, only));

    X(destroy_plan)(X(plan_dft_1d)(10 + process, a, b, FFTW_FORWARD, FFTW_MEASURE));
    X(mpi_gather_wisdom)(ALL);
    CHECK(process != 0 || (has_serial_wisdom(11) && has_serial_wisdom(12)));
    CHECK(has_serial_wisdom(10) == (process == 0));
    X(mpi_broadcast_wisdom)(ALL);
    CHECK(has_serial_wisdom(10) && has_serial_wisdom(11) && has_serial_wisdom(12));
    plan = X(mpi_plan_dft_2d)(8, 8, a, b, ALL, FFTW_FORWARD, only);
    CHECK(plan && X(cost)(plan) == 0 && X(estimate_cost)(plan) > 0);
    check_impulse_gives(plan, 1);
}

static int loops_run;

static void run_in_turn(void *(*work)(char *), char *jobs, size_t size, int count, void *data) {
    (void)data;
    loops_run++;
    for (int i = 0; i < count; i++) {
        work(jobs + (size_t)i * size);
    }
}

static void test_threads(void) {
    X(plan_with_nthreads)(2);
    check_impulse_gives(X(mpi_plan_dft_2d)(1536, 1536, a, b, ALL, FFTW_FORWARD, 0), 1);
    X(threads_set_callback)(run_in_turn, NULL);
    check_impulse_gives(X(mpi_plan_dft_2d)(1536, 1536, a, b, ALL, FFTW_FORWARD, 0), 1);
    CHECK(loops_run > 0);
    X(plan_with_nthreads)(1);
}

static void test_copy_and_text(void) {
    X(plan) plan = X(mpi_plan_dft_2d)(6, 6, a, b, ALL, FFTW_FORWARD, 0);
    X(plan) copy = X(copy_plan)(plan);
    X(destroy_plan)(plan);
    char *text = X(sprint_plan)(copy);
    CHECK(strstr(text, "(gyre-mpi\n") && strstr(text, "exchange"));
    free(text);
    check_impulse_gives(copy, 1);
}

static void test_in_place_plan_on_two_arrays(void) {
    X(plan) plan = X(mpi_plan_dft_2d)(6, 6, a, a, ALL, FFTW_FORWARD, 0);
    memset(a, 0, sizeof a);
    a[0][0] = process == 0 ? 3 : 0;
    b[11][0] = 0;
    X(mpi_execute_dft)(plan, a, b);
    CHECK(b[11][0] == 3 && a[11][0] == 0);
    X(destroy_plan)(plan);
}

static void test_refusals(void) {
    const ptrdiff_t n[] = {7, 7};
    CHECK(!X(mpi_plan_dft)(0, n, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_dft_2d)(7, process == 1 ? 0 : 7, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_dft_2d)(7, 7 + process, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_dft_2d)(PTRDIFF_MAX, PTRDIFF_MAX, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_many_dft)(2, n, -1, 0, 0, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_many_dft)(2, n, 1, 2, 0, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_many_dft)(2, n, 1, 0, -3, a, b, ALL, FFTW_FORWARD, 0));
    CHECK(!X(mpi_plan_dft_1d)(36, a, b, ALL, FFTW_FORWARD, FFTW_MPI_TRANSPOSED_OUT));
    CHECK(!X(mpi_plan_dft_r2c)(1, n, a_reals, b, ALL, 0));
    CHECK(!X(mpi_plan_dft_r2c)(2, n, a_reals, b, ALL, FFTW_MPI_TRANSPOSED_IN));
    CHECK(!X(mpi_plan_r2r_2d)(7, 1, a_reals, b_reals, ALL, FFTW_DHT, FFTW_REDFT00, 0));
    CHECK(!X(mpi_plan_r2r_2d)(7, 7, a_reals, b_reals, ALL, FFTW_DHT, (X(r2r_kind))11, 0));

    X(plan) nothing = X(mpi_plan_many_dft)(2, n, 0, 0, 0, a, b, ALL, FFTW_FORWARD, 0);
    CHECK(nothing);
    b[0][0] = 5;
    X(execute)(nothing);
    CHECK(b[0][0] == 5);
    X(destroy_plan)(nothing);
}

int main(int argc, char **argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(ALL, &process);
    CHECK(is_gyre() && X(init_threads)());
    X(mpi_init)();
    test_basic_planners();
    test_basic_sizes();
    const ptrdiff_t lengths[] = {6, 13, 36, 1000, 1001, 2 * 499, 1 << 15};
    for (int i = 0; i < 2 * COUNT(lengths); i++) {
        test_scrambled_convolution(lengths[i / 2], i % 2 ? FFTW_FORWARD : FFTW_BACKWARD);
    }
    test_wisdom();
    test_threads();
    test_copy_and_text();
    test_in_place_plan_on_two_arrays();
    test_refusals();
    X(mpi_cleanup)();
    MPI_Finalize();
}
