/* The deepest ways to plan stay within the stack that gyre.h states: timed, logged, and with no
 * plan in sight. The conformance suite holds every ordinary plan to it. */
#include "support/stack.h"
#include "sample_jobs.h"

static size_t most;

static void ignore(void *context, gyre_log_level level, const char *message) {
    (void)context, (void)level, (void)message;
}

static void note(size_t bytes) {
    most = bytes > most ? bytes : most;
}

static void plan_hard_length(int64_t n, const gyre_options *options) {
    const gyre_r2r_kind kind = GYRE_DST1;
    rows data = make_rows(n, 1);
    gyre_plan plans[2] = {0};
    const uintptr_t paint = paint_stack();
    OK(gyre_plan_1d(&plans[0], GYRE_C2R, GYRE_F64, GYRE_INVERSE, 2 * n, 1, options));
    OK(gyre_plan_r2r(&plans[1], GYRE_F32, GYRE_FORWARD, 1, &n, &kind, 2, options));
    OK(transform_rows(&data, options, 0));
    note(stack_used_since(paint));
    CHECK(take_spectrum(&data));
    OK(gyre_destroy(plans[0]));
    OK(gyre_destroy(plans[1]));
    free_rows(&data);
}

int main(void) {
    OK(gyre_set_log_callback(ignore, NULL, GYRE_LOG_PLAN));
    for (gyre_effort effort = GYRE_EFFORT_ESTIMATE; effort <= GYRE_EFFORT_MEASURE; effort++) {
        plan_hard_length(2879, &(gyre_options){.effort = effort}); /* 1439 and 719 are primes too */
    }
    plan_hard_length(100003, NULL);
    for (int which = 0; which < SAMPLE_JOBS; which++) {
        gyre_plan plan = 0;
        const uintptr_t paint = paint_stack();
        OK(plan_sample_job(&plan, which, NULL));
        note(stack_used_since(paint));
    }
    printf("%zu bytes\n", most);
    CHECK(most < PLANNING_STACK_LIMIT);
    OK(gyre_shutdown());
    return EXIT_SUCCESS;
}
