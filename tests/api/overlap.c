/* An output is refused exactly when it overlaps itself. */
#include "support.h"
#include "support/random.h"

enum { MAX_COUNT = 4, MAX_STRIDE = 60, TRIALS = 4000 };

static gyre_status try_layout(const gyre_dim *loops, int rank) {
    gyre_problem problem = {.kind = GYRE_R2R, .loop_rank = rank};
    memcpy(problem.loops, loops, (size_t)rank * sizeof *loops);
    gyre_plan plan = 0;
    gyre_status status = gyre_plan_general(&plan, &problem, NULL);
    return status == GYRE_OK ? gyre_destroy(plan) : status;
}

/* Visits every element, and reports whether one was visited before. */
static bool revisits(const gyre_dim *loops, int rank, bool *origin) {
    if (rank == 0) {
        bool seen = *origin;
        *origin = true;
        return seen;
    }
    for (int64_t i = 0; i < loops->n; i++) {
        if (revisits(loops + 1, rank - 1, origin + i * loops->out_stride)) {
            return true;
        }
    }
    return false;
}

static void test_against_enumeration(void) {
    rng random = {.seed = 1};
    int refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        gyre_dim loops[GYRE_MAX_RANK];
        int rank = 2 + trial % 5;
        for (int i = 0; i < rank; i++) {
            int count = draw(&random, 1, MAX_COUNT);
            loops[i] = (gyre_dim){count, 1, draw(&random, -MAX_STRIDE, MAX_STRIDE)};
        }
        bool visited[2 * GYRE_MAX_RANK * MAX_COUNT * MAX_STRIDE] = {false};
        bool overlaps = revisits(loops, rank, visited + COUNT(visited) / 2);
        CHECK(try_layout(loops, rank) == (overlaps ? GYRE_ERROR_INVALID_ARGUMENT : GYRE_OK));
        refused += overlaps;
    }
    CHECK(refused > TRIALS / 10 && refused < TRIALS * 9 / 10);
}

int main(void) {
    OK(try_layout((gyre_dim[]){{3, 1, 2}, {2, 1, 3}}, 2));
    INVALID(try_layout((gyre_dim[]){{4, 1, 2}, {3, 1, 3}}, 2), "4 elements at |out_stride| 2");
    /* Coprime strides first meet after as many steps as the other stride. */
    const int64_t m = BY_WIDTH(1000000, 1000);
    OK(try_layout((gyre_dim[]){{m + 3, 1, m}, {m + 1, 1, m + 3}}, 2));
    INVALID(try_layout((gyre_dim[]){{m + 4, 1, m}, {m + 1, 1, m + 3}}, 2), "overlaps");
    test_against_enumeration();

    /* The halved axis has n/2+1 outputs, so rows of 8 fit 5 apart but not 4. */
    gyre_problem real = {
        .kind = GYRE_R2C, .rank = 1, .loop_rank = 1, .dims = {{8, 1, 1}}, .loops = {{2, 8, 5}}};
    gyre_plan plan = 0;
    OK(gyre_plan_general(&plan, &real, NULL));
    real.loops[0].out_stride = 4;
    INVALID(gyre_plan_general(&plan, &real, NULL), "overlaps itself");
    OK(gyre_shutdown());
}
