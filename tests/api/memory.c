/* Each allocation in turn fails, with the right status and no leak; and memory is reused. */
#include "sample_jobs.h"
#include "support/watch.h"

typedef struct scenario {
    gyre_kind kind;
    int64_t n0; /* 1 for a single dimension */
    int64_t n1;
    gyre_options options;
    gyre_r2r_kind r2r_kinds[2];
} scenario;

enum { BUFFER_BYTES = 4 << 20, BATCH = 2 };
static void *buffer;

static gyre_status last_status;

static bool passes(gyre_status status) {
    last_status = status;
    return status == GYRE_OK;
}

static gyre_status plan_scene(gyre_plan *plan, const scenario *scene) {
    if (scene->kind == GYRE_R2R) {
        return gyre_plan_r2r(plan, GYRE_F32, GYRE_FORWARD, 2, INT64S(scene->n0, scene->n1),
                             scene->r2r_kinds, BATCH, &scene->options);
    }
    return gyre_plan_2d(plan, scene->kind, GYRE_F32, GYRE_FORWARD, scene->n0, scene->n1, BATCH,
                        &scene->options);
}

static gyre_status transform_scene(gyre_tensor view, const scenario *scene, gyre_stream stream) {
    if (scene->kind == GYRE_R2R) {
        view.type = GYRE_REAL_F32;
        return gyre_transform_r2r(&view, &view, GYRE_INVERSE, 2, NULL, NULL, scene->r2r_kinds,
                                  &scene->options, stream);
    }
    return gyre_transform(&view, &view, GYRE_INVERSE, 2, NULL, NULL, &scene->options, stream);
}

/* Stops at the first failure, and leaves it to gyre_shutdown to free what it made. */
static bool play_transforms(const void *argument) {
    const scenario *scene = argument;
    gyre_plan plan = 0;
    gyre_stream stream = 0;
    void *memory = NULL;
    gyre_tensor in = make_tensor(buffer, GYRE_COMPLEX_F32, 2, INT64S(scene->n0, scene->n1), NULL);
    gyre_tensor out = make_tensor(buffer, GYRE_COMPLEX_F32, 2, INT64S(scene->n1, scene->n0), NULL);
    return passes(gyre_stream_create(&stream, CPU)) && passes(plan_scene(&plan, scene)) &&
           passes(gyre_execute(plan, buffer, buffer)) && passes(gyre_alloc(CPU, 100, &memory)) &&
           passes(gyre_free(CPU, memory)) && passes(transform_scene(in, scene, stream)) &&
           passes(gyre_stream_synchronize(stream)) && passes(gyre_transpose(&in, &out, 0, 1, 0));
}

static bool play_job(const void *which) {
    gyre_plan plan = 0;
    return passes(plan_sample_job(&plan, *(const int *)which, &(gyre_options){.threads = 2})) &&
           passes(gyre_execute(plan, noise(), buffer));
}

static bool play_convolver(const void *convolution) {
    return passes(gyre_convolver_create(&(gyre_convolver){0}, convolution));
}

static bool play_stored_tensor(const void *unused) {
    (void)unused;
    gyre_tensor out = make_tensor(buffer, GYRE_COMPLEX_F32, 2, INT64S(4, 100), NULL);
    gyre_tensor in = out;
    in.storage = GYRE_STORAGE_I8;
    return passes(gyre_transform(&in, &out, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
}

static void fail_each_allocation(bool (*play)(const void *scene), const void *scene) {
    long blocks_before = live_blocks;
    for (long failing = 1;; failing++) {
        allocations = 0;
        failing_allocation = failing;
        bool finished = play(scene);
        failing_allocation = 0;
        OK(gyre_shutdown());
        CHECK(live_blocks == blocks_before);
        if (allocations < failing) {
            CHECK(finished && failing > 5);
            return;
        }
        REFUSED(last_status, GYRE_ERROR_OUT_OF_MEMORY, "memory");
    }
}

static void test_failure_on_a_stream_is_reported_once(void) {
    rows data = make_rows(LONG_LENGTH, 1);
    gyre_plan plan = plan_rows(&data, NULL);
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));
    OK(gyre_set_stream(plan, stream));
    failing_allocation = allocations + 1;
    OK(gyre_execute(plan, data.out, data.out));
    REFUSED(gyre_synchronize(plan), GYRE_ERROR_OUT_OF_MEMORY, "workspace");
    REFUSED(gyre_stream_synchronize(stream), GYRE_ERROR_OUT_OF_MEMORY, "workspace");
    failing_allocation = 0;
    CHECK(is_dirty(data.out, data.bytes));
    OK(gyre_execute(plan, data.in, data.out));
    OK(gyre_synchronize(plan));
    OK(gyre_stream_destroy(stream));
    CHECK(take_spectrum(&data));
    free_rows(&data);
}

/* The size counts the request that failed, so some failure names all that the plan comes to hold.
 */
static void test_shortage_names_the_size(void) {
    gyre_plan plan = 0;
    size_t named = 0;
    for (long failing = 1; !plan; failing++) {
        failing_allocation = allocations + failing;
        gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 100003, 1, NULL);
        const char *size = strstr(gyre_last_error(), "at least ");
        const size_t bytes = size ? strtoull(size + strlen("at least "), NULL, 10) : 0;
        named = bytes > named ? bytes : named;
    }
    failing_allocation = 0;
    size_t held = 0;
    OK(gyre_get_plan_size(plan, &held));
    CHECK(held > 1000000 && named >= held);
    OK(gyre_destroy(plan));
}

static void test_reuse(int64_t n, int calls_that_may_allocate) {
    rows data = make_rows(n, 1);
    gyre_plan plan = plan_rows(&data, NULL);
    OK(transform_rows(&data, NULL, 0));
    for (int call = 0; call < 4; call++) {
        long before = allocations;
        long locks_before = locks_taken;
        OK(gyre_execute(plan, call % 2 ? data.out : data.in, data.out));
        CHECK(locks_taken == locks_before);
        OK(transform_rows(&data, NULL, 0));
        CHECK(call < calls_that_may_allocate || allocations == before);
    }
    free_rows(&data);
}

int main(void) {
    static const scenario scenes[] = {
        {GYRE_C2C, 1, SMALL_LENGTH, .options = {0}},
        {GYRE_C2C, 1, LONG_LENGTH, .options = {.threads = 2}},
        {GYRE_R2C, 30, 1000, .options = {0}},
        {GYRE_C2R, 17, 255, .options = {0}},
        {GYRE_C2C, 1, 64, .options = {.effort = GYRE_EFFORT_MEASURE}},
        {GYRE_C2C, 1, 1009, .options = {.algorithm = GYRE_ALGORITHM_BLUESTEIN}},
        {GYRE_R2C, 1, 257, .options = {.algorithm = GYRE_ALGORITHM_RADER}},
        {GYRE_C2C, 12, 19 * 23, .options = {.algorithm = GYRE_ALGORITHM_MATRIX}},
        {GYRE_R2R, 8, 8, .r2r_kinds = {GYRE_DCT2, GYRE_DCT2}},
        {GYRE_R2R, 30, 211, .r2r_kinds = {GYRE_DCT1, GYRE_DST4}},
        {GYRE_R2R, 17, 100, .r2r_kinds = {GYRE_HARTLEY, GYRE_DST1}},
        {GYRE_R2R, 1, LONG_LENGTH, {.threads = 2}, {GYRE_DCT4, GYRE_DCT3}},
        {GYRE_R2R, 1, 64, {.effort = GYRE_EFFORT_MEASURE}, {GYRE_DST2, GYRE_TO_HALFCOMPLEX}},
    };
    buffer = memset(dirty_memory(BUFFER_BYTES), 0, BUFFER_BYTES);
    for (int i = 0; i < COUNT(scenes); i++) {
        fail_each_allocation(play_transforms, &scenes[i]);
    }
    for (int which = 0; which < SAMPLE_JOBS; which++) {
        fail_each_allocation(play_job, &which);
    }
    const gyre_convolution convolution = noisy_filter(0, 5000);
    fail_each_allocation(play_convolver, &convolution);
    fail_each_allocation(play_stored_tensor, NULL);
    free(buffer);
    test_failure_on_a_stream_is_reported_once();
    test_shortage_names_the_size();
    test_reuse(SMALL_LENGTH, 0);
    test_reuse(LONG_LENGTH, 2); /* one for each placement */
    OK(gyre_shutdown());
    CHECK(live_blocks == 0);
}
