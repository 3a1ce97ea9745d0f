/* FFTW 3's MPI interface, as Gyre's replacement libraries offer it. FFTW's manual describes the
 * calls. As in fftw3.h, the fftwl_ functions are declared for programs that take them from FFTW. */
#ifndef FFTW3_MPI_H
#define FFTW3_MPI_H

#include <mpi.h>

#include "fftw3.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FFTW_MPI_DEFAULT_BLOCK (0)

/* In 1-D: that side is in an order of the library's own. */
#define FFTW_MPI_SCRAMBLED_IN 0x8000000U
#define FFTW_MPI_SCRAMBLED_OUT 0x10000000U

/* That side has its first two dimensions swapped. */
#define FFTW_MPI_TRANSPOSED_IN 0x20000000U
#define FFTW_MPI_TRANSPOSED_OUT 0x40000000U

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */

/* clang-format off */

/* The calls that tell a process its part. The rest are their last parameters. */
#define GYRE_FFTW_DECLARE_LOCAL_SIZE(X, SUFFIX, ...)                                               \
    ptrdiff_t X(mpi_local_size_2d##SUFFIX)(ptrdiff_t n0, ptrdiff_t n1, MPI_Comm comm,              \
        __VA_ARGS__);                                                                              \
    ptrdiff_t X(mpi_local_size_3d##SUFFIX)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2,               \
        MPI_Comm comm, __VA_ARGS__);                                                               \
    ptrdiff_t X(mpi_local_size##SUFFIX)(int rank, const ptrdiff_t *n, MPI_Comm comm, __VA_ARGS__);

/* The planners of one kind, from A to B. The rest are their last parameters. */
#define GYRE_FFTW_DECLARE_MPI_DFT(X, K, A, B, ...)                                                 \
    X(plan) X(mpi_plan_##K##_2d)(ptrdiff_t n0, ptrdiff_t n1, A *in, B *out, MPI_Comm comm,         \
        __VA_ARGS__);                                                                              \
    X(plan) X(mpi_plan_##K##_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, A *in, B *out,          \
        MPI_Comm comm, __VA_ARGS__);                                                               \
    X(plan) X(mpi_plan_##K)(int rank, const ptrdiff_t *n, A *in, B *out, MPI_Comm comm,            \
        __VA_ARGS__);                                                                              \
    X(plan) X(mpi_plan_many_##K)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,                  \
        ptrdiff_t in_block, ptrdiff_t out_block, A *in, B *out, MPI_Comm comm, __VA_ARGS__);       \
    void X(mpi_execute_##K)(X(plan) plan, A *in, B *out);

/* One precision: X makes its names, and R and C are its real and complex types. */
#define GYRE_FFTW_DECLARE_MPI(X, R, C)                                                             \
    void X(mpi_init)(void);                                                                        \
    void X(mpi_cleanup)(void);                                                                     \
    void X(mpi_gather_wisdom)(MPI_Comm comm);                                                      \
    void X(mpi_broadcast_wisdom)(MPI_Comm comm);                                                   \
                                                                                                   \
    GYRE_FFTW_DECLARE_LOCAL_SIZE(X, , ptrdiff_t *count0, ptrdiff_t *start0)                        \
    GYRE_FFTW_DECLARE_LOCAL_SIZE(X, _transposed, ptrdiff_t *count0, ptrdiff_t *start0,             \
        ptrdiff_t *count1, ptrdiff_t *start1)                                                      \
    ptrdiff_t X(mpi_local_size_many)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,              \
        ptrdiff_t block0, MPI_Comm comm, ptrdiff_t *count0, ptrdiff_t *start0);                    \
    ptrdiff_t X(mpi_local_size_many_transposed)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,   \
        ptrdiff_t block0, ptrdiff_t block1, MPI_Comm comm, ptrdiff_t *count0, ptrdiff_t *start0,   \
        ptrdiff_t *count1, ptrdiff_t *start1);                                                     \
    ptrdiff_t X(mpi_local_size_1d)(ptrdiff_t n0, MPI_Comm comm, int sign, unsigned flags,          \
        ptrdiff_t *in_count, ptrdiff_t *in_start, ptrdiff_t *out_count, ptrdiff_t *out_start);     \
    ptrdiff_t X(mpi_local_size_many_1d)(ptrdiff_t n0, ptrdiff_t howmany, MPI_Comm comm, int sign,  \
        unsigned flags, ptrdiff_t *in_count, ptrdiff_t *in_start, ptrdiff_t *out_count,            \
        ptrdiff_t *out_start);                                                                     \
                                                                                                   \
    GYRE_FFTW_DECLARE_MPI_DFT(X, dft, C, C, int sign, unsigned flags)                              \
    GYRE_FFTW_DECLARE_MPI_DFT(X, dft_r2c, R, C, unsigned flags)                                    \
    GYRE_FFTW_DECLARE_MPI_DFT(X, dft_c2r, C, R, unsigned flags)                                    \
    X(plan) X(mpi_plan_dft_1d)(ptrdiff_t n0, C *in, C *out, MPI_Comm comm, int sign,               \
        unsigned flags);                                                                           \
    X(plan) X(mpi_plan_r2r_2d)(ptrdiff_t n0, ptrdiff_t n1, R *in, R *out, MPI_Comm comm,           \
        X(r2r_kind) kind0, X(r2r_kind) kind1, unsigned flags);                                     \
    X(plan) X(mpi_plan_r2r_3d)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t n2, R *in, R *out,            \
        MPI_Comm comm, X(r2r_kind) kind0, X(r2r_kind) kind1, X(r2r_kind) kind2, unsigned flags);   \
    X(plan) X(mpi_plan_r2r)(int rank, const ptrdiff_t *n, R *in, R *out, MPI_Comm comm,            \
        const X(r2r_kind) *kinds, unsigned flags);                                                 \
    X(plan) X(mpi_plan_many_r2r)(int rank, const ptrdiff_t *n, ptrdiff_t howmany,                  \
        ptrdiff_t in_block, ptrdiff_t out_block, R *in, R *out, MPI_Comm comm,                     \
        const X(r2r_kind) *kinds, unsigned flags);                                                 \
    X(plan) X(mpi_plan_transpose)(ptrdiff_t n0, ptrdiff_t n1, R *in, R *out, MPI_Comm comm,        \
        unsigned flags);                                                                           \
    X(plan) X(mpi_plan_many_transpose)(ptrdiff_t n0, ptrdiff_t n1, ptrdiff_t howmany,              \
        ptrdiff_t block0, ptrdiff_t block1, R *in, R *out, MPI_Comm comm, unsigned flags);         \
    void X(mpi_execute_r2r)(X(plan) plan, R *in, R *out);

/* clang-format on */

/* NOLINTEND(bugprone-macro-parentheses) */

GYRE_FFTW_DECLARE_MPI(FFTW_MANGLE_DOUBLE, double, fftw_complex)
GYRE_FFTW_DECLARE_MPI(FFTW_MANGLE_FLOAT, float, fftwf_complex)
GYRE_FFTW_DECLARE_MPI(FFTW_MANGLE_LONG_DOUBLE, long double, fftwl_complex)

#ifdef __cplusplus
}
#endif
#endif
