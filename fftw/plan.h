/* What an fftw_plan points to. */
#ifndef GYRE_FFTW_PLAN_H
#define GYRE_FFTW_PLAN_H

#include <stdatomic.h>

#include "external.h"
#include "program.h"

struct X(plan_s) {
    /* The one interleaved Gyre plan that serves the planned placement by itself, or 0. */
    gyre_plan direct;
    bool in_place;
    arrays arrays;
    /* By split, then by in place. Planning makes one. FFTW forbids calls that need another, but
     * often gets them right, so the first such call makes it. */
    _Atomic(program *) programs[2][2];
    gyre_options options;
    problem problem;
    /* A plan of the MPI library's has these, and no programs. */
    const external_methods *methods;
    void *state;
    bool is_from_wisdom;
    atomic_int copies; /* that fftw_copy_plan has given and that are not yet destroyed */
};

/* NULL for an invalid or impossible problem. May restate `*p`. */
api_plan plan_create(problem *p, arrays a, unsigned flags);

/* The program for a call. */
const program *plan_program(api_plan plan, bool split, bool in_place);

#endif
