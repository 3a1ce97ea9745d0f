/* The transforms from real to real in long double, on top of the reference DFT. */
#ifndef CONFORMANCE_REFERENCE_R2R_H
#define CONFORMANCE_REFERENCE_R2R_H

#include <stdbool.h>

#include "gyre.h"
#include "reference.h"

/* The kind that computes `kind` in this direction. A kind of 0, here and below, is a plain DFT. */
gyre_r2r_kind r2r_directed(gyre_r2r_kind kind, gyre_direction direction);

int64_t r2r_period(gyre_r2r_kind kind, int64_t n);

/* How far n lies above the length whose factors decide the algorithm. */
int r2r_excess(gyre_r2r_kind kind);

/* Transforms, in place, the middle axis of a packed array of outer by n by inner real values. */
void reference_r2r(wide *data, int64_t outer, int64_t n, int64_t inner, gyre_r2r_kind kind,
                   bool orthogonal);

#endif
