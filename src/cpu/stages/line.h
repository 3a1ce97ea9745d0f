/* A line: one transform of a batch, and where its input and output lie. */
#ifndef GYRE_CPU_STAGES_LINE_H
#define GYRE_CPU_STAGES_LINE_H

#include "cpu/builder.h"
#include "plan/step.h"

typedef struct gy_view {
    gy_array at;
    ptrdiff_t stride;
} gy_view;

typedef struct gy_line {
    gyre_kind kind;
    int64_t n;
    int64_t in_length;
    int64_t out_length; /* the outputs that matter, though all may be written */
    int sign;
    double scale;
    const gy_step *mapped; /* the step, if its ports have maps */
    gyre_algorithm algorithm;
    gy_view src, dst;
    bool aliased;    /* the output may lie on the input */
    bool disposable; /* the input may serve as scratch */
    bool has_room;   /* the input is scratch, with room for its padding */
    bool is_cold;    /* the arrays are not in the second cache */
} gy_line;

/* A dimension that is looped over, with steps in bytes. */
typedef struct gy_batch {
    int64_t count;
    ptrdiff_t src, dst;
} gy_batch;

static inline bool gy_reads_reals(const gy_line *line) {
    return !gy_side_is_complex(line->kind, GY_INPUT);
}

static inline bool gy_writes_reals(const gy_line *line) {
    return !gy_side_is_complex(line->kind, GY_OUTPUT);
}

static inline int64_t gy_input_count(const gy_line *line) {
    return gy_transform_of(line->kind, line->n, line->sign).inputs;
}

static inline int64_t gy_output_count(const gy_line *line) {
    return gy_transform_of(line->kind, line->n, line->sign).outputs;
}

static inline bool gy_is_contiguous(const gy_builder *b, gy_view view) {
    return gy_is_interleaved(b, view.at) && view.stride == b->complex_size;
}

static inline ptrdiff_t gy_element_size(const gy_builder *b, const gy_line *line, gy_side side) {
    return gy_side_is_complex(line->kind, side) ? b->complex_size : b->real_size;
}

/* Whether a side is contiguous, and interleaved if it is complex. */
static inline bool gy_is_row(const gy_builder *b, const gy_line *line, gy_side side) {
    const gy_view view = side == GY_INPUT ? line->src : line->dst;
    return gy_side_is_complex(line->kind, side) ? gy_is_contiguous(b, view)
                                                : view.stride == b->real_size;
}

/* Contiguous complex numbers that are only costed with, and so need not be reserved. */
static inline gy_view gy_any_contiguous(const gy_builder *b) {
    return (gy_view){gy_interleaved(b, (gy_ref){0, GY_SCRATCH}), b->complex_size};
}

static inline gy_view gy_scratch_line(gy_builder *b, int64_t count) {
    return (gy_view){gy_interleaved(b, gy_scratch(b, count * b->complex_size)), b->complex_size};
}

#endif
