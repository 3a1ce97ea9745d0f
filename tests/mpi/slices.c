/* Arrays so large that a process sends several messages to one peer, each to its own place. */
#include "verify.h"

static bool passes(gyre_mpi_problem problem, gyre_precision precision, unsigned in_divided,
                   unsigned out_divided) {
    problem.precision = precision;
    OK(gyre_mpi_suggest_boxes(&problem, MPI_COMM_WORLD, in_divided, out_divided));
    gyre_mpi_plan plan = 0;
    gyre_mpi_info info = {.struct_size = sizeof info};
    OK(gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &problem, NULL));
    OK(gyre_mpi_get_info(plan, &info));
    OK(gyre_mpi_destroy(plan));
    /* An exchange may take two rounds, and each would have one whole message for a peer. */
    CHECK(info.messages > 2 * info.exchanges * (size_of(MPI_COMM_WORLD) - 1));
    const trial t = packed_trial(&problem);
    return trial_passes(&t, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int failures = 0;
    failures += !passes(make_problem(GYRE_C2C, 128, 128, 128), GYRE_F64, D0, D0);
    failures += !passes(make_problem(GYRE_C2C, 19, 31, 512), GYRE_F64, D0, D1);
    failures += !passes(make_problem(GYRE_R2C, 20, 25, 1500), GYRE_F32, D0, D1);
    failures += !passes(make_problem(GYRE_C2R, 25, 20, 1500), GYRE_F32, D1, D0);
    failures += !passes(make_problem(GYRE_C2C, 30, 8192, 0), GYRE_F32, D0, D0);
    MPI_Finalize();
    return failures != 0;
}
