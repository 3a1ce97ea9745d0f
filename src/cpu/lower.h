/* Turns a problem's steps into ops. */
#ifndef GYRE_CPU_LOWER_H
#define GYRE_CPU_LOWER_H

#include "cpu/builder.h"
#include "plan/steps.h"

void gy_lower(gy_builder *b, const gy_steps *steps, bool is_cold);

#endif
