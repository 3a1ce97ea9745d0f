/* The legacy planners. Fortran's arrays are column-major, so lists of dimensions are reversed. */
#include <stdlib.h>

#include "legacy.h"

/* A planner's lists, as C wants them. */
typedef struct shape {
    int rank; /* negative, which every planner refuses, if memory ran out */
    int *n, *inembed, *onembed;
    api_kind *kinds;
    X(iodim) * dims, *loops;
} shape;

static void *allocate(shape *s, int count, size_t element_bytes) {
    void *list = calloc(count > 0 ? (size_t)count : 1, element_bytes);
    s->rank = list ? s->rank : -1;
    return list;
}

static int *reversed(shape *s, const int *list) {
    int *copy = list ? allocate(s, s->rank, sizeof *copy) : NULL;
    for (int i = 0; copy && i < s->rank; i++) {
        copy[i] = list[s->rank - 1 - i];
    }
    return copy;
}

static shape column_major(int rank, const int *n, const int *inembed, const int *onembed) {
    shape s = {.rank = rank};
    s.n = reversed(&s, n);
    s.inembed = reversed(&s, inembed);
    s.onembed = reversed(&s, onembed);
    return s;
}

static X(iodim) * joined(shape *s, int count, const int *n, const int *is, const int *os) {
    X(iodim) *dims = allocate(s, count, sizeof *dims);
    for (int i = 0; dims && i < count; i++) {
        dims[i] = (X(iodim)){.n = n[i], .is = is[i], .os = os[i]};
    }
    return dims;
}

/* FFTW leaves the guru dimensions in their order, yet reverses the r2r kinds that go with them. */
static shape strided(int rank, const int *n, const int *is, const int *os, int loop_rank,
                     const int *loop_n, const int *loop_is, const int *loop_os) {
    shape s = {.rank = rank};
    s.dims = joined(&s, rank, n, is, os);
    s.loops = joined(&s, loop_rank, loop_n, loop_is, loop_os);
    return s;
}

static shape with_kinds(shape s, const int *kinds) {
    s.kinds = allocate(&s, s.rank, sizeof *s.kinds);
    for (int i = 0; s.kinds && i < s.rank; i++) {
        s.kinds[i] = (api_kind)kinds[s.rank - 1 - i];
    }
    return s;
}

static void release(const shape *s) {
    free(s->n);
    free(s->inembed);
    free(s->onembed);
    free(s->kinds);
    free(s->dims);
    free(s->loops);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameters */

/* clang-format off */

/* The last parameters of each sort of planner, the arguments that they become, and its shape. */
#define SIGN_PARAMETERS const int *sign, const int *flags
#define SIGN_ARGUMENTS *sign, (unsigned)*flags
#define SIGN_SHAPE(s) s
#define PLAIN_PARAMETERS const int *flags
#define PLAIN_ARGUMENTS (unsigned)*flags
#define PLAIN_SHAPE(s) s
#define KINDS_PARAMETERS const int *kinds, const int *flags
#define KINDS_ARGUMENTS s.kinds, (unsigned)*flags
#define KINDS_SHAPE(s) with_kinds(s, kinds)

#define GURU_PARAMETERS api_plan *plan, const int *rank, const int *n, const int *is,              \
    const int *os, const int *loop_rank, const int *loop_n, const int *loop_is, const int *loop_os
#define GURU_SHAPE strided(*rank, n, is, os, *loop_rank, loop_n, loop_is, loop_os)
#define GURU_ARGUMENTS s.rank, s.dims, *loop_rank, s.loops

/* The planners of kind K, from A to B, that take any rank. */
#define DEFINE_ANY_RANK(K, A, B, SORT)                                                             \
    GYRE_API void LEGACY(plan_##K)(api_plan *plan, const int *rank, const int *n, A *in, B *out,   \
            SORT##_PARAMETERS) {                                                                   \
        const shape s = SORT##_SHAPE(column_major(*rank, n, NULL, NULL));                          \
        *plan = X(plan_##K)(s.rank, s.n, in, out, SORT##_ARGUMENTS);                               \
        release(&s);                                                                               \
    }                                                                                              \
    GYRE_API void LEGACY(plan_many_##K)(api_plan *plan, const int *rank, const int *n,             \
            const int *howmany, A *in, const int *inembed, const int *istride, const int *idist,   \
            B *out, const int *onembed, const int *ostride, const int *odist, SORT##_PARAMETERS) { \
        const shape s = SORT##_SHAPE(column_major(*rank, n, inembed, onembed));                    \
        *plan = X(plan_many_##K)(s.rank, s.n, *howmany, in, s.inembed, *istride, *idist, out,      \
            s.onembed, *ostride, *odist, SORT##_ARGUMENTS);                                        \
        release(&s);                                                                               \
    }                                                                                              \
    GYRE_API void LEGACY(plan_guru_##K)(GURU_PARAMETERS, A *in, B *out, SORT##_PARAMETERS) {       \
        const shape s = SORT##_SHAPE(GURU_SHAPE);                                                  \
        *plan = X(plan_guru_##K)(GURU_ARGUMENTS, in, out, SORT##_ARGUMENTS);                       \
        release(&s);                                                                               \
    }

#define DEFINE_FIXED_RANKS(K, A, B, SORT)                                                          \
    GYRE_API void LEGACY(plan_##K##_1d)(api_plan *plan, const int *n, A *in, B *out,               \
            SORT##_PARAMETERS) {                                                                   \
        *plan = X(plan_##K##_1d)(*n, in, out, SORT##_ARGUMENTS);                                   \
    }                                                                                              \
    GYRE_API void LEGACY(plan_##K##_2d)(api_plan *plan, const int *nx, const int *ny, A *in,       \
            B *out, SORT##_PARAMETERS) {                                                           \
        *plan = X(plan_##K##_2d)(*ny, *nx, in, out, SORT##_ARGUMENTS);                             \
    }                                                                                              \
    GYRE_API void LEGACY(plan_##K##_3d)(api_plan *plan, const int *nx, const int *ny,              \
            const int *nz, A *in, B *out, SORT##_PARAMETERS) {                                     \
        *plan = X(plan_##K##_3d)(*nz, *ny, *nx, in, out, SORT##_ARGUMENTS);                        \
    }

/* clang-format on */

/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_ANY_RANK(dft, pair, pair, SIGN)
DEFINE_ANY_RANK(dft_r2c, real, pair, PLAIN)
DEFINE_ANY_RANK(dft_c2r, pair, real, PLAIN)
DEFINE_ANY_RANK(r2r, real, real, KINDS)
DEFINE_FIXED_RANKS(dft, pair, pair, SIGN)
DEFINE_FIXED_RANKS(dft_r2c, real, pair, PLAIN)
DEFINE_FIXED_RANKS(dft_c2r, pair, real, PLAIN)

GYRE_API void LEGACY(plan_r2r_1d)(api_plan *plan, const int *n, real *in, real *out,
                                  const int *kind, const int *flags) {
    *plan = X(plan_r2r_1d)(*n, in, out, *kind, (unsigned)*flags);
}

GYRE_API void LEGACY(plan_r2r_2d)(api_plan *plan, const int *nx, const int *ny, real *in, real *out,
                                  const int *kind_x, const int *kind_y, const int *flags) {
    *plan = X(plan_r2r_2d)(*ny, *nx, in, out, *kind_y, *kind_x, (unsigned)*flags);
}

GYRE_API void LEGACY(plan_r2r_3d)(api_plan *plan, const int *nx, const int *ny, const int *nz,
                                  real *in, real *out, const int *kind_x, const int *kind_y,
                                  const int *kind_z, const int *flags) {
    *plan = X(plan_r2r_3d)(*nz, *ny, *nx, in, out, *kind_z, *kind_y, *kind_x, (unsigned)*flags);
}

GYRE_API void LEGACY(plan_guru_split_dft)(GURU_PARAMETERS, real *ri, real *ii, real *ro, real *io,
                                          const int *flags) {
    const shape s = GURU_SHAPE;
    *plan = X(plan_guru_split_dft)(GURU_ARGUMENTS, ri, ii, ro, io, (unsigned)*flags);
    release(&s);
}

GYRE_API void LEGACY(plan_guru_split_dft_r2c)(GURU_PARAMETERS, real *in, real *ro, real *io,
                                              const int *flags) {
    const shape s = GURU_SHAPE;
    *plan = X(plan_guru_split_dft_r2c)(GURU_ARGUMENTS, in, ro, io, (unsigned)*flags);
    release(&s);
}

GYRE_API void LEGACY(plan_guru_split_dft_c2r)(GURU_PARAMETERS, real *ri, real *ii, real *out,
                                              const int *flags) {
    const shape s = GURU_SHAPE;
    *plan = X(plan_guru_split_dft_c2r)(GURU_ARGUMENTS, ri, ii, out, (unsigned)*flags);
    release(&s);
}

GYRE_API void LEGACY(copy_plan)(api_plan *copy, const api_plan *plan) {
    *copy = X(copy_plan)(*plan);
}

GYRE_API void LEGACY(destroy_plan)(const api_plan *plan) {
    X(destroy_plan)(*plan);
}

GYRE_API void LEGACY(set_timelimit)(const double *seconds) {
    X(set_timelimit)(*seconds);
}

GYRE_API void LEGACY(cleanup)(void) {
    X(cleanup)();
}
