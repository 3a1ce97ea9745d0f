/* Calls every build of Gyre through a table of functions, so that a call costs the same in each. */
#include "gyre_library.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>

#include "symbols.h"

typedef struct gyre_functions {
    gyre_status (*plan_general)(gyre_plan *, const gyre_problem *, const gyre_options *);
    gyre_status (*execute)(gyre_plan, const void *, void *);
    gyre_status (*execute_split)(gyre_plan, const void *, const void *, void *, void *);
    gyre_status (*destroy)(gyre_plan);
    const char *(*last_error)(void);
} gyre_functions;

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

library linked_gyre(void) {
    return (library){.functions = &linked, .plan = plan_case};
}

/* Without RTLD_DEEPBIND, its calls of its own public functions would reach the linked build. */
library load_gyre(const char *path) {
    char *whole_path = realpath(path, NULL);
    if (!whole_path)
        err(EXIT_USAGE, "cannot open %s", path);
    void *handle = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!handle)
        errx(EXIT_USAGE, "%s", dlerror());
    gyre_functions *build = resize_array(NULL, 1, sizeof *build);
    NEED_FUNCTION(build->plan_general, handle, "gyre_plan_general");
    NEED_FUNCTION(build->execute, handle, "gyre_execute");
    NEED_FUNCTION(build->execute_split, handle, "gyre_execute_split");
    NEED_FUNCTION(build->destroy, handle, "gyre_destroy");
    NEED_FUNCTION(build->last_error, handle, "gyre_last_error");
    if (build->execute == linked.execute)
        errx(EXIT_USAGE, "%s is the linked library itself; to time it twice, name a copy", path);
    return (library){.path = whole_path, .functions = build, .plan = plan_case};
}

char *describe_plan(gyre_plan plan) {
    size_t length = 0;
    require(gyre_describe(plan, NULL, 0, &length));
    char *text = resize_array(NULL, length + 1, 1);
    require(gyre_describe(plan, text, length + 1, NULL));
    return text;
}
