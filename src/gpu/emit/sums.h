/* Prints all that adds a line's elements up, or the values of several lines. */
#ifndef GYRE_GPU_EMIT_SUMS_H
#define GYRE_GPU_EMIT_SUMS_H

#include "gpu/emit/printer.h"

/* The functions that the statements below call, if the sweep has any sums. */
void gy_print_sum_functions(gy_printer *p);

/* All statements of a sweep whose nest has terms. */
void gy_print_reduction(gy_printer *p);

/* Those of any other: its turns, with the means before the passes and the collection after them. */
void gy_print_turns(gy_printer *p);

#endif
