/* A program of this release runs on a library whose structs have grown, which must touch nothing
 * past the program's own. */
#include "support.h"

static void test_stated_sizes(size_t problem_size, size_t info_size) {
    enum { NEIGHBOUR = -1 };
    struct {
        gyre_mpi_problem problem;
        int64_t after_problem;
        gyre_mpi_info info;
        int64_t after_info;
    } own = {make_problem(GYRE_C2C, 8, 8, 8), NEIGHBOUR, {.struct_size = info_size}, NEIGHBOUR};
    own.problem.struct_size = problem_size;
    gyre_mpi_plan plan = 0;
    OK(gyre_mpi_suggest_boxes(&own.problem, MPI_COMM_WORLD, D0, D1));
    OK(gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &own.problem, NULL));
    OK(gyre_mpi_get_info(plan, &own.info));
    OK(gyre_mpi_destroy(plan));
    CHECK(own.info.exchanges == 1 && own.info.workspace_bytes > 0);
    CHECK(own.problem.struct_size == problem_size && own.info.struct_size == info_size);
    CHECK(own.after_problem == NEIGHBOUR && own.after_info == NEIGHBOUR);
}

/* A field that is set would be refused if the library did not have it. */
static void check_library_has_grown(void) {
    struct {
        gyre_mpi_problem problem;
        int64_t later_field;
    } grown = {make_problem(GYRE_C2C, 8, 8, 8), 1};
    grown.problem.struct_size = sizeof grown;
    OK(gyre_mpi_suggest_boxes(&grown.problem, MPI_COMM_WORLD, D0, D1));
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    check_library_has_grown();
    test_stated_sizes(sizeof(gyre_mpi_problem), sizeof(gyre_mpi_info));
    test_stated_sizes(0, 0);
    MPI_Finalize();
}
