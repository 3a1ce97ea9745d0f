/* Turns a problem's steps into ops. */
#ifndef GYRE_CPU_LOWER_H
#define GYRE_CPU_LOWER_H

#include "cpu/builder.h"
#include "plan/steps.h"

void gy_lower(gy_builder *b, const gy_problem *problem, gyre_algorithm algorithm,
              const gy_steps *steps);

/* A step that transforms nothing. */
void gy_lower_copy(gy_builder *b, const gy_step *step, int dim_count, gy_array src, gy_array dst);

#endif
