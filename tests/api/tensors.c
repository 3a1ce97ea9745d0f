/* gyre_execute_tensor accepts the views that a plan was made for, and says how others differ. */
#include "support.h"

typedef struct layout {
    int rank;
    const int64_t *shape;
    const int64_t *strides;
} layout;

static gyre_status run(gyre_plan plan, const rows *data, layout in, layout out) {
    gyre_tensor from = make_tensor(data->in, GYRE_COMPLEX_F32, in.rank, in.shape, in.strides);
    gyre_tensor to = make_tensor(data->out, GYRE_COMPLEX_F32, out.rank, out.shape, out.strides);
    return gyre_execute_tensor(plan, &from, &to, 0);
}

static void test_batches(gyre_plan plan, const rows *data) {
    const layout flat = {2, INT64S(6, 8), NULL};
    const layout nested = {3, INT64S(2, 3, 8), NULL};
    const layout by_columns = {3, INT64S(2, 3, 8), INT64S(8, 16, 1)};
    const layout axis_first = {2, INT64S(8, 6), INT64S(1, 8)};
    const layout with_ones = {4, INT64S(1, 6, 8, 1), INT64S(99, 8, 1, 0)};
    const layout pairs[][2] = {{flat, flat},
                               {nested, nested},
                               {flat, nested},
                               {by_columns, by_columns},
                               {axis_first, with_ones},
                               {nested, {3, INT64S(3, 2, 8), NULL}}};
    for (int i = 0; i < COUNT(pairs); i++) {
        OK(run(plan, data, pairs[i][0], pairs[i][1]));
        CHECK(take_spectrum(data));
    }
    /* Each side alone addresses the right elements, but rows would change places. */
    MISMATCH(run(plan, data, nested, by_columns), "strides [8, 16]");
    MISMATCH(run(plan, data, flat, (layout){2, INT64S(5, 8), NULL}), "out has shape [5]");
    MISMATCH(run(plan, data, (layout){2, INT64S(6, 8), INT64S(9, 1)}, flat), "strides [9]");
    MISMATCH(run(plan, data, (layout){2, INT64S(6, 7), NULL}, flat), "in has shape [6, 7]");
    MISMATCH(run(plan, data, flat, (layout){2, INT64S(6, 8), INT64S(1, 6)}),
             "length 8 and stride 1");
    MISMATCH(run(plan, data, (layout){1, INT64S(8), NULL}, flat), "batch is 6");
    MISMATCH(run(plan, data, (layout){2, INT64S(0, 8), NULL}, flat), "batch is 6");
    const layout huge = {3, INT64S(INT64_MAX, INT64_MAX, 8), INT64S(INT64_MIN, INT64_MAX, 1)};
    MISMATCH(run(plan, data, huge, huge), "batch is 6");
    INVALID(run(plan, data, (layout){2, INT64S(-6, 8), NULL}, flat), "in.shape[0] is -6");
    INVALID(run(plan, data, flat, (layout){2, NULL, NULL}), "out.shape is NULL");
    INVALID(run(plan, data, flat, (layout){17, NULL, NULL}), "out.rank is 17");
    REFUSED(run(plan, data, (layout){3, huge.shape, NULL}, flat), GYRE_ERROR_TOO_LARGE,
            "overflows");

    gyre_plan empty = plan_rows(&(rows){.n = 8}, NULL);
    const layout nothing = {3, INT64S(4, 0, 8), INT64S(0, 0, 0)};
    OK(run(empty, data, nothing, nothing));
    MISMATCH(run(empty, data, flat, flat), "batch is 0");
    MISMATCH(run(plan_rows(data, &(gyre_options){.layout = GYRE_SPLIT}), data, flat, flat),
             "GYRE_SPLIT");
    CHECK(is_dirty(data->out, data->bytes));
}

static void test_padded_real_plan(void) {
    gyre_problem problem = {
        .kind = GYRE_R2C, .precision = GYRE_F64, .rank = 1, .dims = {{4, 1, 1}}, .in_lengths = {2}};
    gyre_plan plan = 0;
    OK(gyre_plan_general(&plan, &problem, NULL));
    double samples[] = {NAN, 1, 2, NAN};
    double bins[6] = {0};
    gyre_tensor in = make_tensor(samples, GYRE_REAL_F64, 1, INT64S(2), NULL);
    gyre_tensor out = make_tensor(bins, GYRE_COMPLEX_F64, 1, INT64S(3), NULL);
    in.offset = sizeof(double);
    OK(gyre_execute_tensor(plan, &in, &out, 0));
    CHECK(fabs(bins[0] - 3) + fabs(bins[2] - 1) + fabs(bins[3] + 2) + fabs(bins[4] + 1) < 1e-14);

    INVALID(gyre_execute_tensor(plan, NULL, &out, 0), "in is NULL");
    MISMATCH(gyre_execute_tensor(plan, &out, &out, 0), "in.type is GYRE_COMPLEX_F64");
    out.device.type = GYRE_CUDA;
    MISMATCH(gyre_execute_tensor(plan, &in, &out, 0), "out is on device cuda:0");
    in.type = GYRE_REAL_F32;
    MISMATCH(gyre_execute_tensor(plan, &in, &out, 0), "needs GYRE_REAL_F64");
    in.type = (gyre_type)4;
    INVALID(gyre_execute_tensor(plan, &in, &out, 0), "in.type is 4");
}

int main(void) {
    rows data = make_rows(8, 6);
    test_batches(plan_rows(&data, NULL), &data);
    test_padded_real_plan();
    free_rows(&data);
    OK(gyre_shutdown());
}
