/* Overlaps memory traffic with arithmetic.
 *
 * A batch of short rows is read in one burst, transformed in cache, and written in another burst,
 * none of them long enough for the processor's prefetchers. So the ops of one round of the loop
 * fetch, at an even rate, what the next round will read and write. */
#ifndef GYRE_CPU_STAGES_PREFETCH_H
#define GYRE_CPU_STAGES_PREFETCH_H

#include "cpu/stages/line.h"

/* For a round whose ops start at `first_op`, and that transforms `round.count` lines. */
void gy_prefetch_next_round(gy_builder *b, int first_op, const gy_line *line, gy_batch round);

/* Runs a list whose ops, unless they fetch already, share `bytes` from each of two addresses on. */
void gy_run_fetching(const gy_op *ops, const gy_frame *frame, const uintptr_t wanted[2],
                     ptrdiff_t bytes);

#endif
