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

/* After the two sides come their factors, where a call brings them. */
enum { IN_FACTORS = OUTPUT + 1, OUT_FACTORS, CALL_ARRAYS };

/* The room that an array takes, in numbers from its pointer. */
typedef struct span {
    int64_t low, high;
    size_t number_bytes; /* 0 if there is no such array */
    bool is_complex;
} span;

typedef struct arrays {
    const test_case *c;
    gyre_plan plan;
    gyre_precision precision;
    footprint sides[2]; /* of a plain transform only */
    span spans[CALL_ARRAYS];
    part parts[CALL_ARRAYS][2]; /* real and imaginary */
    buffer buffers[BUFFER_SLOTS];
    size_t array_bytes, workspace_bytes;
} arrays;

/* Plans the case and lays out its arrays. Call arrays_close whatever the verdict. */
verdict arrays_open(arrays *a, const test_case *c);
void arrays_close(arrays *a);

/* The two steps of arrays_open, for stages and jobs. `status` is that of making a->plan. */
verdict arrays_place(arrays *a, const test_case *c, const span spans[CALL_ARRAYS]);
verdict arrays_adopt_plan(arrays *a, gyre_status status);

void arrays_blank(const arrays *a);
verdict arrays_execute(const arrays *a);
verdict arrays_execute_by(const arrays *a, gyre_status (*call)(const arrays *a));

/* Fails if the call wrote anywhere but to the elements that it may. Erases the output. */
verdict arrays_check_gaps(const arrays *a);

/* The same, once the caller has blanked the output, and the input if that may change. */
verdict arrays_check_blank(const arrays *a);
bool arrays_input_may_change(const arrays *a);

/* `offset` is in numbers, as a cursor has it. */
static inline char *arrays_at(const arrays *a, int which, int imaginary, int64_t offset) {
    const part *p = &a->parts[which][imaginary];
    return p->buffer->host + p->origin + offset * (int64_t)a->spans[which].number_bytes;
}

#endif
