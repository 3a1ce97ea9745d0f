/* Where addresses have 32 bits, sizes that would overflow them are refused, and none wraps around
 * to one that is accepted. */
#include "sample_jobs.h"

#define REFUSED_AS_LARGE(call) TOO_LARGE(call, "past the limit")
#define GENERAL(...)                                                                               \
    gyre_plan_general(&plan, &(gyre_problem){WHOLE(gyre_problem), __VA_ARGS__}, NULL)
#define FRAMES(...) (&(gyre_frames){WHOLE(gyre_frames), __VA_ARGS__})
#define FILTER(...) (&(gyre_convolution){WHOLE(gyre_convolution), .filter = noise(), __VA_ARGS__})
#define CHIRP_Z(...)                                                                               \
    gyre_plan_chirp_z(&plan, &(gyre_chirp_z){WHOLE(gyre_chirp_z), __VA_ARGS__}, NULL)
#define WHOLE(type) .struct_size = sizeof(type)

enum { MOST_ELEMENTS = 1 << 26, MOST_BYTES = 1 << 30 };

static gyre_plan plan;

static void test_counts(int64_t n) {
    for (gyre_kind kind = GYRE_C2C; kind <= GYRE_C2R; kind++) {
        REFUSED_AS_LARGE(gyre_plan_1d(&plan, kind, GYRE_F32, GYRE_FORWARD, n, 1, NULL));
        REFUSED_AS_LARGE(gyre_plan_1d(&plan, kind, GYRE_F32, GYRE_FORWARD, 1, n, NULL));
        REFUSED_AS_LARGE(
            gyre_plan_2d(&plan, kind, GYRE_F32, GYRE_FORWARD, 1 << 12, n >> 20, 1 << 9, NULL));
    }
    REFUSED_AS_LARGE(
        gyre_plan_r2r(&plan, GYRE_F32, GYRE_FORWARD, 1, &n, KINDS(GYRE_DCT2), 1, NULL));
    REFUSED_AS_LARGE(
        GENERAL(.rank = 1, .dims = {{n, 1, 1}}, .in_lengths = {4}, .out_lengths = {4}));
    REFUSED_AS_LARGE(gyre_plan_welch(&plan, FRAMES(.samples = n, .n = 64, .hop = 64), NULL));
    REFUSED_AS_LARGE(gyre_plan_welch(&plan, FRAMES(.samples = 64, .n = 64, .hop = n), NULL));
    REFUSED_AS_LARGE(gyre_plan_stft(&plan, FRAMES(.samples = 64, .n = 64, .hop = 1, .frames = n),
                                    GYRE_INVERSE, NULL));
    REFUSED_AS_LARGE(gyre_plan_convolution(&plan, FILTER(.lengths = {n}, .taps = {3}), NULL));
    REFUSED_AS_LARGE(gyre_plan_convolution(&plan, FILTER(.lengths = {3}, .taps = {n}), NULL));
    REFUSED_AS_LARGE(CHIRP_Z(.samples = 8, .bins = n));
    REFUSED_AS_LARGE(CHIRP_Z(.samples = 8, .bins = 8, .channels = n));
    float values[2] = {0};
    REFUSED_AS_LARGE(gyre_fill_window(values, GYRE_F32, n, GYRE_HANN, 0));
    const gyre_tensor tensor = make_tensor(values, GYRE_COMPLEX_F32, 2, INT64S(n, 1), NULL);
    REFUSED_AS_LARGE(gyre_transform(&tensor, &tensor, GYRE_FORWARD, 1, AXES(1), NULL, NULL, 0));
}

static void test_strides(int64_t s) {
    for (gyre_output output = GYRE_VALUES; output <= GYRE_POWER; output++) {
        REFUSED_AS_LARGE(GENERAL(.rank = 1, .dims = {{2, s, 1}}, .output = output));
        REFUSED_AS_LARGE(GENERAL(.rank = 1, .dims = {{2, 1, s}}, .output = output));
        REFUSED_AS_LARGE(GENERAL(.loop_rank = 1, .loops = {{2, s, 1}}, .output = output));
        REFUSED_AS_LARGE(GENERAL(.loop_rank = 1, .loops = {{2, 1, s}}, .output = output));
    }
    REFUSED_AS_LARGE(GENERAL(.rank = 1, .dims = {{8, 1, 1}}, .loop_rank = 1, .loops = {{2, 8, s}},
                             .summed_loops = 1));
    REFUSED_AS_LARGE(
        GENERAL(.rank = 1, .dims = {{2, 1, 1}}, .in_factors = {GYRE_REAL_FACTORS, .strides = {s}}));
    REFUSED_AS_LARGE(gyre_plan_welch(
        &plan, FRAMES(.samples = 8, .n = 8, .hop = 8, .signal_strides = {0, s}), NULL));
    REFUSED_AS_LARGE(gyre_plan_convolution(
        &plan, FILTER(.lengths = {8}, .taps = {3}, .out_strides = {0, s}), NULL));
    REFUSED_AS_LARGE(CHIRP_Z(.samples = 8, .bins = 8, .in_strides = {0, s}));
    float values[4] = {0};
    const gyre_tensor far = make_tensor(values, GYRE_COMPLEX_F32, 1, INT64S(2), &s);
    const gyre_tensor near = make_tensor(values, GYRE_COMPLEX_F32, 1, INT64S(2), NULL);
    REFUSED_AS_LARGE(gyre_transform(&far, &near, GYRE_FORWARD, 1, AXES(0), NULL, NULL, 0));
    gyre_convolver convolver = 0;
    OK(gyre_convolver_create(&convolver, FILTER(.taps = {3}, .in_strides = {0, s})));
    REFUSED_AS_LARGE(gyre_convolver_run(convolver, noise(), values, 2));
}

/* The arrays fit here, but what the plan needs beside them does not. */
static void test_tables_and_workspaces(void) {
    const char *words = "a table or the workspace";
    TOO_LARGE(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F64, GYRE_FORWARD, MOST_ELEMENTS - 5, 1, NULL),
              words);
    TOO_LARGE(CHIRP_Z(.precision = GYRE_F64, .samples = 1, .bins = MOST_ELEMENTS / 2), words);
    gyre_convolver convolver = 0;
    TOO_LARGE(gyre_convolver_create(&convolver, FILTER(.taps = {3}, .channels = 1 << 22)), words);
}

/* The two elements are as far apart as any may be. */
static void test_the_largest_that_fit(void) {
    OK(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, MOST_ELEMENTS, 1, NULL));
    const int64_t last = MOST_BYTES / 8 - 1;
    REFUSED_AS_LARGE(GENERAL(.rank = 1, .dims = {{2, -last - 1, 1}}));
    OK(GENERAL(.rank = 1, .dims = {{2, -last, 1}}));
    float(*in)[2] = malloc(MOST_BYTES);
    CHECK(in);
    memcpy(in[last], (float[]){5, 7}, sizeof *in);
    memcpy(in[0], (float[]){1, 2}, sizeof *in);
    float out[4];
    OK(gyre_execute(plan, in[last], out));
    CHECK(out[0] == 6 && out[1] == 9 && out[2] == 4 && out[3] == 5);
    free(in);
    void *memory = NULL;
    REFUSED(gyre_alloc(CPU, SIZE_MAX - 1, &memory), GYRE_ERROR_OUT_OF_MEMORY, "4294967294");
}

int main(void) {
    for (int bits = 26; bits <= 40; bits++) {
        for (int64_t beside = bits == 26 ? 1 : -1; beside <= 1; beside++) {
            const int64_t size = (INT64_C(1) << bits) + beside;
            test_counts(size);
            if (size >= MOST_BYTES / 4) {
                test_strides(size);
                test_strides(-size);
            }
        }
    }
    test_tables_and_workspaces();
    test_the_largest_that_fit();
    OK(gyre_shutdown());
}
