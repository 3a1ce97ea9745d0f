/* Calls every build of Gyre through a table of functions, so that a call costs the same in each. */
#include "gyre_library.h"

#include <err.h>
#include <stdlib.h>

static gyre_functions linked = {.plan_general = gyre_plan_general,
                                .execute = gyre_execute,
                                .execute_split = gyre_execute_split,
                                .destroy = gyre_destroy,
                                .last_error = gyre_last_error};

typedef struct bound_plan {
    const gyre_functions *build;
    gyre_plan plan;
    origins at;
} bound_plan;

static void require_of(const gyre_functions *build, gyre_status status) {
    if (status != GYRE_OK)
        errx(EXIT_FAILURE, "%s%s", build == &linked ? "" : "the baseline: ", build->last_error());
}

static void run_interleaved(void *state, int64_t calls) {
    const bound_plan bound = *(bound_plan *)state;
    gyre_status status = GYRE_OK;
    for (int64_t i = 0; i < calls && status == GYRE_OK; i++)
        status = bound.build->execute(bound.plan, bound.at.in, bound.at.out);
    require_of(bound.build, status);
}

static void run_split(void *state, int64_t calls) {
    const bound_plan bound = *(bound_plan *)state;
    gyre_status status = GYRE_OK;
    for (int64_t i = 0; i < calls && status == GYRE_OK; i++)
        status = bound.build->execute_split(bound.plan, bound.at.in, bound.at.in_imag, bound.at.out,
                                            bound.at.out_imag);
    require_of(bound.build, status);
}

static void destroy(void *state) {
    bound_plan *bound = state;
    require_of(bound->build, bound->build->destroy(bound->plan));
    free(bound);
}

static runner bind_plan(const gyre_functions *build, gyre_plan plan, const arrays *data) {
    bound_plan *bound = resize_array(NULL, 1, sizeof *bound);
    *bound = (bound_plan){.build = build, .plan = plan, .at = origins_of(data)};
    return (runner){
        .state = bound, .run = data->split ? run_split : run_interleaved, .destroy = destroy};
}

runner gyre_runner(gyre_plan plan, const arrays *data) {
    return bind_plan(&linked, plan, data);
}

gyre_options planning_options(const arrays *data, const bench_options *options, int threads) {
    return (gyre_options){
        .struct_size = sizeof(gyre_options),
        .threads = threads,
        .layout = data->split ? GYRE_SPLIT : GYRE_INTERLEAVED,
        .placement = data->in_place ? GYRE_IN_PLACE : GYRE_PLACE_EITHER,
        .effort = options->measure ? GYRE_EFFORT_MEASURE : GYRE_EFFORT_ESTIMATE,
    };
}

static runner plan_case(const void *functions, const arrays *data, const bench_options *options,
                        int threads) {
    const gyre_functions *build = functions;
    gyre_options how = planning_options(data, options, threads);
    gyre_plan plan = 0;
    require_of(build, build->plan_general(&plan, &data->problem, &how));
    return bind_plan(build, plan, data);
}

library gyre_build(const char *path, gyre_functions *build) {
    return (library){.path = path, .functions = build, .plan = plan_case};
}

library linked_gyre(void) {
    return gyre_build(NULL, &linked);
}

char *describe_plan(gyre_plan plan) {
    size_t length = 0;
    require(gyre_describe(plan, NULL, 0, &length));
    char *text = resize_array(NULL, length + 1, 1);
    require(gyre_describe(plan, text, length + 1, NULL));
    return text;
}
