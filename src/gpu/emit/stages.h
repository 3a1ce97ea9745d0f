/* Prints the stages of an end as links of its chain. */
#ifndef GYRE_GPU_EMIT_STAGES_H
#define GYRE_GPU_EMIT_STAGES_H

#include "gpu/emit/printer.h"

/* Whether any link lies between the array and the step. */
bool gy_has_stage_links(const gy_nest *nest, gy_side side);

void gy_print_stages(gy_printer *p, gy_side side);

/* If the input's stages allow it, adds a link that gives reals j and j + 1 at once, for an even j.
 * A line is then easy only if its first element is aligned for a pair. */
bool gy_print_paired_stages(gy_printer *p);

/* For a side that has a signal, an expression for whether line `l` lies within that. */
void gy_print_is_inside(gy_printer *p, gy_side side);

#endif
