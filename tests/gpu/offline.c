/* Plans for a GPU that need not be there. */
#include "offline.h"

#include "support/stack.h"

const card cards[CARD_COUNT] = {
    [A100] = {"sm_80", {true, true, 1024, 166912}}, [H100] = {"sm_90", {true, true, 1024, 232448}}};

/* Leaves an eighth of the stack's limit to the callers in the library. */
static void create(const gy_gpu_request *request, const gy_gpu_limits *limits, gy_gpu_plan *plan) {
    const uintptr_t paint = paint_stack();
    OK(gy_gpu_plan_create(request, limits, plan));
    CHECK(stack_used_since(paint) < PLANNING_STACK_LIMIT / 8 * 7);
}

gy_gpu_plan plan_offline(const gpu_case *wanted, const gy_gpu_limits *limits) {
    const gyre_problem problem = general_problem(&wanted->subject);
    const gyre_options options = {.placement = GYRE_OUT_OF_PLACE, .algorithm = wanted->algorithm};
    gy_loops loops = gy_problem_loops(&problem);
    gy_problem normal;
    gy_gpu_plan plan;
    OK(gy_problem_normalize(&problem, &options, &loops, &normal));
    const gy_gpu_request request = {
        .problem = &normal, .options = options, .host_transform = gy_cpu_host_transform};
    create(&request, limits, &plan);
    return plan;
}

gy_gpu_plan plan_text(const char *text, const gy_gpu_limits *limits) {
    gy_job job;
    const gy_gpu_request request = {.job = &job,
                                    .options.placement = GYRE_OUT_OF_PLACE,
                                    .host_transform = gy_cpu_host_transform};
    if (!parse_job(text, &request.options, &job)) {
        const gpu_case wanted = parse_gpu_case(text);
        return plan_offline(&wanted, limits);
    }
    gy_gpu_plan plan;
    create(&request, limits, &plan);
    gy_arena_free(job.memory);
    return plan;
}
