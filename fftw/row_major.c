/* The basic and advanced planners, whose arrays are row-major. */
#include "plan.h"

typedef struct side {
    void *array;
    const int *sizes; /* of the array that holds it; NULL: its own, with any padding */
    int64_t stride;
    int distance;
} side;

/* Moves from the stride of dimension `i` to that of the one before. */
static void step_outwards(side *s, int i, int64_t own_size) {
    if (__builtin_mul_overflow(s->stride, s->sizes ? s->sizes[i] : own_size, &s->stride)) {
        s->stride = INT64_MAX; /* refused, if a dimension uses it */
    }
}

/* How many elements the last dimension of a real transform takes up on one side. */
static int64_t row_size(int n, bool is_complex, bool in_place) {
    const int64_t pairs = n / 2 + 1;
    if (is_complex) {
        return pairs;
    }
    return in_place ? 2 * pairs : n;
}

static api_plan plan_many(problem p, int rank, const int *n, const api_kind *kinds, int howmany,
                          side in, side out, unsigned flags) {
    const bool in_place = in.array == out.array;
    if (rank < 0) {
        return NULL;
    }
    for (int i = rank - 1; i >= 0; i--) {
        const bool halved = has_halved_dim(p.kind) && i == rank - 1;
        problem_add_dim(&p, (gyre_dim){n[i], in.stride, out.stride}, kinds ? kinds[i] : FFTW_R2HC);
        step_outwards(&in, i, halved ? row_size(n[i], p.kind == GYRE_C2R, in_place) : n[i]);
        step_outwards(&out, i, halved ? row_size(n[i], p.kind == GYRE_R2C, in_place) : n[i]);
    }
    problem_add_loop(&p, (gyre_dim){howmany, in.distance, out.distance}, in_place);
    return plan_create(&p, (arrays){.in = in.array, .out = out.array}, flags);
}

api_plan X(plan_many_dft)(int rank, const int *n, int howmany, pair *in, const int *inembed,
                          int istride, int idist, pair *out, const int *onembed, int ostride,
                          int odist, int sign, unsigned flags) {
    return plan_many(problem_begin(GYRE_C2C, sign, false), rank, n, NULL, howmany,
                     (side){in, inembed, istride, idist}, (side){out, onembed, ostride, odist},
                     flags);
}

api_plan X(plan_dft)(int rank, const int *n, pair *in, pair *out, int sign, unsigned flags) {
    return X(plan_many_dft)(rank, n, 1, in, NULL, 1, 0, out, NULL, 1, 0, sign, flags);
}

api_plan X(plan_dft_1d)(int n, pair *in, pair *out, int sign, unsigned flags) {
    return X(plan_dft)(1, &n, in, out, sign, flags);
}

api_plan X(plan_dft_2d)(int n0, int n1, pair *in, pair *out, int sign, unsigned flags) {
    return X(plan_dft)(2, (int[]){n0, n1}, in, out, sign, flags);
}

api_plan X(plan_dft_3d)(int n0, int n1, int n2, pair *in, pair *out, int sign, unsigned flags) {
    return X(plan_dft)(3, (int[]){n0, n1, n2}, in, out, sign, flags);
}

api_plan X(plan_many_dft_r2c)(int rank, const int *n, int howmany, real *in, const int *inembed,
                              int istride, int idist, pair *out, const int *onembed, int ostride,
                              int odist, unsigned flags) {
    return plan_many(problem_begin(GYRE_R2C, 0, false), rank, n, NULL, howmany,
                     (side){in, inembed, istride, idist}, (side){out, onembed, ostride, odist},
                     flags);
}

api_plan X(plan_dft_r2c)(int rank, const int *n, real *in, pair *out, unsigned flags) {
    return X(plan_many_dft_r2c)(rank, n, 1, in, NULL, 1, 0, out, NULL, 1, 0, flags);
}

api_plan X(plan_dft_r2c_1d)(int n, real *in, pair *out, unsigned flags) {
    return X(plan_dft_r2c)(1, &n, in, out, flags);
}

api_plan X(plan_dft_r2c_2d)(int n0, int n1, real *in, pair *out, unsigned flags) {
    return X(plan_dft_r2c)(2, (int[]){n0, n1}, in, out, flags);
}

api_plan X(plan_dft_r2c_3d)(int n0, int n1, int n2, real *in, pair *out, unsigned flags) {
    return X(plan_dft_r2c)(3, (int[]){n0, n1, n2}, in, out, flags);
}

api_plan X(plan_many_dft_c2r)(int rank, const int *n, int howmany, pair *in, const int *inembed,
                              int istride, int idist, real *out, const int *onembed, int ostride,
                              int odist, unsigned flags) {
    return plan_many(problem_begin(GYRE_C2R, 0, false), rank, n, NULL, howmany,
                     (side){in, inembed, istride, idist}, (side){out, onembed, ostride, odist},
                     flags);
}

api_plan X(plan_dft_c2r)(int rank, const int *n, pair *in, real *out, unsigned flags) {
    return X(plan_many_dft_c2r)(rank, n, 1, in, NULL, 1, 0, out, NULL, 1, 0, flags);
}

api_plan X(plan_dft_c2r_1d)(int n, pair *in, real *out, unsigned flags) {
    return X(plan_dft_c2r)(1, &n, in, out, flags);
}

api_plan X(plan_dft_c2r_2d)(int n0, int n1, pair *in, real *out, unsigned flags) {
    return X(plan_dft_c2r)(2, (int[]){n0, n1}, in, out, flags);
}

api_plan X(plan_dft_c2r_3d)(int n0, int n1, int n2, pair *in, real *out, unsigned flags) {
    return X(plan_dft_c2r)(3, (int[]){n0, n1, n2}, in, out, flags);
}

api_plan X(plan_many_r2r)(int rank, const int *n, int howmany, real *in, const int *inembed,
                          int istride, int idist, real *out, const int *onembed, int ostride,
                          int odist, const api_kind *kinds, unsigned flags) {
    return plan_many(problem_begin(GYRE_R2R, 0, false), rank, n, kinds, howmany,
                     (side){in, inembed, istride, idist}, (side){out, onembed, ostride, odist},
                     flags);
}

api_plan X(plan_r2r)(int rank, const int *n, real *in, real *out, const api_kind *kinds,
                     unsigned flags) {
    return X(plan_many_r2r)(rank, n, 1, in, NULL, 1, 0, out, NULL, 1, 0, kinds, flags);
}

api_plan X(plan_r2r_1d)(int n, real *in, real *out, api_kind kind, unsigned flags) {
    return X(plan_r2r)(1, &n, in, out, &kind, flags);
}

api_plan X(plan_r2r_2d)(int n0, int n1, real *in, real *out, api_kind kind0, api_kind kind1,
                        unsigned flags) {
    return X(plan_r2r)(2, (int[]){n0, n1}, in, out, (api_kind[]){kind0, kind1}, flags);
}

api_plan X(plan_r2r_3d)(int n0, int n1, int n2, real *in, real *out, api_kind kind0, api_kind kind1,
                        api_kind kind2, unsigned flags) {
    return X(plan_r2r)(3, (int[]){n0, n1, n2}, in, out, (api_kind[]){kind0, kind1, kind2}, flags);
}
