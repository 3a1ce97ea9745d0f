/* Known values for each kind of plan, impossible plans, and the functions around the planner. */
#include <limits.h>
#include <stdint.h>

#include "support.h"
#include "support/capture.h"
#include "support/system.h"

#define REALS(...) ((const double[]){__VA_ARGS__})
#define DIMS(...) ((const X(iodim64)[]){__VA_ARGS__})

static bool holds(const void *array, int count, const double *expected) {
    for (int i = 0; i < count; i++) {
        if (!(fabs(((const real *)array)[i] - expected[i]) <= 64 * EPSILON))
            return false;
    }
    return true;
}

static void run_and_destroy(X(plan) plan) {
    CHECK(plan);
    X(execute)(plan);
    X(destroy_plan)(plan);
}

static void real_rows_are_padded_in_place(void) {
    real data[2][6] = {{1, 2, 3, 4}, {0, 1, 0, 0}};
    complex_number *bins = (complex_number *)data;
    run_and_destroy(X(plan_dft_r2c_2d)(2, 4, data[0], bins, FFTW_ESTIMATE));
    CHECK(holds(data, 12, REALS(11, 0, -2, 1, -3, 0, 9, 0, -2, 3, -1, 0)));
    run_and_destroy(X(plan_dft_c2r_2d)(2, 4, bins, data[0], FFTW_ESTIMATE));
    CHECK(holds(data[0], 4, REALS(8, 16, 24, 32)) && holds(data[1], 4, REALS(0, 8, 0, 0)));
}

/* What the manual's formula for each kind makes of a 1 at index j, in bin k. */
static double r2r_weight(X(r2r_kind) kind, int n, int j, int k) {
    const double turn = 2 * M_PI * (j * k % n) / n;
    switch (kind) {
    case FFTW_R2HC:
        return 2 * k <= n ? cos(turn) : sin(turn);
    case FFTW_HC2R:
        return 2 * (2 * j < n ? cos(turn) : sin(turn));
    case FFTW_DHT:
        return cos(turn) + sin(turn);
    case FFTW_REDFT00:
        return 2 * cos(M_PI * j * k / (n - 1));
    case FFTW_REDFT01:
        return 2 * cos(M_PI * j * (k + 0.5) / n);
    case FFTW_REDFT10:
        return 2 * cos(M_PI * (j + 0.5) * k / n);
    case FFTW_REDFT11:
        return 2 * cos(M_PI * (j + 0.5) * (k + 0.5) / n);
    case FFTW_RODFT00:
        return 2 * sin(M_PI * (j + 1) * (k + 1) / (n + 1));
    case FFTW_RODFT01:
        return 2 * sin(M_PI * (j + 1) * (k + 0.5) / n);
    case FFTW_RODFT10:
        return 2 * sin(M_PI * (j + 0.5) * (k + 1) / n);
    default:
        return 2 * sin(M_PI * (j + 0.5) * (k + 0.5) / n);
    }
}

static void every_pair_of_r2r_kinds_follows_the_manual(void) {
    enum { ROWS = 5, COLUMNS = 6, ROW = 1, COLUMN = 4 };
    for (X(r2r_kind) down = FFTW_R2HC; down <= FFTW_RODFT11; down++) {
        for (X(r2r_kind) across = FFTW_R2HC; across <= FFTW_RODFT11; across++) {
            real data[ROWS * COLUMNS] = {[ROW * COLUMNS + COLUMN] = 1};
            double expected[ROWS * COLUMNS];
            for (int i = 0; i < COUNT(expected); i++)
                expected[i] = r2r_weight(down, ROWS, ROW, i / COLUMNS) *
                              r2r_weight(across, COLUMNS, COLUMN, i % COLUMNS);
            run_and_destroy(X(plan_r2r_2d)(ROWS, COLUMNS, data, data, down, across, FFTW_ESTIMATE));
            CHECK(holds(data, COUNT(data), expected));
        }
    }
}

static void rank_0_transposes_in_place(void) {
    real data[6] = {1, 2, 3, 4, 5, 6};
    run_and_destroy(X(plan_guru64_r2r)(0, NULL, 2, DIMS({2, 3, 1}, {3, 1, 2}), data, data, NULL,
                                       FFTW_ESTIMATE));
    CHECK(holds(data, 6, REALS(1, 4, 2, 5, 3, 6)));
}

static void swapped_split_parts_transform_backward(void) {
    real re[4] = {0, 1, 0, 0}, im[4] = {0};
    run_and_destroy(
        X(plan_guru64_split_dft)(1, DIMS({4, 1, 1}), 0, NULL, im, re, im, re, FFTW_ESTIMATE));
    CHECK(holds(re, 4, REALS(1, 0, -1, 0)) && holds(im, 4, REALS(0, 1, 0, -1)));
}

static void real_input_may_lie_in_the_imaginary_parts(void) {
    enum { N = 20000 };
    static real data[2 * N + 2];
    data[1] = 1;
    run_and_destroy(X(plan_guru64_split_dft_r2c)(1, DIMS({N, 2, 2}), 0, NULL, data + 1, data,
                                                 data + 1, FFTW_ESTIMATE));
    for (ptrdiff_t k = 0; k <= N / 2; k++)
        CHECK(holds(data + 2 * k, 2, REALS(1, 0)));
}

/* FFTW's manual forbids both, but programs do them. */
static void new_arrays_may_lie_otherwise(void) {
    rows data = make_rows(1009, 2), in_place = data;
    in_place.out = data.in;
    X(plan) plan = plan_rows(&in_place, FFTW_ESTIMATE);
    CHECK(plan);
    X(execute_dft)(plan, data.in, data.out);
    CHECK(take_spectrum(&data));
    X(destroy_plan)(plan);
    free_rows(&data);

    real pairs[8], re[8] = {[2] = 1}, im[8] = {0};
    plan = X(plan_guru64_split_dft)(1, DIMS({4, 2, 2}), 0, NULL, pairs, pairs + 1, pairs, pairs + 1,
                                    FFTW_ESTIMATE);
    CHECK(plan);
    X(execute_split_dft)(plan, re, im, re, im);
    CHECK(holds(re, 8, REALS(1, 0, 0, 0, -1, 0, 0, 0)));
    CHECK(holds(im, 8, REALS(0, 0, -1, 0, 0, 0, 1, 0)));
    X(destroy_plan)(plan);
}

static void more_than_eight_dimensions(void) {
    enum { RANK = 10, SIZE = 1 << RANK };
    static complex_number data[SIZE] = {[SIZE / 2 + 1] = {1, 0}};
    const int n[RANK] = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2};
    run_and_destroy(X(plan_dft)(RANK, n, data, data, FFTW_FORWARD, FFTW_ESTIMATE));
    for (int k = 0; k < SIZE; k++)
        CHECK(holds(data[k], 2, REALS((k >= SIZE / 2) == k % 2 ? 1 : -1, 0)));
}

static void an_empty_batch_does_nothing(void) {
    rows data = make_rows(8, 1), none = data;
    none.batch = 0;
    run_and_destroy(plan_rows(&none, FFTW_ESTIMATE));
    CHECK(isnan(data.out[0][0]));
    free_rows(&data);
}

static void impossible_plans_are_null(void) {
    complex_number in[16], out[16];
    real reals[16];
    const unsigned flags = FFTW_ESTIMATE;
    const int n = 4;
    CHECK(!X(plan_dft_1d)(0, in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_dft_1d)(-4, in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_dft_2d)(4, 0, in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_dft)(-1, &n, in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_dft_r2c_1d)(0, reals, out, flags));
    CHECK(!X(plan_dft_c2r_1d)(-1, in, reals, flags));
    CHECK(!X(plan_r2r_1d)(0, reals, reals, FFTW_DHT, flags));
    CHECK(!X(plan_many_dft)(1, &n, -1, in, NULL, 1, n, out, NULL, 1, n, FFTW_FORWARD, flags));
    CHECK(!X(plan_guru64_dft)(1, DIMS({4, 1, 1}), -1, NULL, in, out, FFTW_FORWARD, flags));
    CHECK(
        !X(plan_guru64_dft)(1, DIMS({4, 1, 1}), 1, DIMS({-2, 4, 4}), in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_r2r_1d)(1, reals, reals, FFTW_REDFT00, flags));
    CHECK(!X(plan_r2r_1d)(4, reals, reals, (X(r2r_kind))(FFTW_RODFT11 + 1), flags));
    CHECK(!X(plan_dft_3d)(INT_MAX, INT_MAX, INT_MAX, in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_dft_r2c_3d)(INT_MAX, INT_MAX, INT_MAX, reals, out, flags));
    CHECK(!X(plan_guru64_dft)(1, DIMS({PTRDIFF_MAX, 1, 1}), 0, NULL, in, out, FFTW_FORWARD, flags));
    CHECK(!X(plan_guru64_dft)(1, DIMS({4, PTRDIFF_MAX, PTRDIFF_MIN}), 0, NULL, in, out,
                              FFTW_FORWARD, flags));
    CHECK(!X(plan_r2r_1d)(4, (real *)((char *)reals + 2), reals, FFTW_DHT, flags | FFTW_UNALIGNED));
    X(destroy_plan)(NULL);
}

static void every_effort_gives_a_plan(void) {
    const unsigned efforts[] = {FFTW_ESTIMATE, FFTW_MEASURE, FFTW_PATIENT, FFTW_EXHAUSTIVE};
    const double limits[] = {0, 0.01, FFTW_NO_TIMELIMIT};
    for (int limit = 0; limit < COUNT(limits); limit++) {
        X(set_timelimit)(limits[limit]);
        for (int effort = 0; effort < COUNT(efforts); effort++)
            CHECK(transforms(12 + limit, 2, efforts[effort]));
    }
}

static void plans_print_the_same_by_each_route(X(plan) plan) {
    char *text = X(sprint_plan)(plan);
    CHECK(text && strlen(text) > 0);
    capture caught = start_capture(stderr);
    X(fprint_plan)(plan, stderr);
    CHECK(strcmp(end_capture(caught), text) == 0);
    caught = start_capture(stdout);
    X(print_plan)(plan);
    CHECK(strcmp(end_capture(caught), text) == 0);
    free(text);
}

static double operations(X(plan) plan) {
    double adds = NAN, multiplies = NAN, fused = NAN;
    X(flops)(plan, &adds, &multiplies, &fused);
    CHECK(adds > 0 && multiplies >= 0 && fused >= 0);
    return adds + multiplies + 2 * fused;
}

static void plans_can_be_inspected(void) {
    rows small = make_rows(64, 1), large = make_rows(4096, 2);
    X(plan) cheap = plan_rows(&small, FFTW_ESTIMATE), dear = plan_rows(&large, FFTW_ESTIMATE);
    CHECK(cheap && dear);
    plans_print_the_same_by_each_route(dear);
    CHECK(operations(dear) > 100 * operations(cheap));
    CHECK(X(estimate_cost)(cheap) > 0 && X(estimate_cost)(dear) > X(estimate_cost)(cheap));
    CHECK(X(cost)(cheap) >= 0);
    X(destroy_plan)(cheap);
    X(destroy_plan)(dear);
    free_rows(&small);
    free_rows(&large);
}

static void a_plan_from_wisdom_costs_nothing(void) {
    static X(complex) data[24];
    X(forget_wisdom)();
    X(plan) first = X(plan_dft_1d)(24, data, data, FFTW_FORWARD, FFTW_MEASURE);
    X(plan) again = X(plan_dft_1d)(24, data, data, FFTW_FORWARD, FFTW_MEASURE);
    CHECK(X(cost)(first) > 0 && X(cost)(again) == 0);
    CHECK(X(estimate_cost)(again) == X(estimate_cost)(first));
    X(destroy_plan)(first);
    X(destroy_plan)(again);
}

static void a_copy_outlives_its_plan(void) {
    static real data[2];
    X(plan) plan = X(plan_r2r_1d)(2, data, data, FFTW_DHT, FFTW_ESTIMATE);
    X(plan) copy = X(copy_plan)(plan);
    X(destroy_plan)(X(copy_plan)(copy));
    X(destroy_plan)(plan);
    data[0] = 3;
    data[1] = 1;
    X(execute)(copy);
    CHECK(data[0] == 4 && data[1] == 2);
    X(destroy_plan)(copy);
    CHECK(!X(copy_plan)(NULL));
}

static void memory_is_aligned(void) {
    void *blocks[] = {X(malloc)(1), X(malloc)(1000), X(alloc_real)(3), X(alloc_complex)(3)};
    const size_t sizes[] = {1, 1000, 3 * sizeof(real), 6 * sizeof(real)};
    for (int i = 0; i < COUNT(blocks); i++) {
        CHECK(blocks[i] && (uintptr_t)blocks[i] % 16 == 0 && X(alignment_of)(blocks[i]) == 0);
        memset(blocks[i], 0, sizes[i]);
        X(free)(blocks[i]);
    }
    X(free)(X(malloc)(0));
    X(free)(NULL);
    /* The count of bytes would wrap around to a small one. */
    CHECK(!X(alloc_complex)(SIZE_MAX / sizeof(complex_number) + 2));
}

static void plans_of_one_length_share_their_memory(void) {
    rows data = make_rows(65536, 1);
    const size_t with_none = heap_bytes();
    X(plan) first = plan_rows(&data, FFTW_ESTIMATE);
    const size_t with_one = heap_bytes();
    X(plan) second = plan_rows(&data, FFTW_ESTIMATE);
    const size_t with_two = heap_bytes();
    CHECK(first && second && with_two - with_one <= (with_one - with_none) / 10);
    X(destroy_plan)(first);
    const size_t before_running = heap_bytes();
    X(execute)(second);
    CHECK(heap_bytes() == before_running && take_spectrum(&data));
    X(destroy_plan)(second);
    free_rows(&data);
}

int main(void) {
    CHECK(strncmp(X(version), "fftw-3.3.", 9) == 0);
    real_rows_are_padded_in_place();
    rank_0_transposes_in_place();
    swapped_split_parts_transform_backward();
    real_input_may_lie_in_the_imaginary_parts();
    new_arrays_may_lie_otherwise();
    more_than_eight_dimensions();
    an_empty_batch_does_nothing();
    impossible_plans_are_null();
    every_effort_gives_a_plan();
    plans_can_be_inspected();
    a_plan_from_wisdom_costs_nothing();
    a_copy_outlives_its_plan();
    memory_is_aligned();
    plans_of_one_length_share_their_memory();
    every_pair_of_r2r_kinds_follows_the_manual();
    X(cleanup)();
    CHECK(transforms(16, 1, FFTW_ESTIMATE));
    X(cleanup)();
    return 0;
}
