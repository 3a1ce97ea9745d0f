/* Applies a port to one line: between the line's array and contiguous numbers in scratch. */
#ifndef GYRE_CPU_STAGES_PORT_H
#define GYRE_CPU_STAGES_PORT_H

#include "cpu/stages/line.h"

typedef struct gy_line_port {
    const gy_port *port;
    gy_side side;
    gy_view array, numbers;
    bool has_complex_numbers;
} gy_line_port;

/* Whether the port only names the array's elements anew, so that the step's transform can work on
 * them where they lie. If so, makes `numbers` that view. */
bool gy_port_as_view(gy_line_port *p, int64_t number_count);

/* The array's elements up to the last one that the port visits. */
int64_t gy_port_reach(const gy_port *port);

/* Such a port may also have its numbers lie on its array. */
static inline bool gy_port_mirrors(const gy_port *port) {
    return port->segment_count && port->segments->mirrors;
}

static inline bool gy_port_needs_contiguous(const gy_port *port) {
    return gy_port_mirrors(port) || (port->segment_count && port->segments->prime);
}

void gy_emit_port(gy_builder *b, const gy_line_port *p);
double gy_port_cycles(const gy_builder *b, const gy_line_port *p);

#endif
