/* The instruction set that new programs use: the best that the processor has, or the one that
 * GYRE_ISA names at the time of the call. Both functions fail if that one is unknown or absent. */
#ifndef GYRE_CPU_ISA_SELECT_H
#define GYRE_CPU_ISA_SELECT_H

#include "cpu/kernels.h"
#include "gyre.h"

/* The kernels to choose from, widest first; the last are the baseline's. */
gyre_status gy_select_kernels(gyre_precision precision, const gy_kernels *widths[GY_MAX_WIDTHS],
                              int *count);

gyre_status gy_cpu_instruction_set(const char **name);

#endif
