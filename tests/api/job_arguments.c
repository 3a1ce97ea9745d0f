/* Bad stages and jobs get the right status and a message that names the field. */
#include "sample_jobs.h"

/* Each case overrides fields of a valid struct. */
#pragma GCC diagnostic ignored "-Woverride-init"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Winitializer-overrides"
#else
#pragma GCC diagnostic ignored "-Woverride-init-side-effects"
#endif

#define PAST_LIMIT (GYRE_MAX_ELEMENTS + 1)

static gyre_plan plan;
static const gyre_options *options;

static gyre_plan *unset_plan(void) {
    plan = 99;
    return &plan;
}

static gyre_status discard(gyre_status status) {
    CHECK(status == GYRE_OK ? gyre_destroy(plan) == GYRE_OK : plan == 0);
    return status;
}

#define STAGES(...)                                                                                \
    discard(gyre_plan_general(                                                                     \
        unset_plan(),                                                                              \
        &(gyre_problem){                                                                           \
            .struct_size = sizeof(gyre_problem), .rank = 1, .dims[0] = {8, 1, 1}, __VA_ARGS__},    \
        options))
#define FRAMES(...)                                                                                \
    &(gyre_frames) {                                                                               \
        .samples = 1000, .n = 64, .hop = 16, __VA_ARGS__                                           \
    }
#define STFT(...) discard(gyre_plan_stft(unset_plan(), FRAMES(__VA_ARGS__), GYRE_FORWARD, options))
#define ISTFT(...) discard(gyre_plan_stft(unset_plan(), FRAMES(__VA_ARGS__), GYRE_INVERSE, options))
#define WELCH(...) discard(gyre_plan_welch(unset_plan(), FRAMES(__VA_ARGS__), options))
#define CONVOLUTION(...)                                                                           \
    discard(gyre_plan_convolution(                                                                 \
        unset_plan(),                                                                              \
        &(gyre_convolution){.lengths[0] = 100, .taps[0] = 5, .filter = noise(), __VA_ARGS__},      \
        options))
#define CHIRP_Z(...)                                                                               \
    discard(gyre_plan_chirp_z(unset_plan(),                                                        \
                              &(gyre_chirp_z){.samples = 100, .bins = 50, __VA_ARGS__}, options))

static void test_stages(void) {
    INVALID(STAGES(.in_storage = (gyre_storage)7), "in_storage is 7");
    INVALID(STAGES(.out_storage = (gyre_storage)-1), "out_storage is -1");
    UNSUPPORTED(STAGES(.out_storage = GYRE_STORAGE_I16), "out_storage is 3");
    INVALID(STAGES(.in_bias = NAN), "in_bias is nan");
    INVALID(STAGES(.in_factors.type = (gyre_factor_type)3), "in_factors.type is 3");
    INVALID(STAGES(.out_factors = {GYRE_REAL_FACTORS, .separable = 2}),
            "out_factors.separable is 2");
    INVALID(STAGES(.in_factors.values = noise()), "in_factors.type is GYRE_NO_FACTORS");
    INVALID(STAGES(.kind = GYRE_R2C, .in_factors.type = GYRE_COMPLEX_FACTORS), "in_factors.type");
    INVALID(STAGES(.kind = GYRE_C2R, .out_factors.type = GYRE_COMPLEX_FACTORS), "out_factors.type");
    TOO_LARGE(STAGES(.in_factors = {GYRE_REAL_FACTORS, .strides = {INT64_MIN}}), "in_factors");
    INVALID(STAGES(.out_lengths = {9}), "out_lengths[0] is 9");
    INVALID(STAGES(.out_lengths = {-1}), "out_lengths[0] is -1");
    INVALID(STAGES(.kind = GYRE_R2C, .out_lengths = {6}), "out_lengths[0] is 6");
    INVALID(STAGES(.in_lengths = {9}, .in_starts = {GYRE_FFT_ORDER}), "in_lengths[0] is 9");
    OK(STAGES(.in_starts = {INT64_MAX}, .out_starts = {INT64_MIN + 1}));
    INVALID(STAGES(.output = (gyre_output)3), "output is 3");
    INVALID(STAGES(.output = GYRE_POWER, .bands = {-1, noise()}), "bands.count is -1");
    INVALID(STAGES(.output = GYRE_POWER, .bands = {2, NULL}), "bands.weights is NULL");
    INVALID(STAGES(.output = GYRE_POWER, .bands = {0, noise()}), "bands.count is 0");
    TOO_LARGE(STAGES(.output = GYRE_POWER, .bands = {INT64_MAX, noise()}), "bands.count");
    INVALID(STAGES(.bands = {2, noise()}), "GYRE_POWER");
    INVALID(STAGES(.rank = 0, .output = GYRE_POWER, .bands = {2, noise()}), "bands.count is 2");
    TOO_LARGE(STAGES(.dims[0] = {8, INT64_MAX, 1}, .output = GYRE_POWER), "in_stride");
    TOO_LARGE(STAGES(.loop_rank = 1, .loops = {{GY_MAX_ELEMENTS, 8, 8}}, .output = GYRE_POWER),
              BY_WIDTH("1099511627776 x 8", "67108864 x 8"));
}

static void test_sums(void) {
    INVALID(STAGES(.summed_loops = 1), "summed_loops is 0x1");
    INVALID(STAGES(.loop_rank = 1, .loops = {{3, 8, 0}}, .output = GYRE_POWER), "overlaps itself");
    UNSUPPORTED(STAGES(.loop_rank = 1, .loops = {{3, 8, -2}}, .summed_loops = 1), "hop of -2");
    UNSUPPORTED(STAGES(.loop_rank = 2, .loops = {{3, 8, 2}, {3, 24, 3}}, .summed_loops = 3),
                "loops[1]");
    INVALID(STAGES(.loop_rank = 2, .loops = {{3, 8, 2}, {3, 24, 10}}, .summed_loops = 1),
            "overlaps itself");
    TOO_LARGE(STAGES(.loop_rank = 1, .loops = {{3, 8, INT64_MIN}}, .summed_loops = 1),
              "out_stride");
}

static void test_frames(void) {
    INVALID(discard(gyre_plan_welch(unset_plan(), NULL, NULL)), "frames is NULL");
    INVALID(gyre_plan_stft(NULL, FRAMES(.channels = 1), GYRE_FORWARD, NULL), "plan is NULL");
    INVALID(discard(gyre_plan_stft(unset_plan(), FRAMES(.channels = 1), (gyre_direction)2, NULL)),
            "direction is 2");
    INVALID(STFT(.precision = (gyre_precision)2), "precision is 2");
    INVALID(STFT(.is_complex = 2), "is_complex is 2");
    INVALID(STFT(.samples = 0), "samples is 0");
    INVALID(STFT(.channels = -1), "channels is -1");
    INVALID(STFT(.n = 0), "n is 0");
    INVALID(STFT(.hop = 0), "hop is 0");
    INVALID(WELCH(.hop = -64), "hop is -64");
    INVALID(STFT(.window_length = 65), "window_length is 65");
    INVALID(STFT(.window_length = -1), "window_length is -1");
    INVALID(STFT(.frames = -1), "frames is -1");
    INVALID(STFT(.centring = (gyre_centring)3), "centring is 3");
    INVALID(STFT(.storage = (gyre_storage)7), "storage is 7");
    INVALID(STFT(.bias = INFINITY), "bias is inf");
    INVALID(STFT(.removes_mean = 2), "removes_mean is 2");
    INVALID(STFT(.two_sided = -1), "two_sided is -1");
    INVALID(STFT(.bins = 34), "bins is 34");
    INVALID(STFT(.bins = -1), "bins is -1");
    INVALID(STFT(.output = (gyre_output)3), "output is 3");
    INVALID(STFT(.bands = {2, noise()}), "GYRE_POWER");
    INVALID(STFT(.output = GYRE_POWER, .bands = {2, NULL}), "bands.weights is NULL");
    INVALID(STFT(.spectrum_strides = {0, 32, 1}), "spectrum_strides");
    INVALID(ISTFT(.channels = 2, .signal_strides = {1, 1}), "signal_strides");

    INVALID(ISTFT(.bias = 1), "bias is set");
    INVALID(ISTFT(.removes_mean = 1), "removes_mean is set");
    INVALID(ISTFT(.two_sided = 1), "two_sided is set");
    INVALID(ISTFT(.output = GYRE_POWER), "output is set");
    INVALID(ISTFT(.bands = {2, noise()}), "bands is set");
    UNSUPPORTED(ISTFT(.storage = GYRE_STORAGE_U8), "storage is 2");

    INVALID(WELCH(.samples = 100, .n = 256), "samples is 100, but one frame needs 256");
    INVALID(WELCH(.sample_rate = -1), "sample_rate is -1");
    INVALID(WELCH(.sample_rate = NAN), "sample_rate is nan");
    INVALID(WELCH(.output = GYRE_POWER), "output is set");
    INVALID(WELCH(.bands = {2, noise()}), "bands is set");
    INVALID(WELCH(.window = (float[64]){0}), "window");
}

static void test_convolutions(void) {
    INVALID(discard(gyre_plan_convolution(unset_plan(), NULL, NULL)), "convolution is NULL");
    INVALID(CONVOLUTION(.precision = (gyre_precision)2), "precision is 2");
    INVALID(CONVOLUTION(.is_complex = 2), "is_complex is 2");
    INVALID(CONVOLUTION(.rank = 4), "rank is 4");
    INVALID(CONVOLUTION(.mode = (gyre_convolution_mode)4), "mode is 4");
    INVALID(CONVOLUTION(.correlates = 2), "correlates is 2");
    INVALID(CONVOLUTION(.filter_per_channel = 2), "filter_per_channel is 2");
    INVALID(CONVOLUTION(.channels = -2), "channels is -2");
    INVALID(CONVOLUTION(.lengths[0] = 0), "lengths[0] is 0");
    INVALID(CONVOLUTION(.rank = 2, .lengths[1] = 4), "taps[1] is 0");
    INVALID(CONVOLUTION(.taps[2] = 4), "taps[2]");
    INVALID(CONVOLUTION(.filter = NULL), "filter is NULL");
    INVALID(CONVOLUTION(.mode = GYRE_VALID, .taps[0] = 101), "taps[0] is 101");
    INVALID(CONVOLUTION(.channels = 2, .out_strides = {100, 1}), "out_strides");
}

static void test_chirp_z(void) {
    INVALID(discard(gyre_plan_chirp_z(unset_plan(), NULL, NULL)), "chirp_z is NULL");
    INVALID(CHIRP_Z(.precision = (gyre_precision)2), "precision is 2");
    INVALID(CHIRP_Z(.is_complex = 2), "is_complex is 2");
    INVALID(CHIRP_Z(.samples = 0), "samples is 0");
    INVALID(CHIRP_Z(.bins = -1), "bins is -1");
    INVALID(CHIRP_Z(.channels = -1), "channels is -1");
    INVALID(CHIRP_Z(.start = NAN), "start is nan");
    INVALID(CHIRP_Z(.step = INFINITY), "step is inf");
    INVALID(CHIRP_Z(.radius = -1), "radius is -1");
    INVALID(CHIRP_Z(.ratio = NAN), "ratio is nan");
    INVALID(CHIRP_Z(.channels = 2, .out_strides = {1, 1}), "out_strides");
    OK(CHIRP_Z(.start = 1e300, .step = -1e300));
    TOO_LARGE(CHIRP_Z(.radius = 0.1), "radius 0.1");
    OK(CHIRP_Z(.radius = 0.1, .precision = GYRE_F64));
    TOO_LARGE(CHIRP_Z(.samples = 4096, .bins = 1025, .ratio = 1.001), "too steep");
}

/* Nothing of these sizes could be allocated or walked through, so each refusal comes first. */
static void test_limits(void) {
    const int64_t most = GY_MAX_ELEMENTS;
    TOO_LARGE(STFT(.samples = PAST_LIMIT), "samples is 1099511627777");
    TOO_LARGE(STFT(.n = GYRE_MAX_LENGTH + 1), "n is 2147483649");
    TOO_LARGE(STFT(.hop = INT64_MAX), "hop is 9223372036854775807");
    TOO_LARGE(STFT(.frames = INT64_MAX), "frames is 9223372036854775807");
    TOO_LARGE(STFT(.channels = INT64_MAX), "channels is 9223372036854775807");
    TOO_LARGE(STFT(.samples = most, .channels = most), "channels times samples");
    TOO_LARGE(ISTFT(.frames = most, .hop = most), "frames times hop");
    TOO_LARGE(WELCH(.samples = most, .n = GY_MAX_LENGTH / 2, .hop = 1), "frames times n");
    TOO_LARGE(STFT(.output = GYRE_POWER, .bands = {INT64_MAX, noise()}), "bands.count");
    TOO_LARGE(STFT(.signal_strides = {0, INT64_MIN}), "signal_strides");
    TOO_LARGE(CONVOLUTION(.lengths[0] = INT64_MAX), "lengths[0] is 9223372036854775807");
    TOO_LARGE(CONVOLUTION(.taps[0] = GYRE_MAX_LENGTH), "taps[0] is 2147483648");
    TOO_LARGE(CONVOLUTION(.rank = 2, .lengths[0] = most, .lengths[1] = most, .taps[1] = 1),
              "full result");
    TOO_LARGE(CONVOLUTION(.in_strides = {0, INT64_MAX}), "in_strides");
    TOO_LARGE(CHIRP_Z(.samples = INT64_MAX), "samples is 9223372036854775807");
    TOO_LARGE(CHIRP_Z(.bins = GYRE_MAX_LENGTH), "bins is 2147483648");
    TOO_LARGE(CHIRP_Z(.channels = most), "channels times");
    /* A stride that is never used may be anything. */
    OK(STFT(.frames = 1, .signal_strides = {INT64_MIN, 1},
            .spectrum_strides = {INT64_MAX, INT64_MIN, 1}));
    OK(WELCH(.spectrum_strides = {0, INT64_MIN, 1}));
    OK(CONVOLUTION(.lengths[0] = 1, .in_strides = {INT64_MIN, INT64_MAX}));
    OK(CHIRP_Z(.bins = 1, .out_strides = {INT64_MIN, INT64_MAX}));
}

static void test_options(void) {
    options = &(gyre_options){.scaling = GYRE_SCALE_BY_N};
    INVALID(STFT(.channels = 1), "options.scaling is 1");
    INVALID(CONVOLUTION(.channels = 1), "options.scaling is 1");
    INVALID(CHIRP_Z(.channels = 1), "options.scaling is 1");
    options = &(gyre_options){.algorithm = GYRE_ALGORITHM_BUTTERFLIES};
    UNSUPPORTED(STFT(.n = 17), "17");
    UNSUPPORTED(STAGES(.dims[0] = {17, 1, 1}, .output = GYRE_POWER), "17");
    options = &(gyre_options){.device = {GYRE_CUDA, 0}};
    REFUSED(WELCH(.channels = 1), GYRE_ERROR_NO_DEVICE, "CUDA");
    options = NULL;
}

static void test_calls(void) {
    const float *in = noise();
    char *out = dirty_memory(JOB_BYTES);
    gyre_problem problem = {sizeof problem,
                            .rank = 1,
                            .dims = {{8, 1, 1}},
                            .in_storage = GYRE_STORAGE_I16,
                            .in_factors = {GYRE_REAL_FACTORS, .strides = {1}},
                            .out_storage = GYRE_STORAGE_F16};
    OK(gyre_plan_general(&plan, &problem, NULL));
#define CALL(...)                                                                                  \
    gyre_execute_call(plan, &(gyre_call){sizeof(gyre_call), .in = in, .out = out,                  \
                                         .in_factors = in, __VA_ARGS__})
    INVALID(gyre_execute(plan, in, out), "in_factors is NULL");
    INVALID(CALL(.out_factors = in), "out_factors is set");
    INVALID(CALL(.in_factors_offset = 2), "not aligned");
    INVALID(CALL(.in_offset = 1), "not aligned");
    INVALID(CALL(.out_offset = 1), "not aligned");
    REFUSED(CALL(.workspace = out + 1000, .workspace_size = 1), GYRE_ERROR_WORKSPACE,
            "has 1 bytes");
    INVALID(CALL(.struct_size = offsetof(gyre_call, in_factors)), "in_factors is NULL");
    CHECK(is_dirty(out, JOB_BYTES));
    OK(CALL(.in_offset = 2, .out_offset = 2));

    OK(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 8, 1, NULL));
    INVALID(CALL(.in_offset = 0), "in_factors is set");
    OK(plan_sample_job(&plan, SAMPLE_STFT, NULL));
    INVALID(gyre_execute(plan, out, out), "GYRE_OUT_OF_PLACE");
    free(out);
}

/* A struct as the first release has it, with garbage where the later fields would be. */
static void *as_first_release(void *record, size_t size, size_t first_size, size_t stated_size) {
    memset((char *)record + first_size, 0xff, size - first_size);
    memcpy(record, &stated_size, sizeof stated_size);
    return record;
}

static void test_first_release_structs(bool states_size) {
#define OLD(record, type, first_new_field)                                                         \
    as_first_release(&(record), sizeof(type), offsetof(type, first_new_field),                     \
                     states_size ? offsetof(type, first_new_field) : 0)
    rows data = make_rows(SMALL_LENGTH, 1);
    gyre_problem problem = {.rank = 1, .dims = {{SMALL_LENGTH, 1, 1}}};
    OK(gyre_plan_general(&plan, OLD(problem, gyre_problem, in_storage), NULL));
    gyre_call call = {.in = data.in, .out = data.out};
    OK(gyre_execute_call(plan, OLD(call, gyre_call, in_factors)));
    CHECK(take_spectrum(&data));
    gyre_tensor in = make_tensor(data.in, GYRE_COMPLEX_F32, 1, &data.n, NULL);
    gyre_tensor out = make_tensor(data.out, GYRE_COMPLEX_F32, 1, &data.n, NULL);
    OK(gyre_execute_tensor(plan, OLD(in, gyre_tensor, storage), OLD(out, gyre_tensor, storage), 0));
    CHECK(take_spectrum(&data));
    OK(gyre_transform(&in, &out, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
    CHECK(take_spectrum(&data));
    problem.rank = 0;
    OK(gyre_get_problem(plan, &problem));
    CHECK(problem.rank == 1 &&
          is_dirty(&problem.in_storage, sizeof problem - offsetof(gyre_problem, in_storage)));
    free_rows(&data);
}

static void test_struct_sizes(void) {
    INVALID(STFT(.struct_size = 16), "frames.struct_size is 16");
    INVALID(CONVOLUTION(.struct_size = 16), "convolution.struct_size is 16");
    INVALID(CHIRP_Z(.struct_size = SIZE_MAX), "chirp_z.struct_size");
    struct {
        gyre_frames known;
        int64_t added;
    } newer = {{sizeof newer, .samples = 100, .n = 8, .hop = 8}, 0};
    OK(discard(gyre_plan_welch(unset_plan(), &newer.known, NULL)));
    newer.added = 1;
    UNSUPPORTED(discard(gyre_plan_welch(unset_plan(), &newer.known, NULL)), "frames.struct_size");
    test_first_release_structs(false);
    test_first_release_structs(true);
}

int main(void) {
    test_stages();
    test_sums();
    test_frames();
    test_convolutions();
    test_chirp_z();
    test_limits();
    test_options();
    test_calls();
    test_struct_sizes();
    OK(gyre_shutdown());
}
