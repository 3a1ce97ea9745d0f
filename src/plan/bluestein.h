/* Bluestein's algorithm: a complex transform of any length as a convolution. */
#ifndef GYRE_PLAN_BLUESTEIN_H
#define GYRE_PLAN_BLUESTEIN_H

#include "plan/step.h"

/* Fewer inputs or outputs allow a shorter convolution. */
extern const gy_rewrite gy_bluestein;

#endif
