/* A step with maps, one line at a time. */
#ifndef GYRE_CPU_SCHEMES_STAGED_H
#define GYRE_CPU_SCHEMES_STAGED_H

#include "cpu/schemes/choose.h"

/* These take the scale from the line alone. `inner` gets the choice for the step's transform. */
double gy_staged_cycles(gy_builder *b, const gy_step *step, const gy_line *line, gy_choice *inner);
void gy_emit_staged(gy_builder *b, const gy_step *step, gy_line line);

#endif
