/* A user's program for two processes, each with one row of a 2 by 2 array: one transform, checked.
 */
#include <gyre_mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    const double rows[2][2] = {{1, 2}, {3, 4}}, expected[2][2] = {{10, -2}, {-4, 0}};
    double bins[4];
    gyre_mpi_problem problem = {
        .kind = GYRE_R2C, .precision = GYRE_F64, .rank = 2, .lengths = {2, 2}};
    gyre_mpi_plan plan;
    MPI_Init(&argc, &argv);
    if (gyre_mpi_suggest_boxes(&problem, MPI_COMM_WORLD, 1, 1) != GYRE_OK ||
        gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &problem, NULL) != GYRE_OK ||
        gyre_mpi_execute(plan, rows[problem.in.start[0]], bins) != GYRE_OK ||
        gyre_mpi_destroy(plan) != GYRE_OK) {
        fprintf(stderr, "%s\n", gyre_mpi_last_error());
        return 1;
    }
    MPI_Finalize();
    const double *own = expected[problem.out.start[0]];
    return !(bins[0] == own[0] && bins[1] == 0 && bins[2] == own[1] && bins[3] == 0);
}
