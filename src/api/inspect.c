/* Reads back what a plan holds. */
#include <inttypes.h>

#include "api/plan.h"
#include "api/record.h"
#include "base/error.h"

static bool has_problem(const gy_plan *plan) {
    return !plan->job || !plan->job->name;
}

static void describe_problem(const gy_plan *plan, gy_text *text) {
    static const char *const kinds[] = {"C2C", "R2C", "C2R", "R2R"};
    const gyre_problem *problem = &plan->problem;
    gy_text_printf(text, "%s %s %s, %s", kinds[problem->kind],
                   problem->precision == GYRE_F64 ? "f64" : "f32",
                   problem->direction == GYRE_INVERSE ? "inverse" : "forward",
                   problem->rank > 0 ? "length " : "copy");
    for (int i = 0; i < problem->rank; i++) {
        gy_text_printf(text, "%s%" PRId64, i ? " x " : "", problem->dims[i].n);
    }
    if (problem->kind == GYRE_R2R && problem->rank > 0) {
        for (int i = 0; i < problem->rank; i++) {
            gy_text_printf(text, "%s%s", i ? " x " : ", ", gy_r2r_name(problem->r2r_kinds[i]));
        }
        gy_text_printf(text, "%s", plan->options.orthogonal ? ", orthogonal" : "");
    }
    gy_text_printf(text, "%s", plan->job ? ", with stages" : "");
}

void gy_plan_describe(const gy_plan *plan, gy_text *text) {
    if (has_problem(plan)) {
        describe_problem(plan, text);
    } else {
        gy_text_printf(text, "%s, %s", plan->job->name,
                       plan->job->precision == GYRE_F64 ? "f64" : "f32");
    }
    gy_text_printf(text, ", batch %" PRId64 ", on %s:%d\n", plan->batch, plan->backend->name,
                   plan->options.device.index);
    if (plan->native) {
        plan->backend->describe(plan->native, text);
    } else {
        gy_text_printf(text, "nothing to do\n");
    }
}

gyre_status gyre_describe(gyre_plan plan, char *text, size_t capacity, size_t *length) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    if (capacity > 0) {
        GY_TRY(gy_check_pointer("text", text));
        text[0] = '\0';
    }
    gy_text description = {text, capacity, 0};
    gy_plan_describe(found, &description);
    if (length) {
        *length = description.length;
    }
    return GYRE_OK;
}

gyre_status gyre_get_problem(gyre_plan plan, gyre_problem *problem) {
    const gy_plan *found = gy_plan_find(plan);
    if (found && !has_problem(found)) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "the plan is a job (%s), which has no gyre_problem",
                       found->job->name);
    }
    return found ? gy_record_write("problem", GY_PROBLEM_RECORD, &found->problem, problem)
                 : GYRE_ERROR_INVALID_HANDLE;
}

gyre_status gyre_get_options(gyre_plan plan, gyre_options *options) {
    const gy_plan *found = gy_plan_find(plan);
    return found ? gy_record_write("options", GY_OPTIONS_RECORD, &found->options, options)
                 : GYRE_ERROR_INVALID_HANDLE;
}

gyre_status gyre_get_output_shape(gyre_plan plan, int64_t shape[GYRE_MAX_TENSOR_RANK],
                                  int32_t *rank) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    GY_TRY(gy_check_pointer("shape", shape));
    gy_shape arrays;
    gy_plan_shape(found, &arrays);
    int count = 0;
    for (int i = 0; i < arrays.loops.rank; i++) {
        shape[count++] = arrays.loops.dims[i].n;
    }
    for (int d = 0; d < arrays.sides[GY_OUTPUT].rank; d++) {
        shape[count++] = arrays.sides[GY_OUTPUT].counts[d];
    }
    if (rank) {
        *rank = count;
    }
    return GYRE_OK;
}

gyre_status gyre_get_workspace_size(gyre_plan plan, size_t *bytes) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    GY_TRY(gy_check_pointer("bytes", bytes));
    *bytes = found->workspace_size;
    return GYRE_OK;
}

gyre_status gyre_get_plan_size(gyre_plan plan, size_t *bytes) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    GY_TRY(gy_check_pointer("bytes", bytes));
    *bytes = found->native ? found->backend->table_bytes(found->native) : 0;
    return GYRE_OK;
}
