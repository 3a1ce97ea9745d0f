/* Pins the struct layouts (for 64-bit targets) and enum values that compiled programs rely on.
 * Fields and values may be added, but none of these may ever change. Compiled as strict C99. */
#include "gyre_mpi.h"

#include "support/check.h"

#define SPANS(type, field, first, end)                                                             \
    CHECK(offsetof(type, field) == (first) && (first) + sizeof(((type *)0)->field) == (end))

int main(void) {
    CHECK(GYRE_MPI_AUTO == 0 && GYRE_MPI_SLABS == 1 && GYRE_MPI_PENCILS == 2);
    CHECK(sizeof(gyre_mpi_plan) == 8);

    SPANS(gyre_mpi_box, start, 0, 64);
    SPANS(gyre_mpi_box, count, 64, 128);
    SPANS(gyre_mpi_box, strides, 128, 192);
    SPANS(gyre_mpi_box, batch_stride, 192, 200);

    SPANS(gyre_mpi_problem, struct_size, 0, 8);
    SPANS(gyre_mpi_problem, kind, 8, 12);
    SPANS(gyre_mpi_problem, precision, 12, 16);
    SPANS(gyre_mpi_problem, direction, 16, 20);
    SPANS(gyre_mpi_problem, rank, 20, 24);
    SPANS(gyre_mpi_problem, lengths, 24, 88);
    SPANS(gyre_mpi_problem, batch, 88, 96);
    SPANS(gyre_mpi_problem, in, 96, 296);
    SPANS(gyre_mpi_problem, out, 296, 496);
    SPANS(gyre_mpi_problem, decomposition, 496, 500);
    SPANS(gyre_mpi_problem, reserved, 500, 504);
    SPANS(gyre_mpi_problem, r2r_kinds, 504, 536);
    SPANS(gyre_mpi_problem, skipped_dims, 536, 540);
    SPANS(gyre_mpi_problem, in_scrambled, 540, 542);
    SPANS(gyre_mpi_problem, out_scrambled, 542, 544);

    SPANS(gyre_mpi_info, struct_size, 0, 8);
    SPANS(gyre_mpi_info, exchanges, 8, 16);
    SPANS(gyre_mpi_info, messages, 16, 24);
    SPANS(gyre_mpi_info, bytes_sent, 24, 32);
    SPANS(gyre_mpi_info, workspace_bytes, 32, 40);
    return 0;
}
