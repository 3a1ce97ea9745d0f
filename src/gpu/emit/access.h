/* Prints all that happens to a number between memory and the passes. */
#ifndef GYRE_GPU_EMIT_ACCESS_H
#define GYRE_GPU_EMIT_ACCESS_H

#include "gpu/emit/printer.h"

/* `fetch` and `deliver`, which move a number of a line from and to memory; and `times_spectrum`, if
 * the sweep has a product. With a store that mirrors, `deliver` takes the mirror image too. Where
 * `is_easy_in` or `is_easy_out` holds for a line, setting its `is_easy` gives it a shorter way. */
void gy_print_access(gy_printer *p);

#endif
