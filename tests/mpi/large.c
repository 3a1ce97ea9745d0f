/* Over 2^31 reals on one process, and a message of 7 GiB. Process 1 gets the whole output. The
 * input is small, because each array of the batch starts one element after the last.
 * Usage: mpi_large BATCH */
#include <math.h>

#include "support.h"

enum { ROWS = 8, COLUMNS = 256, REALS = ROWS * COLUMNS, BINS = ROWS * (COLUMNS / 2 + 1) };
static const uint64_t MOST_BYTES = UINT64_C(18) << 30;

static void check_output(gyre_mpi_problem problem, const double *signal, const float *out) {
    const int64_t batch = problem.batch;
    problem.batch = 1;
    const gyre_plan plan = plan_reference(&problem, NULL);
    const double allowed = allowed_distance(&problem);
    for (int64_t b = 0; b < batch; b++, out += REALS) {
        double expected[REALS];
        OK(gyre_execute(plan, signal + 2 * b, expected));
        double difference = 0;
        double norm = 0;
        for (int i = 0; i < REALS; i++) {
            difference += (out[i] - expected[i]) * (out[i] - expected[i]);
            norm += expected[i] * expected[i];
        }
        CHECK(sqrt(difference / norm) <= allowed);
    }
    OK(gyre_destroy(plan));
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    CHECK(argc == 2 && size_of(MPI_COMM_WORLD) == 2);
    const bool has_output = process_in(MPI_COMM_WORLD) == 1;
    gyre_mpi_problem problem = make_problem(GYRE_C2R, ROWS, COLUMNS, 0);
    problem.batch = strtoll(argv[1], NULL, 10);
    problem.out = has_output ? whole_box(&problem, true) : problem.out;
    /* With one row on process 1, the plan sends it the others first, and only it needs a buffer. */
    problem.in = whole_box(&problem, false);
    problem.in.start[0] = has_output ? ROWS - 1 : 0;
    problem.in.count[0] = has_output ? 1 : ROWS - 1;
    problem.in.batch_stride = 1;

    gyre_mpi_plan plan = 0;
    gyre_mpi_info info = {.struct_size = sizeof info};
    OK(gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &problem,
                            &(gyre_options){.placement = GYRE_OUT_OF_PLACE}));
    OK(gyre_mpi_get_info(plan, &info));
    CHECK(has_output || (info.messages == 1 && info.bytes_sent == packed_bytes(&problem, false)));
    const size_t out_bytes = packed_bytes(&problem, true);
    uint64_t bytes = info.workspace_bytes + out_bytes;
    MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    CHECK(bytes <= MOST_BYTES);

    const int64_t count = 2 * (problem.batch + BINS);
    double *signal = allocate_zeros(count, sizeof *signal);
    float *in = allocate_zeros(count, sizeof *in);
    float *out = memset(allocate_zeros((int64_t)out_bytes, 1), 0xff, out_bytes);
    for (int64_t i = 0; i < count; i++) {
        signal[i] = signal_at(1, i);
        in[i] = (float)signal[i];
    }
    OK(gyre_mpi_execute(plan, in + 2 * problem.in.start[0] * problem.in.count[1], out));
    OK(gyre_mpi_destroy(plan));
    if (has_output) {
        check_output(problem, signal, out);
    }
    free(signal);
    free(in);
    free(out);
    MPI_Finalize();
}
