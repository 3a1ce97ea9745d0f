/* What the schemes share whose transform is one kernel, straight from the input to the output. */
#ifndef GYRE_CPU_SCHEMES_SHORT_H
#define GYRE_CPU_SCHEMES_SHORT_H

#include "cpu/schemes/choose.h"

typedef struct gy_short_kernel {
    gy_kernel kernel; /* NULL if none serves */
    int width;        /* lines at a time */
    double cycles;    /* for those */
    const void *table;
} gy_short_kernel;

/* For a batch; `rest` runs the lines that do not fill the width of `usual`, one at a time. */
double gy_short_cycles(const gy_builder *b, gy_short_kernel usual, gy_short_kernel rest,
                       gy_batch batch);
void gy_emit_short(gy_builder *b, gy_short_kernel usual, gy_short_kernel rest, const gy_line *line,
                   gy_batch batch);

/* Whether the line is a plain transform of all of its inputs, that butterflies may serve. */
static inline bool gy_suits_butterflies(const gy_line *line) {
    return !line->mapped && line->in_length == gy_input_count(line) &&
           gy_allows(line, GYRE_ALGORITHM_BUTTERFLIES);
}

/* One butterfly for one line, in any layout. */
gy_short_kernel gy_single_kernel(const gy_builder *b, const gy_line *line);

#endif
