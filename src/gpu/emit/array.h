/* Prints the first link of a chain, which reaches an array as it is stored. */
#ifndef GYRE_GPU_EMIT_ARRAY_H
#define GYRE_GPU_EMIT_ARRAY_H

#include "gpu/emit/printer.h"

const char *gy_number_type(const gy_gpu_array *array);
const char *gy_pair_type(const gy_gpu_array *array);

/* `in_pairs` takes reals j and j + 1 at once, for an even j. Returns whether a line is easy only if
 * its pairs are aligned. */
bool gy_print_array(gy_printer *p, gy_side side, bool in_pairs);

#endif
