/* What plans with stages and jobs tell about themselves, and the tensors that they accept. */
#include "sample_jobs.h"

#define SHAPE_IS(plan, ...) CHECK(has_shape(plan, COUNT(INT64S(__VA_ARGS__)), INT64S(__VA_ARGS__)))

static bool has_shape(gyre_plan plan, int expected_rank, const int64_t *expected) {
    int64_t shape[GYRE_MAX_TENSOR_RANK];
    int32_t rank = -1;
    OK(gyre_get_output_shape(plan, shape, &rank));
    return rank == expected_rank && memcmp(shape, expected, (size_t)rank * sizeof *shape) == 0;
}

static gyre_plan stft(gyre_frames frames, gyre_direction direction) {
    gyre_plan plan = 0;
    OK(gyre_plan_stft(&plan, &frames, direction, NULL));
    return plan;
}

static gyre_plan welch(gyre_frames frames) {
    gyre_plan plan = 0;
    OK(gyre_plan_welch(&plan, &frames, NULL));
    return plan;
}

static gyre_plan convolution(gyre_convolution job) {
    gyre_plan plan = 0;
    OK(gyre_plan_convolution(&plan, &job, NULL));
    return plan;
}

static gyre_plan chirp_z(gyre_chirp_z job) {
    gyre_plan plan = 0;
    OK(gyre_plan_chirp_z(&plan, &job, NULL));
    return plan;
}

static gyre_plan staged(gyre_problem problem) {
    gyre_plan plan = 0;
    problem.struct_size = sizeof problem;
    OK(gyre_plan_general(&plan, &problem, NULL));
    return plan;
}

static gyre_plan sample(int which) {
    gyre_plan plan = 0;
    OK(plan_sample_job(&plan, which, NULL));
    return plan;
}

static void test_shapes(void) {
    gyre_frames frames = {.samples = 44100, .n = 2048, .hop = 256, .window_length = 1024};
    SHAPE_IS(stft(frames, GYRE_FORWARD), 1, 169, 1025);
    frames.channels = 2;
    frames.centring = GYRE_CENTRED_ZEROS;
    frames.two_sided = 1;
    SHAPE_IS(stft(frames, GYRE_FORWARD), 2, 173, 2048);
    SHAPE_IS(welch(frames), 2, 2048);
    SHAPE_IS(sample(SAMPLE_BANDS), 1, 373, 20);
    SHAPE_IS(sample(SAMPLE_INVERSE), 1, 60000);
    SHAPE_IS(sample(SAMPLE_VOLUME), 1, 36, 36, 36);
    SHAPE_IS(sample(SAMPLE_ZOOM), 10, 100);
    SHAPE_IS(sample(SAMPLE_STORED_ROWS), 300, 126);
    SHAPE_IS(sample(SAMPLE_OVERLAP_ADD), 168, 168);
    const int64_t outputs[] = {104, 100, 96, 100};
    gyre_convolution job = noisy_filter(100, 5);
    for (job.mode = GYRE_FULL; job.mode <= GYRE_CIRCULAR; job.mode++) {
        SHAPE_IS(convolution(job), 1, outputs[job.mode]);
    }
    gyre_problem plain = {
        .kind = GYRE_R2C, .rank = 1, .loop_rank = 1, .dims = {{8, 1, 1}}, .loops = {{0, 8, 5}}};
    SHAPE_IS(staged(plain), 0, 5);
    plain.out_lengths[0] = 3;
    gyre_plan plan = staged(plain);
    SHAPE_IS(plan, 0, 3);
    OK(gyre_get_output_shape(plan, (int64_t[GYRE_MAX_TENSOR_RANK]){0}, NULL));
    INVALID(gyre_get_output_shape(plan, NULL, NULL), "shape is NULL");
    REFUSED(gyre_get_output_shape(0, NULL, NULL), GYRE_ERROR_INVALID_HANDLE, "plan");
}

static bool is_described_by(gyre_plan plan, const char *words) {
    static char text[1 << 14];
    size_t length = 0;
    OK(gyre_describe(plan, text, sizeof text, &length));
    return length == strlen(text) && strstr(text, words);
}

static void test_descriptions(void) {
    CHECK(is_described_by(sample(SAMPLE_STFT), "short-time transform, f32"));
    CHECK(is_described_by(sample(SAMPLE_WELCH), "Welch"));
    CHECK(is_described_by(sample(SAMPLE_DIRECT), "direct sums"));
    CHECK(is_described_by(sample(SAMPLE_OVERLAP_SAVE), "overlap-save"));
    CHECK(is_described_by(sample(SAMPLE_ONE_TRANSFORM), "one transform"));
    CHECK(is_described_by(sample(SAMPLE_ZOOM), "chirp-z"));
    CHECK(is_described_by(sample(SAMPLE_PADDED), "48 x 48 x 48, with stages"));

    gyre_plan plan = sample(SAMPLE_ONE_TRANSFORM);
    size_t bytes = 0;
    OK(gyre_get_plan_size(plan, &bytes));
    CHECK(bytes >= 60000 * sizeof(float)); /* the filter's spectrum */
    gyre_options options = {.struct_size = sizeof options};
    OK(gyre_get_options(plan, &options));
    CHECK(options.placement == GYRE_OUT_OF_PLACE && options.scale_factor == 1);
    UNSUPPORTED(gyre_get_problem(plan, &(gyre_problem){0}), "convolution");
}

/* What comes back points at the plan's copies, and plans the same again. */
static void check_round_trip(gyre_plan plan) {
    gyre_problem problem = {.struct_size = sizeof problem};
    OK(gyre_get_problem(plan, &problem));
    CHECK(problem.in_factors.values != noise() + 1000 && problem.bands.weights != noise());
    void *expected = result_of(plan);
    gyre_plan again = staged(problem);
    OK(gyre_destroy(plan));
    CHECK(take_result(result_of(again), expected));
    free(expected);
}

static void test_problems_come_back(void) {
    for (int which = SAMPLE_STORED_ROWS; which < SAMPLE_JOBS; which++) {
        check_round_trip(sample(which));
    }
    for (int32_t separable = 0; separable <= 1; separable++) {
        check_round_trip(staged((gyre_problem){
            .rank = 2,
            .loop_rank = 2,
            .dims = {{6, 10, 3}, {10, 1, 1}},
            .loops = {{4, 60, 18}, {5, 240, 0}},
            .in_lengths = {5},
            .in_factors = {GYRE_COMPLEX_FACTORS, separable, noise() + 1000, {-1, 7}, {0, -80}},
            .out_starts = {-3, 2},
            .out_lengths = {0, 7},
            .out_factors = {GYRE_REAL_FACTORS, !separable, noise(), {0, 2}, {33, 200}},
            .output = GYRE_MAGNITUDE,
            .bands = {3, noise()},
            .summed_loops = 2}));
    }
}

/* The signals are far longer than any memory, and the hops leave gaps of any size. */
static void test_workspace_does_not_grow(void) {
    enum { MOST_BYTES = 1 << 20 };
    for (int64_t samples = 1 << 20; samples <= GY_MAX_ELEMENTS / 16; samples <<= 8) {
        for (int64_t hop = 256; hop < samples; hop <<= 9) {
            gyre_frames frames = {.samples = samples,
                                  .channels = 2,
                                  .n = 1024,
                                  .hop = hop,
                                  .centring = GYRE_CENTRED_REFLECTION};
            CHECK(workspace_size(stft(frames, GYRE_FORWARD)) < MOST_BYTES);
            CHECK(workspace_size(stft(frames, GYRE_INVERSE)) < MOST_BYTES);
            CHECK(workspace_size(welch(frames)) < MOST_BYTES);
        }
        CHECK(workspace_size(convolution(noisy_filter(samples, 9))) < MOST_BYTES);
        CHECK(workspace_size(convolution(noisy_filter(samples, 1000))) < MOST_BYTES);
    }
    CHECK(workspace_size(chirp_z((gyre_chirp_z){.samples = 1 << 18, .bins = 100})) < MOST_BYTES);
}

typedef struct view {
    gyre_type type;
    int rank;
    int64_t shape[4];
    gyre_storage storage;
    const int64_t *strides;
} view;

static gyre_status run_on_views(gyre_plan plan, view in, view out) {
    void *result = dirty_memory(JOB_BYTES);
    gyre_tensor from = make_tensor((void *)noise(), in.type, in.rank, in.shape, in.strides);
    gyre_tensor to = make_tensor(result, out.type, out.rank, out.shape, out.strides);
    from.storage = in.storage;
    to.storage = out.storage;
    gyre_status status = gyre_execute_tensor(plan, &from, &to, 0);
    CHECK(status == GYRE_OK ? take_result(result_of(plan), result) : is_dirty(result, JOB_BYTES));
    free(result);
    return status;
}

#define REALS(...) ((view){GYRE_REAL_F32, COUNT(INT64S(__VA_ARGS__)), .shape = {__VA_ARGS__}})
#define PAIRS(...) ((view){GYRE_COMPLEX_F32, COUNT(INT64S(__VA_ARGS__)), .shape = {__VA_ARGS__}})

static void test_tensors(void) {
    gyre_frames frames = {.samples = 100, .channels = 6, .n = 16, .hop = 8};
    gyre_plan plan = stft(frames, GYRE_FORWARD);
    OK(run_on_views(plan, REALS(6, 100), PAIRS(6, 11, 9)));
    OK(run_on_views(plan, REALS(2, 3, 100), PAIRS(2, 3, 11, 9)));
    MISMATCH(run_on_views(plan, REALS(6, 99), PAIRS(6, 11, 9)), "length 100");
    MISMATCH(run_on_views(plan, REALS(6, 100), PAIRS(6, 10, 9)), "length 11");
    MISMATCH(run_on_views(plan, REALS(5, 100), PAIRS(5, 11, 9)), "batch is 6");
    MISMATCH(run_on_views(plan, REALS(6, 100), REALS(6, 11, 9)), "out.type");
    OK(run_on_views(stft(frames, GYRE_INVERSE), PAIRS(6, 11, 9), REALS(6, 100)));
    OK(run_on_views(welch(frames), REALS(6, 100), REALS(6, 9)));
    frames.signal_strides[0] = 1;
    frames.signal_strides[1] = 6;
    OK(run_on_views(welch(frames), REALS(100, 6), REALS(6, 9)));
    OK(run_on_views(sample(SAMPLE_VOLUME), PAIRS(30, 30, 30), PAIRS(36, 36, 36)));
    OK(run_on_views(sample(SAMPLE_ZOOM), REALS(10, 6000), PAIRS(10, 100)));

    plan = sample(SAMPLE_STORED_ROWS);
    view stored = REALS(300, 250);
    MISMATCH(run_on_views(plan, stored, PAIRS(300, 126)), "in.storage is 0");
    stored.storage = GYRE_STORAGE_I16;
    OK(run_on_views(plan, stored, PAIRS(300, 126)));
    view sums = REALS(168, 168);
    sums.strides = INT64S(200, 1);
    OK(run_on_views(sample(SAMPLE_OVERLAP_ADD), REALS(20, 20, 16, 16), sums));

    /* As for a plain plan, an input that is longer than the transform needs has its own length. */
    plan = staged(
        (gyre_problem){.rank = 1, .dims = {{8, 1, 1}}, .in_lengths = {10}, .output = GYRE_POWER});
    OK(run_on_views(plan, PAIRS(10), REALS(8)));
    MISMATCH(run_on_views(plan, PAIRS(8), REALS(8)), "length 10");
}

/* Every sample that a window weighs comes back. Returns how many are 0 instead. */
static int64_t lost_in_round_trip(gyre_frames frames) {
    frames.precision = GYRE_F64;
    double *signal = allocate_zeros(2 * frames.samples, sizeof *signal);
    double *back = signal + frames.samples;
    double *spectra =
        allocate_zeros(frames.samples / frames.hop + 2, (frames.n + 2) * sizeof *spectra);
    for (int64_t i = 0; i < frames.samples; i++) {
        signal[i] = noise()[i];
        back[i] = NAN;
    }
    OK(gyre_execute(stft(frames, GYRE_FORWARD), signal, spectra));
    OK(gyre_execute(stft(frames, GYRE_INVERSE), spectra, back));
    int64_t lost = 0;
    for (int64_t i = 0; i < frames.samples; i++) {
        CHECK(back[i] == 0 || fabs(back[i] - signal[i]) < 1e-10);
        lost += back[i] == 0;
    }
    free(signal);
    free(spectra);
    return lost;
}

static void test_round_trips(void) {
    /* A Hann window starts with 0, and 56 samples lie behind the last frame. */
    CHECK(lost_in_round_trip((gyre_frames){.samples = 3000, .n = 256, .hop = 64}) == 1 + 56);
    /* The last frame ends at sample 468 * 320 + 256. */
    CHECK(lost_in_round_trip((gyre_frames){
              .samples = 150079, .n = 512, .hop = 320, .centring = GYRE_CENTRED_REFLECTION}) == 63);
    CHECK(lost_in_round_trip((gyre_frames){.samples = 150079,
                                           .n = 512,
                                           .hop = 320,
                                           .frames = 470,
                                           .centring = GYRE_CENTRED_REFLECTION}) == 0);
    CHECK(lost_in_round_trip((gyre_frames){.samples = 1000, .n = 64, .hop = 100}) == 10 * 37);
}

int main(void) {
    test_shapes();
    test_descriptions();
    test_problems_come_back();
    test_workspace_does_not_grow();
    test_round_trips();
    test_tensors();
    OK(gyre_shutdown());
}
