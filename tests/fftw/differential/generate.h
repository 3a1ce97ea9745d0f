/* Random problems. */
#ifndef GYRE_TESTS_FFTW_GENERATE_H
#define GYRE_TESTS_FFTW_GENERATE_H

#include "problem.h"

/* The same planner and number always give the same problem, and the same values after it. */
problem generate_problem(planner which, int number);

/* Uniform in [-1, 1). */
double generate_value(void);

#endif
