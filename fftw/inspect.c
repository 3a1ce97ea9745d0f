/* What a program can read back: the version, and a plan's text and cost. */
#include <math.h>
#include <stdlib.h>

#include "plan.h"

/* A program that was linked with FFTW has room for copies of FFTW's strings, and the loader cuts
 * longer ones short with a warning. So these must not grow. */
const char X(version)[] = "fftw-3.3.10-gyre";
const char X(cc)[] = "cc";
const char X(codelet_optim)[] = "";

static void print_stage(const stage *s, FILE *file) {
    for (int i = s->loop_count - 1; i >= 0; i--) {
        fprintf(file, "%lld times: ", (long long)s->loops[i].n);
    }
    size_t length = 0;
    char *text = gyre_describe(s->plan, NULL, 0, &length) == GYRE_OK ? malloc(length + 1) : NULL;
    if (text && gyre_describe(s->plan, text, length + 1, NULL) == GYRE_OK) {
        fputs(text, file);
    }
    free(text);
}

void X(fprint_plan)(api_plan plan, FILE *file) {
    if (plan->methods) {
        plan->methods->print(plan->state, file);
        return;
    }
    const program *planned = plan_program(plan, plan->problem.split, plan->in_place);
    fputs(planned->stage_count ? "(gyre\n" : "(gyre: nothing to do", file);
    for (int i = 0; i < planned->stage_count; i++) {
        print_stage(&planned->stages[i], file);
    }
    fputc(')', file);
}

void X(print_plan)(api_plan plan) {
    X(fprint_plan)(plan, stdout);
}

char *X(sprint_plan)(api_plan plan) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (stream) {
        X(fprint_plan)(plan, stream);
        (void)fclose(stream);
    }
    return text;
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
