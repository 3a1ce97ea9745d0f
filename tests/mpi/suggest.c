/* Suggested boxes tile the array evenly, for any number of processes and without MPI_Init. */
#include "support.h"

static gyre_mpi_box suggested(gyre_mpi_problem problem, bool is_output, unsigned divided,
                              int process, int processes) {
    memset(&problem.in, 0xff, sizeof problem.in);
    memset(&problem.out, 0xff, sizeof problem.out);
    OK(gyre_mpi_suggest_boxes_for(&problem, process, processes, is_output ? D0 : divided,
                                  is_output ? divided : D0));
    return is_output ? problem.out : problem.in;
}

static void take_cells(const gyre_mpi_problem *problem, const gyre_mpi_box *whole,
                       const gyre_mpi_box *box, char *taken) {
    const bool is_3d = problem->rank == 3;
    const int64_t depth = is_3d ? whole->count[2] : 1;
    const size_t run = is_3d ? (size_t)box->count[2] : 1;
    for (int64_t i = box->start[0]; i < box->start[0] + box->count[0]; i++) {
        for (int64_t j = box->start[1]; j < box->start[1] + box->count[1]; j++) {
            char *row = taken + (i * whole->count[1] + j) * depth + (is_3d ? box->start[2] : 0);
            CHECK(memchr(row, 1, run) == NULL);
            memset(row, 1, run);
        }
    }
}

static void test_tiling(gyre_mpi_problem problem, bool is_output, unsigned divided, int processes) {
    const gyre_mpi_box whole = whole_box(&problem, is_output);
    char *taken = allocate_zeros(volume_of(&problem, &whole), 1);
    gyre_mpi_box least = whole;
    gyre_mpi_box most = {.batch_stride = 0};
    for (int process = 0; process < processes; process++) {
        const gyre_mpi_box box = suggested(problem, is_output, divided, process, processes);
        CHECK(box.batch_stride == 0);
        for (int d = 0; d < problem.rank && volume_of(&problem, &box); d++) {
            CHECK(box.strides[d] == 0 && box.start[d] >= 0 && box.count[d] > 0);
            CHECK(box.start[d] + box.count[d] <= whole.count[d]);
            CHECK(divided >> d & 1 || box.count[d] == whole.count[d]);
            least.count[d] = min64(least.count[d], box.count[d]);
            most.count[d] = max64(most.count[d], box.count[d]);
            CHECK(most.count[d] - least.count[d] <= 1);
        }
        take_cells(&problem, &whole, &box, taken);
    }
    CHECK(memchr(taken, 0, (size_t)volume_of(&problem, &whole)) == NULL);
    free(taken);
}

/* No process is left idle where an equal division exists. */
static void test_equal_shares(unsigned divided, int processes) {
    const gyre_mpi_problem problem = make_problem(GYRE_C2C, 12288, 12288, 12288);
    const gyre_mpi_box whole = whole_box(&problem, false);
    for (int process = 0; process < processes; process++) {
        const gyre_mpi_box box = suggested(problem, false, divided, process, processes);
        CHECK(volume_of(&problem, &box) * processes == volume_of(&problem, &whole));
    }
}

static void test_refusals(void) {
    const gyre_status invalid = GYRE_ERROR_INVALID_ARGUMENT;
    gyre_mpi_problem problem = make_problem(GYRE_C2C, 8, 8, 0);
    REFUSED_HERE(gyre_mpi_suggest_boxes_for(NULL, 0, 1, D0, D0), invalid, "problem");
    REFUSED_HERE(gyre_mpi_suggest_boxes_for(&problem, 4, 4, D0, D0), invalid, "process is 4");
    REFUSED_HERE(gyre_mpi_suggest_boxes_for(&problem, -1, 4, D0, D0), invalid, "process is -1");
    REFUSED_HERE(gyre_mpi_suggest_boxes_for(&problem, 0, 0, D0, D0), invalid, "0 processes");
    REFUSED_HERE(gyre_mpi_suggest_boxes_for(&problem, 0, 4, 0, D0), invalid, "in_divided is 0");
    REFUSED_HERE(gyre_mpi_suggest_boxes_for(&problem, 0, 4, D0, D2), invalid, "out_divided is 4");
    CHECK(problem.in.count[0] == 0 && problem.out.count[0] == 0);
}

int main(void) {
    static const int COUNTS[] = {1,  2,  3,  4,  5,   6,   7,   8,    9,    12,   16,  17,
                                 24, 30, 49, 64, 100, 127, 360, 1000, 1024, 4093, 4096};
    for (unsigned divided = 1; divided < 8; divided++) {
        for (int i = 0; i < COUNT(COUNTS); i++) {
            test_tiling(make_problem(GYRE_R2C, 37, 64, 50), i % 2, divided, COUNTS[i]);
            test_tiling(make_problem(GYRE_C2R, 1, 5, 3), i % 2, divided, COUNTS[i]);
            if (divided < D2) {
                test_tiling(make_problem(GYRE_C2R, 130, 257, 0), i % 2, divided, COUNTS[i]);
            }
        }
        for (int processes = 1; processes <= 4096; processes *= 4) {
            test_equal_shares(divided, processes);
            test_equal_shares(divided, processes > 1 ? processes / 4 * 3 : 2);
        }
    }
    test_refusals();
}
