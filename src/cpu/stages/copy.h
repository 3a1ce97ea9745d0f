/* A step that transforms nothing. */
#ifndef GYRE_CPU_STAGES_COPY_H
#define GYRE_CPU_STAGES_COPY_H

#include "cpu/stages/line.h"
#include "plan/steps.h"

/* `loops` is the step's, and is changed. */
void gy_emit_copy_step(gy_builder *b, const gy_placed_step *placed, gy_batch loops[GY_MAX_DIMS],
                       int count, gy_array src, gy_array dst);

#endif
