/* Bad arguments get the right status and a message with their value, and nothing is written. */
#include "support.h"

/* Plans, and destroys the plan again. */
static gyre_status try_1d(int64_t n, int64_t batch, const gyre_options *options) {
    gyre_plan plan = 99;
    gyre_status status = gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, n, batch, options);
    CHECK(status == GYRE_OK ? gyre_destroy(plan) == GYRE_OK : plan == 0);
    return status;
}

static gyre_status try_problem(const gyre_problem *problem) {
    gyre_plan plan = 99;
    gyre_status status = gyre_plan_general(&plan, problem, NULL);
    CHECK(status == GYRE_OK ? gyre_destroy(plan) == GYRE_OK : plan == 0);
    return status;
}

#define WITH_OPTIONS(...) try_1d(8, 1, &(gyre_options){__VA_ARGS__})
#define WITH_PROBLEM(...) try_problem(&(gyre_problem){__VA_ARGS__})

static void test_sizes(void) {
    gyre_plan plan = 0;
    const int64_t most = GY_MAX_LENGTH;
    INVALID(try_1d(-1, 1, NULL), "n is -1");
    INVALID(try_1d(0, 1, NULL), "n is 0");
    INVALID(try_1d(8, -1, NULL), "batch is -1");
    INVALID(try_1d(INT64_MIN, 1, NULL), "-9223372036854775808");
    TOO_LARGE(try_1d(INT64_MAX, 1, NULL), "n is 9223372036854775807");
    TOO_LARGE(try_1d(8, INT64_MAX, NULL), "batch is 9223372036854775807");
    TOO_LARGE(try_1d(most + 1, 1, NULL), BY_WIDTH("2147483649", "67108865"));
    TOO_LARGE(try_1d(8, GY_MAX_ELEMENTS / 8 + 1, NULL),
              BY_WIDTH("137438953473 x 8", "8388609 x 8"));
    OK(try_1d(8, GY_MAX_ELEMENTS / 8, &(gyre_options){.placement = GYRE_OUT_OF_PLACE}));
    TOO_LARGE(gyre_plan_3d(&plan, GYRE_R2C, GYRE_F64, GYRE_FORWARD, most, most, most, 1, NULL),
              BY_WIDTH("2147483648 x 2147483648", "67108864 x 67108864"));
    INVALID(gyre_plan_2d(&plan, GYRE_C2C, GYRE_F64, GYRE_FORWARD, 4, -7, 1, NULL), "n1 is -7");
    INVALID(gyre_plan_1d(NULL, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 8, 1, NULL), "plan is NULL");
}

static void test_problems(void) {
    INVALID(try_problem(NULL), "problem is NULL");
    INVALID(WITH_PROBLEM(.kind = (gyre_kind)4), "kind is 4");
    INVALID(WITH_PROBLEM(.precision = (gyre_precision)-1), "precision is -1");
    INVALID(WITH_PROBLEM(.direction = (gyre_direction)2), "direction is 2");
    INVALID(WITH_PROBLEM(.reserved = 1), "reserved is 1");
    INVALID(WITH_PROBLEM(.rank = 9), "rank is 9");
    INVALID(WITH_PROBLEM(.loop_rank = -1), "loop_rank is -1");
    INVALID(WITH_PROBLEM(.rank = 2, .dims = {{4, 1, 1}}), "dims[1].n is 0");
    INVALID(WITH_PROBLEM(.loop_rank = 1, .loops = {{-3, 1, 1}}), "loops[0].n is -3");
    INVALID(WITH_PROBLEM(.rank = 1, .dims = {{4, 1, 1}}, .in_lengths = {-2}),
            "in_lengths[0] is -2");
    INVALID(WITH_PROBLEM(.rank = 1, .dims = {{4, 1, 0}}), "overlaps itself");
    INVALID(WITH_PROBLEM(.kind = GYRE_R2R, .rank = 1, .dims = {{4, 1, 1}}), "r2r_kinds[0] is 0");
    INVALID(WITH_PROBLEM(.rank = 1, .dims = {{4, 1, 1}}, .r2r_kinds = {GYRE_DCT2}),
            "r2r_kinds[0] is 2");
    TOO_LARGE(WITH_PROBLEM(.rank = 1, .dims = {{2, INT64_MIN, 1}}),
              "in_stride -9223372036854775808");
    TOO_LARGE(WITH_PROBLEM(.rank = 1, .dims = {{2, 1, INT64_MAX / 8}}), "out_stride");
    /* A stride that is never used may be anything. */
    OK(WITH_PROBLEM(.rank = 2, .dims = {{1, INT64_MIN, 0}, {4, INT64_MAX, 1}},
                    .in_lengths = {9, 1}));
}

static void test_options(void) {
    INVALID(WITH_OPTIONS(.scaling = (gyre_scaling)4), "scaling is 4");
    INVALID(WITH_OPTIONS(.layout = (gyre_layout)2), "layout is 2");
    INVALID(WITH_OPTIONS(.placement = (gyre_placement)4), "placement is 4");
    INVALID(WITH_OPTIONS(.algorithm = (gyre_algorithm)5), "algorithm is 5");
    INVALID(WITH_OPTIONS(.effort = (gyre_effort)2), "effort is 2");
    INVALID(WITH_OPTIONS(.accuracy = (gyre_accuracy)-1), "accuracy is -1");
    INVALID(WITH_OPTIONS(.orthogonal = 7), "orthogonal is 7");
    INVALID(WITH_OPTIONS(.threads = -2), "threads is -2");
    TOO_LARGE(WITH_OPTIONS(.threads = GYRE_MAX_THREADS + 1), "threads is 1025");
    INVALID(WITH_OPTIONS(.scaling = GYRE_SCALE_FACTOR, .scale_factor = INFINITY), "is inf");
    INVALID(WITH_OPTIONS(.device = {(gyre_device_type)3, 0}), "type is 3");
    REFUSED(WITH_OPTIONS(.device = {GYRE_CPU, 1}), GYRE_ERROR_NO_DEVICE, "cpu:1");
    REFUSED(WITH_OPTIONS(.device = {GYRE_CUDA, 0}), GYRE_ERROR_NO_DEVICE, "CUDA");
}

static void test_struct_sizes(void) {
    struct {
        gyre_options known;
        int64_t added;
    } newer = {{.struct_size = sizeof newer, .threads = 3}, 0};
    rows data = {.n = 8, .batch = 1};
    gyre_plan plan = plan_rows(&data, &newer.known);
    newer.added = 1;
    REFUSED(try_1d(8, 1, &newer.known), GYRE_ERROR_UNSUPPORTED, "options.struct_size");

    newer.known.threads = 0;
    OK(gyre_get_options(plan, &newer.known));
    CHECK(newer.known.struct_size == sizeof newer && newer.known.threads == 3 && newer.added == 0);
    newer.known.struct_size = 0;
    newer.added = 5;
    OK(gyre_get_options(plan, &newer.known));
    OK(try_1d(8, 1, &newer.known));
    CHECK(newer.added == 5);

    INVALID(WITH_OPTIONS(.struct_size = 8), "struct_size is 8");
    INVALID(WITH_OPTIONS(.struct_size = SIZE_MAX),
            BY_WIDTH("struct_size is 18446744073709551615", "struct_size is 4294967295"));
    INVALID(WITH_PROBLEM(.struct_size = 1), "problem.struct_size is 1");
    INVALID(gyre_get_problem(plan, &(gyre_problem){.struct_size = 16}), "struct_size is 16");
    INVALID(gyre_execute_call(plan, &(gyre_call){.struct_size = 24}), "call.struct_size is 24");
    INVALID(gyre_execute_call(plan, NULL), "call is NULL");
}

static void test_pointers(int64_t n) {
    rows data = make_rows(n, 1);
    float *in = data.in;
    float *out = data.out;
    gyre_plan plan = plan_rows(&data, NULL);
    INVALID(gyre_execute(plan, NULL, out), "in is NULL");
    INVALID(gyre_execute(plan, in, NULL), "out is NULL");
    INVALID(gyre_execute(plan, (char *)in + 2, out), "not aligned");
    INVALID(gyre_execute(plan, in, (char *)out + 1), "not aligned");
    INVALID(gyre_execute_call(plan, &(gyre_call){.in = in, .out = out, .out_offset = 2}),
            "offset 2");
    INVALID(gyre_execute_split(plan, in, NULL, out, NULL), "GYRE_INTERLEAVED");
    INVALID(gyre_execute_call(plan, &(gyre_call){.in = in, .out = out, .in_imag = in + n}),
            "GYRE_INTERLEAVED");

    gyre_options split = {.layout = GYRE_SPLIT, .placement = GYRE_OUT_OF_PLACE};
    plan = plan_rows(&data, &split);
    INVALID(gyre_execute(plan, in, out), "GYRE_SPLIT");
    INVALID(gyre_execute_split(plan, in, in + n, out, NULL), "out_imag is NULL");
    INVALID(gyre_execute_split(plan, in, in + n, out, out), "overlaps itself");
    INVALID(gyre_execute_split(plan, out + n, in + n, out, out + n), "is in place");
    INVALID(gyre_execute_split(plan, in, out, out, out + n), "is in place");
    INVALID(gyre_execute_split(plan, in, out + n, out, out + n), "is in place");
    OK(gyre_plan_1d(&plan, GYRE_R2C, GYRE_F32, GYRE_FORWARD, n, 1, &split));
    INVALID(gyre_execute_split(plan, in, in + n, out, out + n), "that side is real");
    CHECK(is_dirty(out, data.bytes));
    OK(gyre_execute_split(plan, in, NULL, out, out + n));
    CHECK(fabsf(out[0] - 1) < 1e-6F && fabsf(out[n]) < 1e-6F);
    free_rows(&data);
}

static void test_placement(int64_t n, gyre_placement placement, bool allows_apart,
                           bool allows_in_place) {
    rows data = make_rows(n, 1);
    gyre_plan plan = plan_rows(&data, &(gyre_options){.placement = placement});
    memcpy(data.out, data.in, data.bytes);
    /* The same place, reached through different offsets. */
    gyre_call call = {.in = data.out + 2, .out = data.out, .out_offset = 2 * sizeof(float)};
    if (allows_in_place) {
        OK(gyre_execute(plan, data.out, data.out));
    } else {
        INVALID(gyre_execute(plan, data.out, data.out), "is in place");
        INVALID(gyre_execute_call(plan, &call), "is in place");
    }
    CHECK(take_spectrum(&data) == allows_in_place);
    if (allows_apart) {
        OK(gyre_execute(plan, data.in, data.out));
    } else {
        INVALID(gyre_execute(plan, data.in, data.out), "GYRE_IN_PLACE");
    }
    CHECK(take_spectrum(&data) == allows_apart);
    free_rows(&data);
}

static void test_empty_batch(void) {
    rows data = make_rows(LONG_LENGTH, 1);
    gyre_plan plan = plan_rows(&(rows){.n = data.n, .batch = 0}, NULL);
    CHECK(workspace_size(plan) == 0);
    OK(gyre_execute(plan, data.in, data.out));
    OK(gyre_execute(plan, NULL, NULL));
    OK(gyre_set_workspace(plan, data.out, 0));
    OK(gyre_synchronize(plan));
    CHECK(is_dirty(data.out, data.bytes));
    INVALID(try_1d(-1, 0, NULL), "n is -1");
    free_rows(&data);
}

int main(void) {
    CHECK(strcmp(gyre_last_error(), "") == 0);
    test_sizes();
    test_problems();
    test_options();
    test_struct_sizes();
    const int64_t lengths[] = {SMALL_LENGTH, LONG_LENGTH};
    for (int i = 0; i < COUNT(lengths); i++) {
        test_pointers(lengths[i]);
        test_placement(lengths[i], GYRE_PLACE_EITHER, true, true);
        test_placement(lengths[i], GYRE_OUT_OF_PLACE, true, false);
        test_placement(lengths[i], GYRE_IN_PLACE, false, true);
        test_placement(lengths[i], GYRE_DESTROY_INPUT, true, false);
    }
    test_empty_batch();
    OK(gyre_shutdown());
}
