/* Plans of one length share their memory, and long calls in place need little beside the array. */
#include "support.h"

static void test_second_plan(int64_t n) {
    rows data = make_rows(n, 1);
    gyre_plan plans[2];
    size_t held[2];
    const size_t before = heap_bytes();
    for (int i = 0; i < 2; i++) {
        plans[i] = plan_rows(&data, NULL);
        OK(gyre_execute(plans[i], data.in, data.out));
        CHECK(take_spectrum(&data));
        held[i] = heap_bytes() - before;
    }
    CHECK(held[1] - held[0] <= held[0] / 5); /* its own ops and positions */

    /* What was shared outlives the plan that made it, and another plan's use of its memory. */
    OK(gyre_destroy(plans[0]));
    OK(gyre_plan_1d(&plans[0], GYRE_C2C, GYRE_F32, GYRE_INVERSE, n, 1, NULL));
    OK(gyre_execute(plans[1], data.in, data.out));
    CHECK(take_spectrum(&data));
    OK(gyre_destroy(plans[0]));
    OK(gyre_destroy(plans[1]));
    free_rows(&data);
}

static void check_small_workspace(gyre_problem problem, size_t array_bytes) {
    gyre_plan plan = 0;
    problem.struct_size = sizeof problem;
    const gyre_options options = {.struct_size = sizeof options, .placement = GYRE_IN_PLACE};
    OK(gyre_plan_general(&plan, &problem, &options));
    size_t tables = 0;
    OK(gyre_get_plan_size(plan, &tables));
    CHECK(tables + workspace_size(plan) <= array_bytes / 8);
    OK(gyre_destroy(plan));
}

int main(void) {
    test_second_plan(LONG_LENGTH);
    test_second_plan(10007);
    test_second_plan(1 << 20);
    static const int64_t squarish[] = {1 << 23, 1 << 24, 3 << 22, 9000000};
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        const size_t size = precision == GYRE_F32 ? 8 : 16;
        for (int i = 0; i < COUNT(squarish); i++) {
            check_small_workspace(
                (gyre_problem){.precision = precision, .rank = 1, .dims = {{squarish[i], 1, 1}}},
                size * (size_t)squarish[i]);
        }
        check_small_workspace((gyre_problem){.precision = precision,
                                             .loop_rank = 2,
                                             .loops = {{4000, 4000, 1}, {4000, 1, 4000}}},
                              size * 4000 * 4000);
    }
    OK(gyre_shutdown());
}
