/* Times one distributed case in Gyre and in FFTW-MPI, and compares their values. */
#ifndef BENCH_MPI_MEASURE_H
#define BENCH_MPI_MEASURE_H

#include "peer.h"

typedef struct mpi_result {
    double gyre, fftw; /* seconds: the least over the rounds, of the slowest process in each */
    double distance;   /* between the outputs: relative L2, on the process where it is largest */
    bool wrong;
    char *description; /* of the calling process's steps; the caller frees it */
} mpi_result;

/* Collective over MPI_COMM_WORLD. */
mpi_result measure_on_all(const mpi_case *subject, int rounds);

#endif
