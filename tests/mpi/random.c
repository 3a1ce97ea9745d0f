/* Seeded random problems against the one-process result.
 * Usage: mpi_random FIRST COUNT */
#include "verify.h"

enum { BIG_EVERY = 50, SPLIT_EVERY = 7 };

static bool passes(uint64_t seed, MPI_Comm comm) {
    const trial t = draw_trial(seed, seed % BIG_EVERY == 0, comm);
    return trial_passes(&t, comm);
}

int main(int argc, char **argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    CHECK(argc == 3);
    const uint64_t first = strtoull(argv[1], NULL, 10);
    const uint64_t count = strtoull(argv[2], NULL, 10);
    /* Two groups, numbered backwards, that work on different problems at once. */
    const int process = process_in(MPI_COMM_WORLD);
    MPI_Comm half = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, process % 2, -process, &half);
    int failures = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        failures += !passes(seed, MPI_COMM_WORLD);
        if (seed % SPLIT_EVERY == 0) {
            failures += !passes(seed + (uint64_t)process % 2, half);
        }
    }
    MPI_Comm_free(&half);
    OK(gyre_shutdown());
    MPI_Finalize();
    return failures != 0;
}
