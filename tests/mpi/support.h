/* What the MPI tests share: checks of a status, small problems, and the one-process result. */
#ifndef GYRE_TESTS_MPI_SUPPORT_H
#define GYRE_TESTS_MPI_SUPPORT_H

#include <string.h>

#include "gyre_mpi.h"
#include "support/integers.h"
#include "support/memory.h"
#include "support/random.h"

/* The dimensions along which a side is divided. */
enum { D0 = 1, D1 = 2, D2 = 4 };

int process_in(MPI_Comm comm);
int size_of(MPI_Comm comm);

/* Unless `comm` is MPI_COMM_NULL, all of its processes must also have the same reason. */
void expect_at(MPI_Comm comm, gyre_status status, gyre_status expected, const char *words,
               const char *file, int line);

/* The call fails with this status, and its message holds these words. */
#define REFUSED_HERE(call, status, words)                                                          \
    expect_at(MPI_COMM_NULL, (call), (status), (words), __FILE__, __LINE__)
#define REFUSED_BY_ALL(call, status, words)                                                        \
    expect_at(MPI_COMM_WORLD, (call), (status), (words), __FILE__, __LINE__)
#define OK(call) REFUSED_HERE(call, GYRE_OK, "")

/* In f32 and with no boxes yet. An `n2` of 0 gives two dimensions. */
gyre_mpi_problem make_problem(gyre_kind kind, int64_t n0, int64_t n1, int64_t n2);

/* The numbers in an element of the input or the output, and the box that holds all of that side. */
int parts_of(const gyre_mpi_problem *problem, bool is_output);
gyre_mpi_box whole_box(const gyre_mpi_problem *problem, bool is_output);
int64_t volume_of(const gyre_mpi_problem *problem, const gyre_mpi_box *box);
size_t real_bytes(const gyre_mpi_problem *problem);
size_t packed_bytes(const gyre_mpi_problem *problem, bool is_output);

/* Runs a plan of packed boxes on zeros. */
gyre_status run_on_zeros(gyre_mpi_plan plan, const gyre_mpi_problem *problem);

/* Random, and exact in f32. */
double signal_at(uint64_t seed, int64_t index);

/* The whole problem on one process, packed and always in f64. */
gyre_plan plan_reference(const gyre_mpi_problem *problem, const gyre_options *options);

/* The relative L2 distance that gyre.h allows between a result and that plan's. */
double allowed_distance(const gyre_mpi_problem *problem);

#endif
