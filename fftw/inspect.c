/* What a program can read back: the version, and a plan's text and cost. */
#include <math.h>
#include <stdlib.h>

#include "base/draft.h"
#include "plan.h"

/* A program that was linked with FFTW has room for copies of FFTW's strings, and the loader cuts
 * longer ones short with a warning. So these must not grow. */
const char X(version)[] = "fftw-3.3.10-gyre";
const char X(cc)[] = "cc";
const char X(codelet_optim)[] = "";

static void print_stage(const stage *s, gy_draft *draft) {
    for (int i = s->loop_count - 1; i >= 0; i--) {
        gy_draft_printf(draft, "%lld times: ", (long long)s->loops[i].n);
    }
    size_t length = 0;
    char *text = gyre_describe(s->plan, NULL, 0, &length) == GYRE_OK ? malloc(length + 1) : NULL;
    if (text && gyre_describe(s->plan, text, length + 1, NULL) == GYRE_OK) {
        gy_draft_add(draft, text, length);
    }
    free(text);
}

static void print_program(const program *planned, gy_draft *draft) {
    gy_draft_printf(draft, planned->stage_count ? "(gyre\n" : "(gyre: nothing to do");
    for (int i = 0; i < planned->stage_count; i++) {
        print_stage(&planned->stages[i], draft);
    }
    gy_draft_printf(draft, ")");
}

char *X(sprint_plan)(api_plan plan) {
    gy_draft draft = {0};
    if (plan->methods) {
        plan->methods->print(plan->state, &draft);
    } else {
        print_program(plan_program(plan, plan->problem.split, plan->in_place), &draft);
    }
    return gy_draft_finish(&draft, true);
}

void X(fprint_plan)(api_plan plan, FILE *file) {
    char *text = X(sprint_plan)(plan);
    fputs(text ? text : "", file);
    free(text);
}

void X(print_plan)(api_plan plan) {
    X(fprint_plan)(plan, stdout);
}

/* Split radix has two additions for each product. */
void X(flops)(api_plan plan, double *additions, double *products, double *fused) {
    const double operations = problem_operations(&plan->problem);
    *products = floor(operations / 3);
    *additions = operations - *products;
    *fused = 0;
}

/* The operations, and a load and a store for each element. */
double X(estimate_cost)(api_plan plan) {
    const problem *p = &plan->problem;
    return p->empty ? 0 : problem_operations(p) + 2 * p->elements;
}

/* FFTW's wisdom holds no costs, so programs tell by a 0 that a plan came from it. */
double X(cost)(api_plan plan) {
    return plan->is_from_wisdom ? 0 : X(estimate_cost)(plan);
}
