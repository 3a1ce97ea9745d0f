/* Prints a sweep's passes. */
#ifndef GYRE_GPU_EMIT_PASSES_H
#define GYRE_GPU_EMIT_PASSES_H

#include "gpu/emit/printer.h"

void gy_print_butterflies(gy_printer *p);

/* The statements that transform a group's lines in one turn. */
void gy_print_passes(gy_printer *p);

#endif
