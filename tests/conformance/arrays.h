/* The arrays and the workspace of one case, and a guarded call on them. */
#ifndef CONFORMANCE_ARRAYS_H
#define CONFORMANCE_ARRAYS_H

#include "buffer.h"
#include "suite.h"

/* The real or the imaginary parts of one side. */
typedef struct part {
    const buffer *buffer; /* NULL for the imaginary parts of a real side */
    size_t origin;        /* of the element whose indices are all 0, in bytes into the buffer */
} part;

typedef struct arrays {
    const test_case *c;
    gyre_plan plan;
    gyre_precision precision;
    footprint sides[2];
    part parts[2][2]; /* by side, then real and imaginary */
    buffer buffers[BUFFER_SLOTS];
    size_t array_bytes, workspace_bytes;
} arrays;

/* Plans the case and lays out its arrays. Call arrays_close whatever the verdict. */
verdict arrays_open(arrays *a, const test_case *c);
void arrays_close(arrays *a);

void arrays_blank(const arrays *a);
verdict arrays_execute(const arrays *a);

/* Fails if the call wrote anywhere but to the elements that it may. Erases the output. */
verdict arrays_check_gaps(const arrays *a);

/* `offset` is in reals, as a cursor has it. */
static inline char *arrays_at(const arrays *a, side which, int imaginary, int64_t offset) {
    const part *p = &a->parts[which][imaginary];
    return p->buffer->host + p->origin + offset * (int64_t)real_size(a->precision);
}

#endif
