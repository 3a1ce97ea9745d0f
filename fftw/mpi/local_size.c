/* Tells each process its part of an array, and how much to allocate. */
#include "layout.h"

/* Returns at least one element for each transform, so that an allocation gives an address. */
static ptrdiff_t report_slabs(const request *r, ptrdiff_t *in_count, ptrdiff_t *in_start,
                              ptrdiff_t *out_count, ptrdiff_t *out_start) {
    ptrdiff_t *const counts[SIDES] = {in_count, out_count};
    ptrdiff_t *const starts[SIDES] = {in_start, out_start};
    ptrdiff_t largest = 1;
    for (side which = INPUT; which < SIDES; which++) {
        const slab own = r->rank > 0 ? slab_of(r, which) : (slab){.count = 1};
        ptrdiff_t elements = own.count;
        for (int d = 0; d < r->rank; d++) {
            elements *= d == own.dim ? 1 : r->n[d];
        }
        largest = elements > largest ? elements : largest;
        *counts[which] = own.count;
        *starts[which] = own.start;
    }
    return largest * r->howmany;
}

ptrdiff_t X(mpi_local_size_many_transposed)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,
                                            ptrdiff_t block0, ptrdiff_t block1, MPI_Comm comm,
                                            ptrdiff_t *count0, ptrdiff_t *start0, ptrdiff_t *count1,
                                            ptrdiff_t *start1) {
    const request r = {.kind = GYRE_C2C,
                       .rank = rank,
                       .n = n,
                       .howmany = howmany,
                       .blocks = {block0, block1},
                       .comm = comm,
                       .flags = FFTW_MPI_TRANSPOSED_OUT};
    return report_slabs(&r, count0, start0, count1, start1);
}

/* With room for the transposed array too, as programs get from FFTW and rely on. */
ptrdiff_t X(mpi_local_size_many)(int rank, const ptrdiff_t *n, ptrdiff_t howmany, ptrdiff_t block0,
                                 MPI_Comm comm, ptrdiff_t *count0, ptrdiff_t *start0) {
    ptrdiff_t count1 = 0;
    ptrdiff_t start1 = 0;
    return X(mpi_local_size_many_transposed)(rank, n, howmany, block0, FFTW_MPI_DEFAULT_BLOCK, comm,
                                             count0, start0, &count1, &start1);
}

ptrdiff_t X(mpi_local_size_transposed)(int rank, const ptrdiff_t *n, MPI_Comm comm,
                                       ptrdiff_t *count0, ptrdiff_t *start0, ptrdiff_t *count1,
                                       ptrdiff_t *start1) {
    return X(mpi_local_size_many_transposed)(rank, n, 1, FFTW_MPI_DEFAULT_BLOCK,
                                             FFTW_MPI_DEFAULT_BLOCK, comm, count0, start0, count1,
                                             start1);
}

ptrdiff_t X(mpi_local_size_2d_transposed)(ptrdiff_t n0, ptrdiff_t n1, MPI_Comm comm,
                                          ptrdiff_t *count0, ptrdiff_t *start0, ptrdiff_t *count1,
                                          ptrdiff_t *start1) {
    return X(mpi_local_size_transposed)(2, (ptrdiff_t[]){n0, n1}, comm, count0, start0, count1,
                                        start1);
}

ptrdiff_t X(mpi_local_size_3d_transposed)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, MPI_Comm comm,
                                          ptrdiff_t *count0, ptrdiff_t *start0, ptrdiff_t *count1,
                                          ptrdiff_t *start1) {
    return X(mpi_local_size_transposed)(3, (ptrdiff_t[]){n0, n1, n2}, comm, count0, start0, count1,
                                        start1);
}

ptrdiff_t X(mpi_local_size)(int rank, const ptrdiff_t *n, MPI_Comm comm, ptrdiff_t *count0,
                            ptrdiff_t *start0) {
    return X(mpi_local_size_many)(rank, n, 1, FFTW_MPI_DEFAULT_BLOCK, comm, count0, start0);
}

ptrdiff_t X(mpi_local_size_2d)(ptrdiff_t n0, ptrdiff_t n1, MPI_Comm comm, ptrdiff_t *count0,
                               ptrdiff_t *start0) {
    return X(mpi_local_size)(2, (ptrdiff_t[]){n0, n1}, comm, count0, start0);
}

ptrdiff_t X(mpi_local_size_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, MPI_Comm comm,
                               ptrdiff_t *count0, ptrdiff_t *start0) {
    return X(mpi_local_size)(3, (ptrdiff_t[]){n0, n1, n2}, comm, count0, start0);
}

ptrdiff_t X(mpi_local_size_many_1d)(ptrdiff_t n0, ptrdiff_t howmany, MPI_Comm comm, int sign,
                                    unsigned flags, ptrdiff_t *in_count, ptrdiff_t *in_start,
                                    ptrdiff_t *out_count, ptrdiff_t *out_start) {
    const request r = {.kind = GYRE_C2C,
                       .is_inverse = sign != FFTW_FORWARD,
                       .rank = 1,
                       .n = &n0,
                       .howmany = howmany,
                       .comm = comm,
                       .flags = flags};
    return report_slabs(&r, in_count, in_start, out_count, out_start);
}

ptrdiff_t X(mpi_local_size_1d)(ptrdiff_t n0, MPI_Comm comm, int sign, unsigned flags,
                               ptrdiff_t *in_count, ptrdiff_t *in_start, ptrdiff_t *out_count,
                               ptrdiff_t *out_start) {
    return X(mpi_local_size_many_1d)(n0, 1, comm, sign, flags, in_count, in_start, out_count,
                                     out_start);
}
