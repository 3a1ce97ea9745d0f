/* The calls that plan a transform. */
#include "api/plan.h"
#include "api/record.h"
#include "base/error.h"

gyre_status gyre_plan_general(gyre_plan *plan, const gyre_problem *problem,
                              const gyre_options *options) {
    GY_TRY(gy_check_pointer("plan", plan));
    *plan = 0;
    gyre_problem ours;
    GY_TRY(gy_record_read("problem", GY_PROBLEM_RECORD, problem, &ours));
    GY_TRY(gy_problem_check(&ours));
    return gy_plan_problem(plan, &ours, options);
}

/* `problem` has all but its strides and its loop, and its lengths are checked. */
static gyre_status plan_packed(gyre_plan *plan, gyre_problem *problem, int64_t batch,
                               const gyre_options *options) {
    /* Unsigned, as these may wrap in a problem that is then refused for its size. */
    uint64_t in_stride = 1;
    uint64_t out_stride = 1;
    for (int i = problem->rank - 1; i >= 0; i--) {
        problem->dims[i].in_stride = (int64_t)in_stride;
        problem->dims[i].out_stride = (int64_t)out_stride;
        in_stride *= (uint64_t)gy_problem_extent(problem, GY_INPUT, i);
        out_stride *= (uint64_t)gy_problem_extent(problem, GY_OUTPUT, i);
    }
    GY_TRY(gy_check_count("batch", batch));
    problem->loop_rank = 1;
    problem->loops[0] = (gyre_dim){batch, (int64_t)in_stride, (int64_t)out_stride};
    GY_TRY(gy_problem_check(problem));
    return gy_plan_problem(plan, problem, options);
}

static gyre_status plan_fourier(gyre_plan *plan, gyre_problem *problem, int64_t batch,
                                const gyre_options *options) {
    static const char *const names[] = {"n0", "n1", "n2"};
    GY_TRY(gy_check_pointer("plan", plan));
    *plan = 0;
    if (problem->kind == GYRE_R2R) {
        return gy_fail(
            GYRE_ERROR_INVALID_ARGUMENT,
            "kind is GYRE_R2R, which needs a gyre_r2r_kind for each dimension: call gyre_plan_r2r");
    }
    for (int i = problem->rank - 1; i >= 0; i--) {
        GY_TRY(gy_check_length(problem->rank == 1 ? "n" : names[i], problem->dims[i].n));
    }
    return plan_packed(plan, problem, batch, options);
}

gyre_status gyre_plan_1d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                         gyre_direction direction, int64_t n, int64_t batch,
                         const gyre_options *options) {
    gyre_problem problem = {.kind = kind,
                            .precision = precision,
                            .direction = direction,
                            .rank = 1,
                            .dims = {{.n = n}}};
    return plan_fourier(plan, &problem, batch, options);
}

gyre_status gyre_plan_2d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                         gyre_direction direction, int64_t n0, int64_t n1, int64_t batch,
                         const gyre_options *options) {
    gyre_problem problem = {.kind = kind,
                            .precision = precision,
                            .direction = direction,
                            .rank = 2,
                            .dims = {{.n = n0}, {.n = n1}}};
    return plan_fourier(plan, &problem, batch, options);
}

gyre_status gyre_plan_3d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                         gyre_direction direction, int64_t n0, int64_t n1, int64_t n2,
                         int64_t batch, const gyre_options *options) {
    gyre_problem problem = {.kind = kind,
                            .precision = precision,
                            .direction = direction,
                            .rank = 3,
                            .dims = {{.n = n0}, {.n = n1}, {.n = n2}}};
    return plan_fourier(plan, &problem, batch, options);
}

gyre_status gyre_plan_r2r(gyre_plan *plan, gyre_precision precision, gyre_direction direction,
                          int32_t rank, const int64_t *lengths, const gyre_r2r_kind *kinds,
                          int64_t batch, const gyre_options *options) {
    GY_TRY(gy_check_pointer("plan", plan));
    *plan = 0;
    GY_TRY(gy_check_range("rank", rank, 0, GYRE_MAX_RANK));
    if (rank > 0) {
        GY_TRY(gy_check_pointer("lengths", lengths));
        GY_TRY(gy_check_pointer("kinds", kinds));
    }
    gyre_problem problem = {
        .kind = GYRE_R2R, .precision = precision, .direction = direction, .rank = rank};
    for (int i = 0; i < rank; i++) {
        GY_TRY(gy_check_length("an entry of lengths", lengths[i]));
        problem.dims[i].n = lengths[i];
        problem.r2r_kinds[i] = kinds[i];
    }
    return plan_packed(plan, &problem, batch, options);
}
