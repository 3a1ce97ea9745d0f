/* 1-D transforms: their boxes, their exchanges and their scrambled order. Runs on 3 processes. */
#include <math.h>

#include "support.h"

enum { LENGTH = 9 * 70 };

static gyre_mpi_problem suggested(int64_t n, gyre_direction direction, bool in_scrambled,
                                  bool out_scrambled) {
    gyre_mpi_problem p = {.struct_size = sizeof p,
                          .precision = GYRE_F64,
                          .direction = direction,
                          .rank = 1,
                          .lengths = {n},
                          .batch = 1,
                          .in_scrambled = in_scrambled,
                          .out_scrambled = out_scrambled};
    OK(gyre_mpi_suggest_boxes(&p, MPI_COMM_WORLD, D0, D0));
    return p;
}

/* In place. Returns the number of exchanges. */
static int64_t run(gyre_mpi_problem p, double *data) {
    gyre_mpi_plan plan = 0;
    gyre_mpi_info info = {.struct_size = sizeof info};
    OK(gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &p,
                            &(gyre_options){.scaling = GYRE_SCALE_BY_SQRT_N}));
    OK(gyre_mpi_get_info(plan, &info));
    OK(gyre_mpi_execute(plan, data, data));
    OK(gyre_mpi_destroy(plan));
    return info.exchanges;
}

/* Random problems check the natural order, and these bring each scrambled one back to it. */
static void test_scrambling(void) {
    const gyre_mpi_problem natural = suggested(LENGTH, GYRE_FORWARD, false, false);
    CHECK(natural.in.count[0] == LENGTH / 3 && natural.out.count[0] == LENGTH / 3);
    double expected[2 * LENGTH / 3];
    double data[COUNT(expected)];
    for (int i = 0; i < COUNT(data); i++) {
        expected[i] = data[i] = signal_at((uint64_t)natural.in.start[0], i);
    }
    CHECK(run(natural, expected) == 3);
    CHECK(run(suggested(LENGTH, GYRE_FORWARD, false, true), data) == 2);
    CHECK(run(suggested(LENGTH, GYRE_INVERSE, true, true), data) == 1);
    CHECK(run(suggested(LENGTH, GYRE_FORWARD, true, false), data) == 2);
    double difference = 0;
    double size = 0;
    for (int i = 0; i < COUNT(data); i++) {
        difference = hypot(difference, data[i] - expected[i]);
        size = hypot(size, expected[i]);
    }
    CHECK(difference / size <= 2 * allowed_distance(&natural)); /* four transforms, not two */
}

static void test_scrambling_needs_the_suggested_boxes(void) {
    gyre_mpi_problem p = suggested(LENGTH, GYRE_FORWARD, false, true);
    const int process = process_in(MPI_COMM_WORLD);
    p.in.start[0] += process == 1;
    p.in.count[0] += (process == 0) - (process == 1);
    gyre_mpi_plan plan = 0;
    REFUSED_BY_ALL(gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &p, NULL),
                   GYRE_ERROR_INVALID_ARGUMENT, "start at multiples of");
}

static void test_boxes_serve_the_way_back(int64_t n) {
    const gyre_mpi_problem there = suggested(n, GYRE_FORWARD, false, false);
    const gyre_mpi_problem back = suggested(n, GYRE_INVERSE, false, false);
    CHECK(memcmp(&there.out, &back.in, sizeof back.in) == 0);
    CHECK(memcmp(&there.in, &back.out, sizeof back.out) == 0);
    CHECK(n < 1000 || there.in.count[0] < n / 3 + n / 20);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    CHECK(size_of(MPI_COMM_WORLD) == 3);
    test_scrambling();
    test_scrambling_needs_the_suggested_boxes();
    const int64_t lengths[] = {1, 2, 35, 1009, 5000, INT64_C(1) << 35};
    for (int i = 0; i < COUNT(lengths); i++) {
        test_boxes_serve_the_way_back(lengths[i]);
    }
    MPI_Finalize();
}
