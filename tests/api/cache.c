/* The plan cache reuses plans, drops the least recently used, and holds its limit. */
#include "support.h"

enum { LIMIT = 1 << 20, LENGTHS = 5000 };

static int plans_made;

static void count_plan(void *context, gyre_log_level level, const char *message) {
    (void)context;
    (void)message;
    plans_made += level == GYRE_LOG_PLAN;
}

/* Transforms one row, and reports whether its plan was in the cache. */
static bool is_hit(int64_t n, const gyre_options *options) {
    int before = plans_made;
    rows data = make_rows(n, 1);
    OK(transform_rows(&data, options, 0));
    CHECK(take_spectrum(&data));
    free_rows(&data);
    return plans_made == before;
}

static void test_order_of_eviction(void) {
    CHECK(!is_hit(8, NULL) && !is_hit(9, NULL) && !is_hit(10, NULL));
    CHECK(is_hit(8, NULL));
    OK(gyre_cache_set_limit(cache_usage() - 1));
    CHECK(is_hit(8, NULL) && is_hit(10, NULL));
    /* A plan that is larger than the whole cache leaves the others alone. */
    CHECK(!is_hit(LONG_LENGTH, NULL) && !is_hit(LONG_LENGTH, NULL));
    CHECK(is_hit(8, NULL) && is_hit(10, NULL) && !is_hit(9, NULL));

    OK(gyre_cache_set_limit(LIMIT));
    CHECK(is_hit(9, &(gyre_options){.threads = 1}) && !is_hit(9, &(gyre_options){.threads = 2}));
    OK(gyre_cache_clear());
    CHECK(cache_usage() == 0 && !is_hit(9, NULL));
    OK(gyre_cache_set_limit(0));
    CHECK(!is_hit(9, NULL) && cache_usage() == 0);
}

/* Neither a workspace that is too large, nor two that are so together, cost a plan. A transposition
 * in place has one of its array's size. */
static void test_workspaces_go_first(void) {
    enum { ROWS = 500, COLUMNS = 300 };
    rows data = make_rows(COLUMNS, ROWS);
    const size_t limits[] = {data.bytes / 2, data.bytes / 2 * 3};
    for (int l = 0; l < COUNT(limits); l++) {
        OK(gyre_cache_set_limit(limits[l]));
        CHECK(!is_hit(8, NULL));
        const int before = plans_made;
        for (int i = 0; i < 4; i++) {
            const int64_t n = ROWS - i % 2;
            const gyre_tensor in =
                make_tensor(data.in, GYRE_COMPLEX_F32, 2, INT64S(n, COLUMNS), NULL);
            const gyre_tensor out =
                make_tensor(data.in, GYRE_COMPLEX_F32, 2, INT64S(COLUMNS, n), NULL);
            OK(gyre_transpose(&in, &out, 0, 1, 0));
            CHECK(cache_usage() <= limits[l] && (cache_usage() > limits[0]) == (l > 0));
        }
        CHECK(plans_made == before + 2 && is_hit(8, NULL));
        OK(gyre_cache_clear());
    }
    free_rows(&data);
}

/* The allocator's own count shows that the cache leaves nothing out of its sum. It has some slack,
 * for the headers of blocks and for freed blocks that it keeps at hand. */
static void test_limit_holds(void) {
    OK(gyre_cache_set_limit(LIMIT));
    size_t heap_before = heap_bytes();
    for (int64_t n = 1; n <= LENGTHS; n += UNDER_SANITIZER ? 7 : 1) {
        CHECK(!is_hit(n, NULL));
        CHECK(cache_usage() > 0 && cache_usage() <= LIMIT);
        CHECK(UNDER_SANITIZER || heap_bytes() < heap_before + LIMIT + LIMIT / 2);
    }
}

static void test_queued_plan_stays(void) {
    gate stop;
    gyre_options options = gate_arm(&stop);
    rows data = make_rows(LONG_LENGTH, LONG_BATCH);
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));
    OK(gyre_cache_set_limit(0));
    OK(transform_rows(&data, &options, stream));
    gate_wait_for_call(&stop);
    OK(gyre_cache_clear());
    CHECK(!is_hit(8, NULL) && cache_usage() > 0);
    gate_open(&stop);
    OK(gyre_stream_synchronize(stream));
    CHECK(take_spectrum(&data) && cache_usage() == 0);
    free_rows(&data);
}

int main(void) {
    size_t bytes = 1;
    size_t limit = 0;
    OK(gyre_cache_get_usage(&bytes, &limit));
    CHECK(bytes == 0 && limit == 256 << 20);
    OK(gyre_set_log_callback(count_plan, NULL, GYRE_LOG_PLAN));
    test_order_of_eviction();
    test_workspaces_go_first();
    test_limit_holds();
    if (GY_HAS_THREADS) {
        test_queued_plan_stays();
    }
    OK(gyre_shutdown());
}
