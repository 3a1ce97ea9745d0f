/* Devices, reading plans back, the log, and the other calls that compute nothing. */
#include "support.h"

#include "support/capture.h"

static void test_devices(void) {
    int32_t count = -1;
    OK(gyre_get_device_count(GYRE_CPU, &count));
    CHECK(count == 1);
    REFUSED(gyre_get_device_count(GYRE_OPENCL, &count), GYRE_ERROR_NO_DEVICE, "OpenCL");
    CHECK(count == 0);
    gyre_device_info info = {0};
    OK(gyre_get_device_info(CPU, &info));
    CHECK(info.name[0] && info.instruction_set[0] && info.memory_bytes && info.cores > 0 &&
          info.has_f64);

    gyre_device device = CPU;
    REFUSED(gyre_device_wrap(&device, GYRE_CPU, &device), GYRE_ERROR_UNSUPPORTED, "cpu");
    REFUSED(gyre_device_wrap(&device, GYRE_OPENCL, &device), GYRE_ERROR_NO_DEVICE, "OpenCL");
    INVALID(gyre_device_wrap(&device, GYRE_CUDA, NULL), "native is NULL");
    OK(gyre_parse_device("cuda:12", &device));
    CHECK(device.type == GYRE_CUDA && device.index == 12);
    OK(gyre_parse_device("opencl", &device));
    CHECK(device.type == GYRE_OPENCL && device.index == 0);
    const char *const unknown[] = {
        "", "gpu", "cpu0", "cpu:", "cpu:-1", "cuda:1x", "cuda:4294967296"};
    for (int i = 0; i < COUNT(unknown); i++) {
        INVALID(gyre_parse_device(unknown[i], &device), unknown[i]);
    }

    void *memory = NULL;
    char text[] = "-----";
    OK(gyre_alloc(CPU, 100, &memory));
    CHECK((uintptr_t)memory % 64 == 0);
    OK(gyre_copy(CPU, GYRE_HOST_TO_DEVICE, memory, 10, "abcdef", 1, 5, 0));
    OK(gyre_copy(CPU, GYRE_DEVICE_TO_HOST, text, 1, memory, 11, 3, 0));
    CHECK(strcmp(text, "-cde-") == 0);
    INVALID(gyre_copy(CPU, (gyre_copy_kind)3, text, 0, memory, 0, 1, 0), "is 3");
    INVALID(gyre_copy(CPU, GYRE_DEVICE_TO_HOST, NULL, 0, memory, 0, 1, 0), "to is NULL");
    REFUSED(gyre_copy(CPU, GYRE_DEVICE_TO_HOST, text, SIZE_MAX, memory, 0, 1, 0),
            GYRE_ERROR_TOO_LARGE, "to_offset");
    OK(gyre_free(CPU, memory));
    OK(gyre_free(CPU, NULL));
}

static void test_read_back(void) {
    const int64_t n = BY_WIDTH(1292, 300); /* where it can, its cube is past 2^31 */
    gyre_plan plan = 0;
    gyre_options options = {.scaling = GYRE_SCALE_BY_N, .threads = GYRE_ALL_CORES};
    OK(gyre_plan_3d(&plan, GYRE_C2R, GYRE_F32, GYRE_INVERSE, n, n, n, 2, &options));
    gyre_device_info info = {0};
    OK(gyre_get_device_info(CPU, &info));
    OK(gyre_get_options(plan, &options));
    CHECK(options.scale_factor == 1 / (double)(n * n * n) && options.scaling == GYRE_SCALE_BY_N);
    CHECK(options.threads == info.cores);

    gyre_problem problem = {.struct_size = sizeof problem};
    OK(gyre_get_problem(plan, &problem));
    CHECK(problem.kind == GYRE_C2R && problem.direction == GYRE_INVERSE && problem.rank == 3);
    CHECK(problem.dims[1].n == n && problem.dims[1].in_stride == n / 2 + 1);
    CHECK(problem.loop_rank == 1 && problem.loops[0].n == 2 &&
          problem.loops[0].out_stride == n * n * n);
    size_t bytes = 0;
    OK(gyre_get_plan_size(plan, &bytes));
    CHECK(bytes > 0);

    /* What was read back plans the same again. */
    gyre_plan again = 0;
    OK(gyre_plan_general(&again, &problem, &options));
    size_t length = 0;
    OK(gyre_describe(plan, NULL, 0, &length));
    char *text = dirty_memory(length + 1);
    char *text_again = dirty_memory(length + 1);
    OK(gyre_describe(plan, text, 8, &bytes));
    CHECK(bytes == length && strlen(text) == 7 && is_dirty(text + 8, length - 7));
    OK(gyre_describe(plan, text, length + 1, NULL));
    OK(gyre_describe(again, text_again, length + 1, NULL));
    CHECK(strlen(text) == length && strstr(text, BY_WIDTH("1292 x 1292", "300 x 300")) &&
          strcmp(text, text_again) == 0);
    INVALID(gyre_describe(plan, NULL, 1, NULL), "text is NULL");
    free(text);
    free(text_again);
}

static void test_fast_lengths(void) {
    const int64_t cases[][3] = {{1, 1, 1},       {3, 3, 4},
                                {11, 12, 12},    {13, 14, 14},
                                {101, 105, 108}, {GY_MAX_LENGTH - 1, GY_MAX_LENGTH, GY_MAX_LENGTH}};
    int64_t length = 0;
    for (int i = 0; i < COUNT(cases); i++) {
        OK(gyre_next_fast_length(cases[i][0], GYRE_C2C, &length));
        CHECK(length == cases[i][1]);
        OK(gyre_next_fast_length(cases[i][0], GYRE_R2C, &length));
        CHECK(length == cases[i][2]);
        OK(gyre_next_fast_length(cases[i][0], GYRE_R2R, &length));
        CHECK(length == cases[i][2]);
    }
    INVALID(gyre_next_fast_length(0, GYRE_C2C, &length), "n is 0");
    REFUSED(gyre_next_fast_length(INT64_MAX - 1, GYRE_C2R, &length), GYRE_ERROR_TOO_LARGE,
            "9223372036854775806");
}

static void plan_and_fail(void) {
    OK(gyre_destroy(plan_rows(&(rows){.n = 360, .batch = 1}, NULL)));
    CHECK(gyre_destroy(0) == GYRE_ERROR_INVALID_HANDLE);
}

/* What plan_and_fail prints on stderr. */
static const char *printed_with(const char *setting) {
    set_variable("GYRE_LOG", setting);
    const capture caught = start_capture(stderr);
    plan_and_fail();
    return end_capture(caught);
}

static void count_message(void *context, gyre_log_level level, const char *message) {
    ((int *)context)[level]++;
    CHECK(strstr(message, level == GYRE_LOG_PLAN ? "length 360" : "plan 0") != NULL);
}

static void test_log(void) {
    CHECK(!*printed_with(NULL) && !*printed_with("") && !*printed_with("0"));
    const char *printed = printed_with("1");
    CHECK(strstr(printed, "length 360") && strstr(printed, gyre_last_error()));

    int counts[3] = {0};
    OK(gyre_set_log_callback(count_message, counts, GYRE_LOG_ERROR));
    CHECK(!*printed_with("1") && counts[GYRE_LOG_ERROR] == 1 && counts[GYRE_LOG_PLAN] == 0);
    OK(gyre_set_log_callback(count_message, counts, GYRE_LOG_PLAN));
    CHECK(!*printed_with(NULL) && counts[GYRE_LOG_ERROR] == 2 && counts[GYRE_LOG_PLAN] == 1);
    OK(gyre_set_log_callback(NULL, NULL, GYRE_LOG_PLAN));
    CHECK(!*printed_with(NULL) && counts[GYRE_LOG_ERROR] == 2);
    INVALID(gyre_set_log_callback(count_message, counts, (gyre_log_level)0), "level is 0");
}

int main(void) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", GYRE_VERSION_MAJOR, GYRE_VERSION_MINOR,
             GYRE_VERSION_PATCH);
    CHECK(strcmp(gyre_version(), version) == 0);
    CHECK(strcmp(gyre_status_name(GYRE_ERROR_WISDOM), "GYRE_ERROR_WISDOM") == 0);
    CHECK(strcmp(gyre_status_name((gyre_status)-1), "unknown status") == 0);
    test_devices();
    test_read_back();
    test_fast_lengths();
    test_log();
    OK(gyre_shutdown());
}
