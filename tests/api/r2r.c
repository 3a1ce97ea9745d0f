/* The ways into the real-to-real transforms: packed plans, tensors, the cache, and refusals. */
#include "support.h"

static const gyre_options ORTHONORMAL = {.scaling = GYRE_SCALE_BY_SQRT_N, .orthogonal = 1};

/* The halfcomplex transform of each row, and then the DCT1, here the butterfly, of each column. */
static const double PLANE[] = {1, 2, 3, 4, 0, 1, 0, 0};
static const double PLANE_RESULT[] = {11, -2, -3, 1, 9, -2, -1, 3};

static void test_packed_plan(void) {
    double in[2][8];
    double out[2][8];
    memcpy(in[0], PLANE, sizeof PLANE);
    memcpy(in[1], PLANE, sizeof PLANE);
    const gyre_r2r_kind kinds[] = {GYRE_DCT1, GYRE_TO_HALFCOMPLEX};
    gyre_plan plan = 0;
    OK(gyre_plan_r2r(&plan, GYRE_F64, GYRE_FORWARD, 2, INT64S(2, 4), kinds, 2, NULL));
    OK(gyre_execute(plan, in, out));
    CHECK(is_close(out[0], PLANE_RESULT, 8) && is_close(out[1], PLANE_RESULT, 8));

    memset(out, 0xff, sizeof out);
    gyre_tensor from = make_tensor(in, GYRE_REAL_F64, 3, INT64S(2, 2, 4), NULL);
    gyre_tensor to = make_tensor(out, GYRE_REAL_F64, 3, from.shape, NULL);
    OK(gyre_execute_tensor(plan, &from, &to, 0));
    CHECK(is_close(out[1], PLANE_RESULT, 8));
    to.type = GYRE_COMPLEX_F64;
    REFUSED(gyre_execute_tensor(plan, &from, &to, 0), GYRE_ERROR_MISMATCH, "needs GYRE_REAL_F64");

    OK(gyre_plan_r2r(&plan, GYRE_F64, GYRE_INVERSE, 2, INT64S(2, 4), kinds, 2,
                     &(gyre_options){.scaling = GYRE_SCALE_BY_N}));
    OK(gyre_execute(plan, out, out));
    CHECK(is_close(out[1], PLANE, 8));

    OK(gyre_plan_r2r(&plan, GYRE_F64, GYRE_FORWARD, 0, NULL, NULL, 8, NULL));
    OK(gyre_execute(plan, PLANE_RESULT, out));
    CHECK(is_close(out[0], PLANE_RESULT, 8));
}

static void test_inspection(void) {
    gyre_plan plan = 0;
    OK(gyre_plan_r2r(&plan, GYRE_F32, GYRE_INVERSE, 2, INT64S(9, 8), KINDS(GYRE_DCT1, GYRE_DST2), 3,
                     &ORTHONORMAL));
    gyre_problem problem = {0}; /* the size of the first release */
    OK(gyre_get_problem(plan, &problem));
    CHECK(problem.kind == GYRE_R2R && problem.direction == GYRE_INVERSE);
    CHECK(problem.r2r_kinds[0] == GYRE_DCT1 && problem.r2r_kinds[1] == GYRE_DST2);
    gyre_options options = {0};
    OK(gyre_get_options(plan, &options));
    CHECK(options.orthogonal == 1 && options.scale_factor == 1.0 / 16);

    OK(gyre_plan_general(&plan, &problem, &options));
    char text[256];
    OK(gyre_describe(plan, text, sizeof text, NULL));
    CHECK(strstr(text, "inverse, length 9 x 8, dct1 x dst2, orthogonal, batch 3") != NULL);
}

static gyre_status plan_with(int32_t rank, const int64_t *lengths, const gyre_r2r_kind *kinds,
                             int64_t batch) {
    gyre_plan plan = 1;
    gyre_status status =
        gyre_plan_r2r(&plan, GYRE_F32, GYRE_FORWARD, rank, lengths, kinds, batch, NULL);
    CHECK((plan != 0) == (status == GYRE_OK));
    return status;
}

static void test_plan_refusals(void) {
    const gyre_r2r_kind cosines[] = {GYRE_DCT2, GYRE_DCT1};
    INVALID(plan_with(-1, INT64S(4), cosines, 1), "rank is -1");
    INVALID(plan_with(GYRE_MAX_RANK + 1, INT64S(4), cosines, 1), "rank is 9");
    INVALID(plan_with(1, NULL, cosines, 1), "lengths is NULL");
    INVALID(plan_with(1, INT64S(4), NULL, 1), "kinds is NULL");
    INVALID(plan_with(2, INT64S(4, 0), cosines, 1), "lengths is 0");
    INVALID(plan_with(2, INT64S(4, 1), cosines, 1), "type 1 needs at least 2");
    INVALID(plan_with(2, INT64S(4, 4), KINDS(GYRE_DCT2, 12), 1), "kinds[1] is 12");
    INVALID(plan_with(1, INT64S(4), cosines, -1), "batch is -1");
    REFUSED(plan_with(1, INT64S(INT64_MAX), cosines, 1), GYRE_ERROR_TOO_LARGE,
            "9223372036854775807");
    REFUSED(plan_with(2, INT64S(GYRE_MAX_LENGTH, GYRE_MAX_LENGTH), cosines, 8),
            GYRE_ERROR_TOO_LARGE, "past the limit");
    OK(plan_with(1, INT64S(4), cosines, 0));
    INVALID(gyre_plan_r2r(NULL, GYRE_F32, GYRE_FORWARD, 1, INT64S(4), cosines, 1, NULL),
            "plan is NULL");

    gyre_plan plan = 1;
    INVALID(gyre_plan_1d(&plan, GYRE_R2R, GYRE_F32, GYRE_FORWARD, 4, 1, NULL), "gyre_plan_r2r");
    INVALID(gyre_plan_2d(&plan, GYRE_R2R, GYRE_F32, GYRE_FORWARD, 4, 4, 1, NULL), "gyre_plan_r2r");
    INVALID(gyre_plan_3d(&plan, GYRE_R2R, GYRE_F32, GYRE_FORWARD, 4, 4, 4, 1, NULL),
            "gyre_plan_r2r");
    CHECK(plan == 0);
}

static gyre_status forward(const gyre_tensor *in, const gyre_tensor *out, int count,
                           const int32_t *axes, const gyre_r2r_kind *kinds) {
    return gyre_transform_r2r(in, out, GYRE_FORWARD, count, axes, NULL, kinds, NULL, 0);
}

static void test_tensors(void) {
    double result[8];
    gyre_tensor in = make_tensor((void *)PLANE, GYRE_REAL_F64, 2, INT64S(2, 4), NULL);
    gyre_tensor out = make_tensor(result, GYRE_REAL_F64, 2, in.shape, NULL);
    /* The kinds follow the order of the axes listed. */
    OK(forward(&in, &out, 2, AXES(-1, 0), KINDS(GYRE_TO_HALFCOMPLEX, GYRE_DCT1)));
    CHECK(is_close(result, PLANE_RESULT, 8));
    OK(forward(&in, &out, 1, AXES(0), KINDS(GYRE_DCT1)));
    CHECK(is_close(result, DOUBLES(1, 3, 3, 4, 1, 1, 3, 4), 8));
    OK(forward(&in, &out, 0, NULL, NULL));
    CHECK(is_close(result, PLANE, 8));

    /* The output's shape cuts the input, or pads it. */
    in = make_tensor((void *)PLANE, GYRE_REAL_F64, 1, INT64S(8), NULL);
    out = make_tensor(result, GYRE_REAL_F64, 1, INT64S(4), NULL);
    OK(forward(&in, &out, 1, NULL, KINDS(GYRE_HARTLEY)));
    CHECK(is_close(result, DOUBLES(10, -4, -2, 0), 4));
    in.shape = INT64S(2);
    OK(forward(&in, &out, 1, NULL, KINDS(GYRE_HARTLEY)));
    CHECK(is_close(result, DOUBLES(3, 3, -1, -1), 4));
}

static void test_tensor_refusals(void) {
    double result[8];
    memset(result, 0xff, sizeof result);
    const gyre_r2r_kind cosine = GYRE_DCT2;
    gyre_tensor in = make_tensor((void *)PLANE, GYRE_REAL_F64, 1, INT64S(4), NULL);
    gyre_tensor out = make_tensor(result, GYRE_REAL_F64, 1, in.shape, NULL);
    INVALID(forward(&in, &out, 1, NULL, NULL), "kinds is NULL");
    INVALID(forward(&in, &out, 1, NULL, KINDS(0)), "kinds[0] is 0");
    INVALID(forward(&in, &out, 2, NULL, &cosine), "axis_count is 2");
    REFUSED(gyre_transform_r2r(&in, &out, GYRE_FORWARD, 1, NULL, INT64S(3), &cosine, NULL, 0),
            GYRE_ERROR_MISMATCH, "is 4, but must be 3");
    out.type = GYRE_REAL_F32;
    REFUSED(forward(&in, &out, 1, NULL, &cosine), GYRE_ERROR_MISMATCH, "one precision");
    out.type = GYRE_COMPLEX_F64;
    REFUSED(forward(&in, &out, 1, NULL, &cosine), GYRE_ERROR_MISMATCH, "must be real");
    CHECK(is_dirty(result, sizeof result));
}

/* These calls differ in nothing else, so a key that lacked one of the three would mix them up. */
static void test_cache_tells_kinds_apart(void) {
    double cached[8];
    double planned[8];
    gyre_tensor in = make_tensor((void *)PLANE, GYRE_REAL_F64, 1, INT64S(8), NULL);
    gyre_tensor out = make_tensor(cached, GYRE_REAL_F64, 1, in.shape, NULL);
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++) {
        for (int variant = 0; variant < 4; variant++) {
            gyre_direction direction = variant % 2 ? GYRE_INVERSE : GYRE_FORWARD;
            gyre_options options = {.orthogonal = variant / 2};
            gyre_plan plan = 0;
            OK(gyre_plan_r2r(&plan, GYRE_F64, direction, 1, in.shape, &kind, 1, &options));
            OK(gyre_execute(plan, PLANE, planned));
            OK(gyre_transform_r2r(&in, &out, direction, 1, NULL, NULL, &kind, &options, 0));
            CHECK(is_close(cached, planned, 8));
        }
    }
    size_t used = cache_usage();
    OK(forward(&in, &out, 1, NULL, KINDS(GYRE_DCT2)));
    CHECK(cache_usage() == used);
}

/* The rows of the identity go to the rows of an orthogonal matrix. */
static void test_orthogonal_matrices(void) {
    enum { N = 6 };
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_DST4; kind++) {
        double matrix[N][N] = {{0}};
        for (int i = 0; i < N; i++) {
            matrix[i][i] = 1;
        }
        gyre_tensor view = make_tensor(matrix, GYRE_REAL_F64, 2, INT64S(N, N), NULL);
        OK(gyre_transform_r2r(&view, &view, GYRE_FORWARD, 1, NULL, NULL, &kind, &ORTHONORMAL, 0));
        for (int pair = 0; pair < N * N; pair++) {
            double product = 0;
            for (int k = 0; k < N; k++) {
                product += matrix[pair / N][k] * matrix[pair % N][k];
            }
            CHECK(is_close(&product, DOUBLES(pair / N == pair % N), 1));
        }
    }
}

int main(void) {
    test_plan_refusals();
    test_tensor_refusals();
    test_inspection();
    test_packed_plan();
    test_tensors();
    test_cache_tells_kinds_apart();
    test_orthogonal_matrices();
    OK(gyre_shutdown());
}
