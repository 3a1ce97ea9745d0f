/* The transforms from real to real, as steps. */
#ifndef GYRE_PLAN_R2R_H
#define GYRE_PLAN_R2R_H

#include "plan/step.h"

/* Its transform is a forward one. No complex factor leads to or from that transform's reals. */
gy_step gy_r2r_step(gy_tables *tables, gy_transform whole, gy_r2r r2r);

#endif
