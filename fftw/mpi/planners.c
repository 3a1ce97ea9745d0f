/* The planners, and the calls that run their plans on new arrays. */
#include "request.h"

/* There is nothing to register. */
void X(mpi_init)(void) {}

void X(mpi_cleanup)(void) {
    X(cleanup)();
}

api_plan X(mpi_plan_many_dft)(int rank, const ptrdiff_t *n, ptrdiff_t howmany, ptrdiff_t in_block,
                              ptrdiff_t out_block, pair *in, pair *out, MPI_Comm comm, int sign,
                              unsigned flags) {
    return plan_request(&(request){.kind = GYRE_C2C,
                                   .is_inverse = sign != FFTW_FORWARD,
                                   .rank = rank,
                                   .n = n,
                                   .howmany = howmany,
                                   .blocks = {in_block, out_block},
                                   .in = (real *)in,
                                   .out = (real *)out,
                                   .comm = comm,
                                   .flags = flags});
}

api_plan X(mpi_plan_dft)(int rank, const ptrdiff_t *n, pair *in, pair *out, MPI_Comm comm, int sign,
                         unsigned flags) {
    return X(mpi_plan_many_dft)(rank, n, 1, FFTW_MPI_DEFAULT_BLOCK, FFTW_MPI_DEFAULT_BLOCK, in, out,
                                comm, sign, flags);
}

api_plan X(mpi_plan_dft_1d)(ptrdiff_t n0, pair *in, pair *out, MPI_Comm comm, int sign,
                            unsigned flags) {
    return X(mpi_plan_dft)(1, &n0, in, out, comm, sign, flags);
}

api_plan X(mpi_plan_dft_2d)(ptrdiff_t n0, ptrdiff_t n1, pair *in, pair *out, MPI_Comm comm,
                            int sign, unsigned flags) {
    return X(mpi_plan_dft)(2, (ptrdiff_t[]){n0, n1}, in, out, comm, sign, flags);
}

api_plan X(mpi_plan_dft_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, pair *in, pair *out,
                            MPI_Comm comm, int sign, unsigned flags) {
    return X(mpi_plan_dft)(3, (ptrdiff_t[]){n0, n1, n2}, in, out, comm, sign, flags);
}

void X(mpi_execute_dft)(api_plan plan, pair *in, pair *out) {
    X(execute_dft)(plan, in, out);
}

api_plan X(mpi_plan_many_dft_r2c)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,
                                  ptrdiff_t in_block, ptrdiff_t out_block, real *in, pair *out,
                                  MPI_Comm comm, unsigned flags) {
    return plan_request(&(request){.kind = GYRE_R2C,
                                   .rank = rank,
                                   .n = n,
                                   .howmany = howmany,
                                   .blocks = {in_block, out_block},
                                   .in = in,
                                   .out = (real *)out,
                                   .comm = comm,
                                   .flags = flags});
}

api_plan X(mpi_plan_dft_r2c)(int rank, const ptrdiff_t *n, real *in, pair *out, MPI_Comm comm,
                             unsigned flags) {
    return X(mpi_plan_many_dft_r2c)(rank, n, 1, FFTW_MPI_DEFAULT_BLOCK, FFTW_MPI_DEFAULT_BLOCK, in,
                                    out, comm, flags);
}

api_plan X(mpi_plan_dft_r2c_2d)(ptrdiff_t n0, ptrdiff_t n1, real *in, pair *out, MPI_Comm comm,
                                unsigned flags) {
    return X(mpi_plan_dft_r2c)(2, (ptrdiff_t[]){n0, n1}, in, out, comm, flags);
}

api_plan X(mpi_plan_dft_r2c_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, real *in, pair *out,
                                MPI_Comm comm, unsigned flags) {
    return X(mpi_plan_dft_r2c)(3, (ptrdiff_t[]){n0, n1, n2}, in, out, comm, flags);
}

void X(mpi_execute_dft_r2c)(api_plan plan, real *in, pair *out) {
    X(execute_dft_r2c)(plan, in, out);
}

api_plan X(mpi_plan_many_dft_c2r)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,
                                  ptrdiff_t in_block, ptrdiff_t out_block, pair *in, real *out,
                                  MPI_Comm comm, unsigned flags) {
    return plan_request(&(request){.kind = GYRE_C2R,
                                   .is_inverse = true,
                                   .rank = rank,
                                   .n = n,
                                   .howmany = howmany,
                                   .blocks = {in_block, out_block},
                                   .in = (real *)in,
                                   .out = out,
                                   .comm = comm,
                                   .flags = flags});
}

api_plan X(mpi_plan_dft_c2r)(int rank, const ptrdiff_t *n, pair *in, real *out, MPI_Comm comm,
                             unsigned flags) {
    return X(mpi_plan_many_dft_c2r)(rank, n, 1, FFTW_MPI_DEFAULT_BLOCK, FFTW_MPI_DEFAULT_BLOCK, in,
                                    out, comm, flags);
}

api_plan X(mpi_plan_dft_c2r_2d)(ptrdiff_t n0, ptrdiff_t n1, pair *in, real *out, MPI_Comm comm,
                                unsigned flags) {
    return X(mpi_plan_dft_c2r)(2, (ptrdiff_t[]){n0, n1}, in, out, comm, flags);
}

api_plan X(mpi_plan_dft_c2r_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, pair *in, real *out,
                                MPI_Comm comm, unsigned flags) {
    return X(mpi_plan_dft_c2r)(3, (ptrdiff_t[]){n0, n1, n2}, in, out, comm, flags);
}

void X(mpi_execute_dft_c2r)(api_plan plan, pair *in, real *out) {
    X(execute_dft_c2r)(plan, in, out);
}

api_plan X(mpi_plan_many_r2r)(int rank, const ptrdiff_t *n, ptrdiff_t howmany, ptrdiff_t in_block,
                              ptrdiff_t out_block, real *in, real *out, MPI_Comm comm,
                              const api_kind *kinds, unsigned flags) {
    return plan_request(&(request){.kind = GYRE_R2R,
                                   .kinds = kinds,
                                   .rank = rank,
                                   .n = n,
                                   .howmany = howmany,
                                   .blocks = {in_block, out_block},
                                   .in = in,
                                   .out = out,
                                   .comm = comm,
                                   .flags = flags});
}

api_plan X(mpi_plan_r2r)(int rank, const ptrdiff_t *n, real *in, real *out, MPI_Comm comm,
                         const api_kind *kinds, unsigned flags) {
    return X(mpi_plan_many_r2r)(rank, n, 1, FFTW_MPI_DEFAULT_BLOCK, FFTW_MPI_DEFAULT_BLOCK, in, out,
                                comm, kinds, flags);
}

api_plan X(mpi_plan_r2r_2d)(ptrdiff_t n0, ptrdiff_t n1, real *in, real *out, MPI_Comm comm,
                            api_kind kind0, api_kind kind1, unsigned flags) {
    return X(mpi_plan_r2r)(2, (ptrdiff_t[]){n0, n1}, in, out, comm, (api_kind[]){kind0, kind1},
                           flags);
}

api_plan X(mpi_plan_r2r_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, real *in, real *out,
                            MPI_Comm comm, api_kind kind0, api_kind kind1, api_kind kind2,
                            unsigned flags) {
    return X(mpi_plan_r2r)(3, (ptrdiff_t[]){n0, n1, n2}, in, out, comm,
                           (api_kind[]){kind0, kind1, kind2}, flags);
}

void X(mpi_execute_r2r)(api_plan plan, real *in, real *out) {
    X(execute_r2r)(plan, in, out);
}

api_plan X(mpi_plan_many_transpose)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t howmany, ptrdiff_t block0,
                                    ptrdiff_t block1, real *in, real *out, MPI_Comm comm,
                                    unsigned flags) {
    return plan_request(&(request){.kind = GYRE_R2R,
                                   .is_transposition = true,
                                   .rank = 2,
                                   .n = (ptrdiff_t[]){n0, n1},
                                   .howmany = howmany,
                                   .blocks = {block0, block1},
                                   .in = in,
                                   .out = out,
                                   .comm = comm,
                                   .flags = flags});
}

api_plan X(mpi_plan_transpose)(ptrdiff_t n0, ptrdiff_t n1, real *in, real *out, MPI_Comm comm,
                               unsigned flags) {
    return X(mpi_plan_many_transpose)(n0, n1, 1, FFTW_MPI_DEFAULT_BLOCK, FFTW_MPI_DEFAULT_BLOCK, in,
                                      out, comm, flags);
}
