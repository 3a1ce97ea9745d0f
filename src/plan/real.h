/* The rewrites of R2C and C2R. None packs two lines together, so a NaN stays in its own. */
#ifndef GYRE_PLAN_REAL_H
#define GYRE_PLAN_REAL_H

#include "plan/step.h"

/* An even length, as the complex transform of its reals taken in pairs. */
extern const gy_rewrite gy_halving;

/* An odd length, as a complex transform of the same. */
extern const gy_rewrite gy_widening;

/* An odd length, as a forward R2C of the same. For C2R, complex factors lead to that transform's
 * reals. */
extern const gy_rewrite gy_forward_r2c;

#endif
