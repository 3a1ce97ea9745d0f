/* The strides and arrays of one case, which all libraries share. */
#ifndef BENCH_ARRAYS_H
#define BENCH_ARRAYS_H

#include "options.h"

/* The input or the output, as rows of real numbers in one plane or, if split, two. */
typedef struct side {
    char *allocation;
    char *real;
    char *imag;       /* NULL unless split */
    size_t bytes;     /* from `real` to the end of the last plane */
    int64_t rows;     /* in each plane */
    int64_t row_used; /* real numbers, without the padding */
    int64_t row_pitch;
    int64_t last_length; /* elements along the last dimension */
    bool complex_values;
} side;

typedef struct arrays {
    gyre_problem problem;
    side in;
    side out;
    bool split;
    bool in_place;
} arrays;

arrays create_arrays(const bench_case *subject, const bench_options *options);
void destroy_arrays(arrays *data);

/* The same random values on each call. For C2R they are the spectrum of a real signal. */
void fill_input(const arrays *data);

/* The output's relative L2 distance from a copy of an earlier output. */
double output_distance(const arrays *data, const char *earlier);

/* The most by which two right results differ. */
double allowed_distance(const arrays *data);

#endif
