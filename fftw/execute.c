/* Runs plans, on their own arrays or on new ones. */
#include "plan.h"

static void execute_split(api_plan plan, arrays a);

/* Kept apart, so that the short way saves no registers. */
__attribute__((noinline)) static void execute_in_full(api_plan plan, real *in, real *out) {
    const gyre_kind kind = plan->problem.kind;
    if (plan->methods) {
        plan->methods->execute(plan->state, in, out);
    } else if (plan->problem.split) {
        execute_split(plan, (arrays){in, has_complex_input(kind) ? in + 1 : NULL, out,
                                     has_complex_output(kind) ? out + 1 : NULL});
    } else {
        program_run(plan_program(plan, false, in == out), &(arrays){.in = in, .out = out});
    }
}

static inline void execute_interleaved(api_plan plan, real *in, real *out) {
    if (__builtin_expect(plan->direct && plan->in_place == (in == out), 1)) {
        require_success(gyre_execute(plan->direct, in, out));
    } else {
        execute_in_full(plan, in, out);
    }
}

static void execute_split(api_plan plan, arrays a) {
    arrays pairs = a;
    gyre_direction direction = GYRE_FORWARD;
    if (!plan->problem.split && arrays_interleave(plan->problem.kind, &pairs, &direction) &&
        direction == plan->problem.direction) {
        execute_interleaved(plan, pairs.in, pairs.out);
    } else {
        program_run(plan_program(plan, true, is_in_place(&a)), &a);
    }
}

__attribute__((noinline)) static void execute_as_planned(api_plan plan) {
    if (plan->methods) {
        plan->methods->execute(plan->state, plan->arrays.in, plan->arrays.out);
    } else {
        program_run(plan_program(plan, plan->problem.split, plan->in_place), &plan->arrays);
    }
}

void X(execute)(api_plan plan) {
    if (__builtin_expect(plan->direct != 0, 1)) {
        require_success(gyre_execute(plan->direct, plan->arrays.in, plan->arrays.out));
    } else {
        execute_as_planned(plan);
    }
}

void X(execute_dft)(api_plan plan, pair *in, pair *out) {
    execute_interleaved(plan, (real *)in, (real *)out);
}

void X(execute_dft_r2c)(api_plan plan, real *in, pair *out) {
    execute_interleaved(plan, in, (real *)out);
}

void X(execute_dft_c2r)(api_plan plan, pair *in, real *out) {
    execute_interleaved(plan, (real *)in, out);
}

void X(execute_r2r)(api_plan plan, real *in, real *out) {
    execute_interleaved(plan, in, out);
}

void X(execute_split_dft)(api_plan plan, real *ri, real *ii, real *ro, real *io) {
    execute_split(plan, (arrays){ri, ii, ro, io});
}

void X(execute_split_dft_r2c)(api_plan plan, real *in, real *ro, real *io) {
    execute_split(plan, (arrays){in, NULL, ro, io});
}

void X(execute_split_dft_c2r)(api_plan plan, real *ri, real *ii, real *out) {
    execute_split(plan, (arrays){ri, ii, out, NULL});
}
