/* Holds a case to the reference and the error bound. */
#ifndef CONFORMANCE_CHECK_H
#define CONFORMANCE_CHECK_H

#include <float.h>

#include "suite.h"

static inline double epsilon_of(gyre_precision precision) {
    return precision == GYRE_F32 ? FLT_EPSILON : DBL_EPSILON;
}

/* A plain transform's error bound is the product of eps and these two. */
double bound_unit(const test_case *c);   /* sqrt(max(2, log2 N)) */
double bound_factor(const test_case *c); /* c */

long double scale_of(const test_case *c);

/* Also sets a digest of each row's output bits, unless `digests` is NULL. */
verdict check_values(const test_case *c, uint64_t *digests);

/* Whether the case's algorithm serves all of its lengths, by the promises of gyre.h. */
bool is_servable(const test_case *c);

/* Submits a case that must give the right values if it is servable, and else be refused. */
void submit_case(const test_case *c);

#endif
