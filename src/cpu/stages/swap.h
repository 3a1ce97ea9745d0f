/* Transposes a square where it lies. */
#ifndef GYRE_CPU_STAGES_SWAP_H
#define GYRE_CPU_STAGES_SWAP_H

#include "cpu/builder.h"

/* `square` has all but its block, and a side of at least 2. */
void gy_emit_swap(gy_builder *b, gy_ref at, gy_swap_args square);

#endif
