/* Which lengths a forced algorithm serves, on every device. */
#ifndef GYRE_PLAN_ALGORITHM_H
#define GYRE_PLAN_ALGORITHM_H

#include "plan/problem.h"

enum { GY_LARGEST_BUTTERFLY_PRIME = 13, GY_MAX_MATRIX_RADIX = 199 };

gyre_status gy_check_algorithm(const gy_problem *problem, gyre_algorithm algorithm);

#endif
