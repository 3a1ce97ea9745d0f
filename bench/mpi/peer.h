/* FFTW-MPI in either precision: its layout of a case, its plans and its wisdom. All calls are
 * collective over MPI_COMM_WORLD, and end the program on failure. */
#ifndef BENCH_MPI_PEER_H
#define BENCH_MPI_PEER_H

#include <gyre_mpi.h>

#include "cases.h"

typedef struct mpi_case {
    bench_case transform;
    bool transposed; /* the spectrum's first two dimensions are swapped in memory */
    case_label label;
} mpi_case;

void start_fftw(void);
void stop_fftw(void);

/* The case with FFTW's boxes and strides. *capacity gets the complex numbers that FFTW needs in
 * each array of the calling process. */
gyre_mpi_problem lay_out_as_fftw(const mpi_case *subject, size_t *capacity);

/* Overwrites both arrays. The plan may destroy its input only for C2R, as is FFTW's default. */
void *plan_fftw(const mpi_case *subject, void *in, void *out);
void execute_fftw(gyre_precision precision, void *plan);
void destroy_fftw(gyre_precision precision, void *plan);

/* One file holds both precisions. It need not exist yet, and only process 0 opens it. */
void load_fftw_wisdom(const char *path);
void save_fftw_wisdom(const char *path);

int this_process(void);

#endif
