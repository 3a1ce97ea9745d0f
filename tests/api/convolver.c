/* A convolver's arguments, handles and state. */
#include "sample_jobs.h"

#define BAD_HANDLE(call, words) REFUSED(call, GYRE_ERROR_INVALID_HANDLE, words)

static const double TAPS[] = {1, 10, 100, 1000};

static gyre_convolution two_channels(void) {
    return (gyre_convolution){
        .precision = GYRE_F64, .filter_per_channel = 1, .channels = 2, .taps = {2}, .filter = TAPS};
}

static gyre_convolver create(gyre_convolution convolution) {
    gyre_convolver convolver = 0;
    OK(gyre_convolver_create(&convolver, &convolution));
    return convolver;
}

static gyre_status try_to_create(gyre_convolution convolution) {
    gyre_convolver convolver = 99;
    gyre_status status = gyre_convolver_create(&convolver, &convolution);
    CHECK(convolver == 0);
    return status;
}

static void test_bad_filters(void) {
    const gyre_convolution good = two_channels();
    INVALID(gyre_convolver_create(NULL, &good), "convolver is NULL");
    INVALID(gyre_convolver_create(&(gyre_convolver){0}, NULL), "convolution is NULL");
    INVALID(try_to_create((gyre_convolution){.struct_size = 8}), "struct_size is 8");
    INVALID(try_to_create((gyre_convolution){.rank = 2}), "rank is 2");
    INVALID(try_to_create((gyre_convolution){.mode = GYRE_SAME}), "mode is 1");
    INVALID(try_to_create((gyre_convolution){.channels = -1}), "channels is -1");
    INVALID(try_to_create((gyre_convolution){.filter = TAPS}), "taps[0] is 0");
    INVALID(try_to_create((gyre_convolution){.taps = {4}}), "filter is NULL");
    TOO_LARGE(try_to_create(noisy_filter(0, INT64_MAX)), "taps[0] is 9223372036854775807");
}

/* Packed channels are as far apart as each call is long. A refused call changes no state. */
static void test_state(void) {
    gyre_convolver convolver = create(two_channels());
    double out[4];
    OK(gyre_convolver_run(convolver, DOUBLES(1, 2, 3, 4), out, 2));
    CHECK(is_close(out, DOUBLES(1, 12, 300, 3400), 4));

    memset(out, 0xff, sizeof out);
    OK(gyre_convolver_run(convolver, NULL, NULL, 0));
    INVALID(gyre_convolver_run(convolver, TAPS, out, -1), "samples is -1");
    TOO_LARGE(gyre_convolver_run(convolver, TAPS, out, INT64_MAX), "samples");
    INVALID(gyre_convolver_run(convolver, NULL, out, 1), "in is NULL");
    INVALID(gyre_convolver_run(convolver, TAPS, NULL, 1), "out is NULL");
    INVALID(gyre_convolver_run(convolver, TAPS, (char *)out + 4, 1), "not aligned");
    CHECK(is_dirty(out, sizeof out));

    OK(gyre_convolver_run(convolver, DOUBLES(5, 6), out, 1));
    CHECK(is_close(out, DOUBLES(25, 4600), 2));
    OK(gyre_convolver_reset(convolver));
    OK(gyre_convolver_run(convolver, DOUBLES(5, 6), out, 1));
    CHECK(is_close(out, DOUBLES(5, 600), 2));
}

static void test_strides(void) {
    gyre_convolution convolution = two_channels();
    double samples[8] = {0};
    convolution.out_strides[0] = 2;
    convolution.out_strides[1] = 1;
    gyre_convolver convolver = create(convolution);
    INVALID(gyre_convolver_run(convolver, TAPS, samples, 3), "overlaps itself");
    INVALID(gyre_convolver_run(convolver, samples, samples, 1), "strides");
    convolution.in_strides[1] = INT64_MAX;
    convolver = create(convolution);
    TOO_LARGE(gyre_convolver_run(convolver, TAPS, samples, 2), "in_strides");
    /* A stride that is never used may be anything. */
    OK(gyre_convolver_run(convolver, TAPS, samples, 1));
    CHECK(is_close(samples, DOUBLES(1, 0, 100), 3));
}

static void test_handles(void) {
    double out[2];
    gyre_plan plan = plan_rows(&(rows){.n = 8, .batch = 1}, NULL);
    gyre_convolver convolver = create(two_channels());
    BAD_HANDLE(gyre_convolver_run(0, TAPS, out, 1), "convolver 0");
    BAD_HANDLE(gyre_convolver_reset(plan), "is a plan");
    BAD_HANDLE(gyre_convolver_destroy(plan), "is a plan");
    BAD_HANDLE(gyre_execute(convolver, TAPS, out), "is a convolver");
    BAD_HANDLE(gyre_destroy(convolver), "is a convolver");
    OK(gyre_convolver_destroy(convolver));
    gyre_convolver next = create(two_channels());
    BAD_HANDLE(gyre_convolver_run(convolver, TAPS, out, 1), "destroyed");
    BAD_HANDLE(gyre_convolver_destroy(convolver), "destroyed");
    OK(gyre_shutdown());
    OK(gyre_convolver_run(create(two_channels()), TAPS, out, 1));
    BAD_HANDLE(gyre_convolver_reset(next), "destroyed");
}

int main(void) {
    test_bad_filters();
    test_state();
    test_strides();
    test_handles();
    OK(gyre_shutdown());
}
