/* The guru planners. Compiled twice: for dimensions of int, and with GYRE_FFTW_GURU64 of ptrdiff_t.
 */
#include "plan.h"

#ifdef GYRE_FFTW_GURU64
#define GURU(name) X(plan_guru64_##name)
typedef X(iodim64) iodim;
#else
#define GURU(name) X(plan_guru_##name)
typedef X(iodim) iodim;
#endif

typedef struct shape {
    int rank;
    const iodim *dims;
    int loop_rank;
    const iodim *loops;
    const api_kind *kinds;
} shape;

static gyre_dim widened(iodim dim) {
    return (gyre_dim){dim.n, dim.is, dim.os};
}

static api_plan plan_guru(problem p, shape s, arrays a, unsigned flags) {
    if (s.rank < 0 || s.loop_rank < 0) {
        return NULL;
    }
    for (int i = s.rank - 1; i >= 0; i--) {
        problem_add_dim(&p, widened(s.dims[i]), s.kinds ? s.kinds[i] : FFTW_R2HC);
    }
    for (int i = 0; i < s.loop_rank; i++) {
        problem_add_loop(&p, widened(s.loops[i]), is_in_place(&a));
    }
    return plan_create(&p, a, flags);
}

api_plan GURU(dft)(int rank, const iodim *dims, int loop_rank, const iodim *loops, pair *in,
                   pair *out, int sign, unsigned flags) {
    return plan_guru(problem_begin(GYRE_C2C, sign, false),
                     (shape){rank, dims, loop_rank, loops, NULL},
                     (arrays){.in = (real *)in, .out = (real *)out}, flags);
}

api_plan GURU(dft_r2c)(int rank, const iodim *dims, int loop_rank, const iodim *loops, real *in,
                       pair *out, unsigned flags) {
    return plan_guru(problem_begin(GYRE_R2C, 0, false), (shape){rank, dims, loop_rank, loops, NULL},
                     (arrays){.in = in, .out = (real *)out}, flags);
}

api_plan GURU(dft_c2r)(int rank, const iodim *dims, int loop_rank, const iodim *loops, pair *in,
                       real *out, unsigned flags) {
    return plan_guru(problem_begin(GYRE_C2R, 0, false), (shape){rank, dims, loop_rank, loops, NULL},
                     (arrays){.in = (real *)in, .out = out}, flags);
}

api_plan GURU(r2r)(int rank, const iodim *dims, int loop_rank, const iodim *loops, real *in,
                   real *out, const api_kind *kinds, unsigned flags) {
    return plan_guru(problem_begin(GYRE_R2R, 0, false),
                     (shape){rank, dims, loop_rank, loops, kinds}, (arrays){.in = in, .out = out},
                     flags);
}

api_plan GURU(split_dft)(int rank, const iodim *dims, int loop_rank, const iodim *loops, real *ri,
                         real *ii, real *ro, real *io, unsigned flags) {
    return plan_guru(problem_begin(GYRE_C2C, FFTW_FORWARD, true),
                     (shape){rank, dims, loop_rank, loops, NULL}, (arrays){ri, ii, ro, io}, flags);
}

api_plan GURU(split_dft_r2c)(int rank, const iodim *dims, int loop_rank, const iodim *loops,
                             real *in, real *ro, real *io, unsigned flags) {
    return plan_guru(problem_begin(GYRE_R2C, 0, true), (shape){rank, dims, loop_rank, loops, NULL},
                     (arrays){in, NULL, ro, io}, flags);
}

api_plan GURU(split_dft_c2r)(int rank, const iodim *dims, int loop_rank, const iodim *loops,
                             real *ri, real *ii, real *out, unsigned flags) {
    return plan_guru(problem_begin(GYRE_C2R, 0, true), (shape){rank, dims, loop_rank, loops, NULL},
                     (arrays){ri, ii, out, NULL}, flags);
}
