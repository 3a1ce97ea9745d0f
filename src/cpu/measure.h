/* Timed planning. */
#ifndef GYRE_CPU_MEASURE_H
#define GYRE_CPU_MEASURE_H

#include "cpu/program.h"

/* As gy_program_create, but with the choices that wisdom holds or that timing finds. */
gyre_status gy_program_measure(const gy_problem *problem, const gyre_options *options,
                               gy_program **program);

#endif
