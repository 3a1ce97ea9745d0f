/* Prints how a group finds its lines. */
#ifndef GYRE_GPU_EMIT_LINES_H
#define GYRE_GPU_EMIT_LINES_H

#include "gpu/emit/printer.h"

/* The type `line`, and `line_at(x, turn, slot)`. Also counts the launch's groups. */
void gy_print_lines(gy_printer *p);

#endif
