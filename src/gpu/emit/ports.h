/* Prints any port as a link of a chain. */
#ifndef GYRE_GPU_EMIT_PORTS_H
#define GYRE_GPU_EMIT_PORTS_H

#include "gpu/emit/printer.h"

/* An expression for factor `t` of `count`: from one table, or as a product from two short ones if
 * that would be long or the threads' indices are scattered. */
void gy_print_factor(gy_printer *p, const gy_factors *factors, int64_t count, bool is_scattered,
                     const char *t);

/* Prints nothing for a port without segments. `port` is a copy of one of the step's. */
void gy_print_port(gy_printer *p, gy_side side, const gy_step *step, const gy_port *port);

/* Statements that store bins j and count - j, given those results as `z` and `mirror`. `inner` is
 * the store of a convolution whose factors both still lack, or NULL. */
void gy_print_mirroring_store(gy_printer *p, const gy_segment *s, const gy_segment *inner);

#endif
