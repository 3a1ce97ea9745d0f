/* How the MPI library makes plans that fftw_execute and the other calls on plans accept. */
#ifndef GYRE_FFTW_EXTERNAL_H
#define GYRE_FFTW_EXTERNAL_H

#include "base/draft.h"
#include "problem.h"

typedef struct external_methods {
    /* Returns the state that the others take, or NULL. If planning has already failed it is called
     * with NULL options, so that it can tell the other processes. */
    void *(*create)(const void *request, const gyre_options *options);
    void (*execute)(const void *state, real *in, real *out);
    void (*print)(const void *state, gy_draft *draft);
    void (*destroy)(void *state);
} external_methods;

typedef struct external_order {
    const external_methods *methods;
    const void *request;
    uint64_t key; /* in the wisdom */
    /* For the costs and the placement, so only its kind, lengths and elements count. */
    problem share;
} external_order;

/* Exported for that library alone; no part of the interface. */
GYRE_API api_plan X(gyre_plan_external)(const external_order *order, arrays a, unsigned flags);

#endif
