/* FFTW 3's interface, as Gyre's replacement libraries offer it. FFTW's manual describes the calls.
 *
 * Names, constants and layouts match the header of FFTW 3.3.10, by Matteo Frigo and the
 * Massachusetts Institute of Technology. Gyre defines the fftw_ and fftwf_ functions. The fftwl_
 * and fftwq_ ones are declared for programs that take them from FFTW itself. */
#ifndef FFTW3_H
#define FFTW3_H

#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FFTW_FORWARD (-1)
#define FFTW_BACKWARD (+1)
#define FFTW_NO_TIMELIMIT (-1.0)

/* How hard to plan. */
#define FFTW_ESTIMATE 0x40U
#define FFTW_MEASURE 0x0U
#define FFTW_PATIENT 0x20U
#define FFTW_EXHAUSTIVE 0x8U
#define FFTW_WISDOM_ONLY 0x200000U

/* What may happen to the input. With both, it is preserved. */
#define FFTW_DESTROY_INPUT 0x1U
#define FFTW_PRESERVE_INPUT 0x10U

/* Accepted, and without effect in Gyre. */
#define FFTW_UNALIGNED 0x2U
#define FFTW_CONSERVE_MEMORY 0x4U
#define FFTW_ESTIMATE_PATIENT 0x80U
#define FFTW_BELIEVE_PCOST 0x100U
#define FFTW_NO_DFT_R2HC 0x200U
#define FFTW_NO_NONTHREADED 0x400U
#define FFTW_NO_BUFFERING 0x800U
#define FFTW_NO_INDIRECT_OP 0x1000U
#define FFTW_ALLOW_LARGE_GENERIC 0x2000U
#define FFTW_NO_RANK_SPLITS 0x4000U
#define FFTW_NO_VRANK_SPLITS 0x8000U
#define FFTW_NO_VRECURSE 0x10000U
#define FFTW_NO_SIMD 0x20000U
#define FFTW_NO_SLOW 0x40000U
#define FFTW_NO_FIXED_RADIX_LARGE_N 0x80000U
#define FFTW_ALLOW_PRUNING 0x100000U

/* The tags are FFTW's, because C++ writes them into the names of functions that take these types.
 */
enum fftw_r2r_kind_do_not_use_me {
    FFTW_R2HC = 0,
    FFTW_HC2R = 1,
    FFTW_DHT = 2,
    FFTW_REDFT00 = 3, /* DCT-I */
    FFTW_REDFT01 = 4, /* DCT-III */
    FFTW_REDFT10 = 5, /* DCT-II */
    FFTW_REDFT11 = 6, /* DCT-IV */
    FFTW_RODFT00 = 7, /* and the DSTs in the same order */
    FFTW_RODFT01 = 8,
    FFTW_RODFT10 = 9,
    FFTW_RODFT11 = 10
};

/* A length, with its strides in the input and in the output. */
struct fftw_iodim_do_not_use_me {
    int n, is, os;
};
struct fftw_iodim64_do_not_use_me {
    ptrdiff_t n, is, os;
};

/* Microsoft's linker finds a DLL's variables only if it is told that they are there. */
#if defined(_WIN32) && defined(FFTW_DLL)
#define GYRE_FFTW_DATA __declspec(dllimport) extern const
#else
#define GYRE_FFTW_DATA extern const
#endif

#define FFTW_CONCAT(prefix, name) prefix##name
#define FFTW_MANGLE_DOUBLE(name) FFTW_CONCAT(fftw_, name)
#define FFTW_MANGLE_FLOAT(name) FFTW_CONCAT(fftwf_, name)
#define FFTW_MANGLE_LONG_DOUBLE(name) FFTW_CONCAT(fftwl_, name)
#define FFTW_MANGLE_QUAD(name) FFTW_CONCAT(fftwq_, name)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */

/* clang-format off */

/* The guru planners, whose names start with G and whose dimensions have the type D. */
#define GYRE_FFTW_DECLARE_GURU(X, R, C, G, D)                                                      \
    X(plan) X(G##_dft)(int rank, const D *dims, int loop_rank, const D *loops, C *in, C *out,      \
        int sign, unsigned flags);                                                                 \
    X(plan) X(G##_dft_r2c)(int rank, const D *dims, int loop_rank, const D *loops, R *in, C *out,  \
        unsigned flags);                                                                           \
    X(plan) X(G##_dft_c2r)(int rank, const D *dims, int loop_rank, const D *loops, C *in, R *out,  \
        unsigned flags);                                                                           \
    X(plan) X(G##_r2r)(int rank, const D *dims, int loop_rank, const D *loops, R *in, R *out,      \
        const X(r2r_kind) *kinds, unsigned flags);                                                 \
    X(plan) X(G##_split_dft)(int rank, const D *dims, int loop_rank, const D *loops, R *ri,        \
        R *ii, R *ro, R *io, unsigned flags);                                                      \
    X(plan) X(G##_split_dft_r2c)(int rank, const D *dims, int loop_rank, const D *loops, R *in,    \
        R *ro, R *io, unsigned flags);                                                             \
    X(plan) X(G##_split_dft_c2r)(int rank, const D *dims, int loop_rank, const D *loops, R *ri,    \
        R *ii, R *out, unsigned flags);

/* The basic and advanced planners of one kind, from A to B. The rest are their last parameters. */
#define GYRE_FFTW_DECLARE_DFT(X, K, A, B, ...)                                                     \
    X(plan) X(plan_##K##_1d)(int n, A *in, B *out, __VA_ARGS__);                                   \
    X(plan) X(plan_##K##_2d)(int n0, int n1, A *in, B *out, __VA_ARGS__);                          \
    X(plan) X(plan_##K##_3d)(int n0, int n1, int n2, A *in, B *out, __VA_ARGS__);                  \
    X(plan) X(plan_##K)(int rank, const int *n, A *in, B *out, __VA_ARGS__);                       \
    X(plan) X(plan_many_##K)(int rank, const int *n, int howmany, A *in, const int *inembed,       \
        int istride, int idist, B *out, const int *onembed, int ostride, int odist, __VA_ARGS__);  \
    void X(execute_##K)(X(plan) plan, A *in, B *out);

/* One precision: X makes its names, and R and C are its real and complex types. */
#define GYRE_FFTW_DECLARE(X, R, C)                                                                 \
    typedef struct X(plan_s) *X(plan);                                                             \
    typedef struct fftw_iodim_do_not_use_me X(iodim);                                              \
    typedef struct fftw_iodim64_do_not_use_me X(iodim64);                                          \
    typedef enum fftw_r2r_kind_do_not_use_me X(r2r_kind);                                          \
    typedef void (*X(write_char_func))(char c, void *data);                                        \
    typedef int (*X(read_char_func))(void *data);                                                  \
                                                                                                   \
    GYRE_FFTW_DECLARE_DFT(X, dft, C, C, int sign, unsigned flags)                                  \
    GYRE_FFTW_DECLARE_DFT(X, dft_r2c, R, C, unsigned flags)                                        \
    GYRE_FFTW_DECLARE_DFT(X, dft_c2r, C, R, unsigned flags)                                        \
    GYRE_FFTW_DECLARE_GURU(X, R, C, plan_guru, X(iodim))                                           \
    GYRE_FFTW_DECLARE_GURU(X, R, C, plan_guru64, X(iodim64))                                       \
    X(plan) X(plan_r2r_1d)(int n, R *in, R *out, X(r2r_kind) kind, unsigned flags);                \
    X(plan) X(plan_r2r_2d)(int n0, int n1, R *in, R *out, X(r2r_kind) kind0, X(r2r_kind) kind1,    \
        unsigned flags);                                                                           \
    X(plan) X(plan_r2r_3d)(int n0, int n1, int n2, R *in, R *out, X(r2r_kind) kind0,               \
        X(r2r_kind) kind1, X(r2r_kind) kind2, unsigned flags);                                     \
    X(plan) X(plan_r2r)(int rank, const int *n, R *in, R *out, const X(r2r_kind) *kinds,           \
        unsigned flags);                                                                           \
    X(plan) X(plan_many_r2r)(int rank, const int *n, int howmany, R *in, const int *inembed,       \
        int istride, int idist, R *out, const int *onembed, int ostride, int odist,                \
        const X(r2r_kind) *kinds, unsigned flags);                                                 \
    void X(set_timelimit)(double seconds);                                                         \
    X(plan) X(copy_plan)(X(plan) plan);                                                            \
    void X(destroy_plan)(X(plan) plan);                                                            \
    void X(cleanup)(void);                                                                         \
                                                                                                   \
    void X(execute)(X(plan) plan);                                                                 \
    void X(execute_r2r)(X(plan) plan, R *in, R *out);                                              \
    void X(execute_split_dft)(X(plan) plan, R *ri, R *ii, R *ro, R *io);                           \
    void X(execute_split_dft_r2c)(X(plan) plan, R *in, R *ro, R *io);                              \
    void X(execute_split_dft_c2r)(X(plan) plan, R *ri, R *ii, R *out);                             \
                                                                                                   \
    int X(init_threads)(void);                                                                     \
    void X(plan_with_nthreads)(int count);                                                         \
    int X(planner_nthreads)(void);                                                                 \
    void X(threads_set_callback)(void (*loop)(void *(*work)(char *), char *jobs, size_t job_size,  \
        int count, void *data), void *data);                                                       \
    void X(make_planner_thread_safe)(void);                                                        \
    void X(cleanup_threads)(void);                                                                 \
                                                                                                   \
    void X(export_wisdom)(X(write_char_func) write_char, void *data);                              \
    void X(export_wisdom_to_file)(FILE *file);                                                     \
    int X(export_wisdom_to_filename)(const char *path);                                            \
    char *X(export_wisdom_to_string)(void);                                                        \
    int X(import_wisdom)(X(read_char_func) read_char, void *data);                                 \
    int X(import_wisdom_from_file)(FILE *file);                                                    \
    int X(import_wisdom_from_filename)(const char *path);                                          \
    int X(import_wisdom_from_string)(const char *text);                                            \
    int X(import_system_wisdom)(void);                                                             \
    void X(forget_wisdom)(void);                                                                   \
                                                                                                   \
    void X(print_plan)(X(plan) plan);                                                              \
    void X(fprint_plan)(X(plan) plan, FILE *file);                                                 \
    char *X(sprint_plan)(X(plan) plan);                                                            \
    void X(flops)(X(plan) plan, double *additions, double *products, double *fused);               \
    double X(cost)(X(plan) plan);                                                                  \
    double X(estimate_cost)(X(plan) plan);                                                         \
                                                                                                   \
    void *X(malloc)(size_t bytes);                                                                 \
    R *X(alloc_real)(size_t count);                                                                \
    C *X(alloc_complex)(size_t count);                                                             \
    void X(free)(void *memory);                                                                    \
    int X(alignment_of)(R *array);                                                                 \
                                                                                                   \
    GYRE_FFTW_DATA char X(version)[];                                                              \
    GYRE_FFTW_DATA char X(cc)[];                                                                   \
    GYRE_FFTW_DATA char X(codelet_optim)[];

/* clang-format on */

/* A complex number is C's own if <complex.h> came first, and otherwise two reals. */
#if defined(_Complex_I) && defined(complex) && defined(I) && !defined(FFTW_NO_Complex)
#define GYRE_FFTW_NATIVE_COMPLEX
#define FFTW_DEFINE_COMPLEX(R, C) typedef R _Complex C
#else
#define FFTW_DEFINE_COMPLEX(R, C) typedef R C[2]
#endif

/* NOLINTEND(bugprone-macro-parentheses) */

FFTW_DEFINE_COMPLEX(double, fftw_complex);
FFTW_DEFINE_COMPLEX(float, fftwf_complex);
FFTW_DEFINE_COMPLEX(long double, fftwl_complex);
GYRE_FFTW_DECLARE(FFTW_MANGLE_DOUBLE, double, fftw_complex)
GYRE_FFTW_DECLARE(FFTW_MANGLE_FLOAT, float, fftwf_complex)
GYRE_FFTW_DECLARE(FFTW_MANGLE_LONG_DOUBLE, long double, fftwl_complex)

#if defined(__SIZEOF_FLOAT128__) && defined(__x86_64__) && !defined(__CUDACC__)
#ifdef GYRE_FFTW_NATIVE_COMPLEX
typedef _Complex float __attribute__((mode(TC))) fftwq_complex;
#else
FFTW_DEFINE_COMPLEX(__float128, fftwq_complex);
#endif
GYRE_FFTW_DECLARE(FFTW_MANGLE_QUAD, __float128, fftwq_complex)
#endif

#ifdef __cplusplus
}
#endif
#endif
