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
    int64_t row_used; /* real numbers, without the padding at its end */
    int64_t row_pitch;
    int64_t last_length; /* elements along the last dimension */
    int64_t place_reals; /* of one index along the last dimension, with all interleaved columns */
    int step;            /* in such places; the ones between are not used */
    bool complex_values;
} side;

typedef struct arrays {
    gyre_problem problem;
    side in;
    side out;
    bool split;
    bool in_place;
} arrays;

/* The elements whose indices are all 0, as a library is given them. */
typedef struct origins {
    void *in, *in_imag;
    void *out, *out_imag;
} origins;

size_t real_bytes(gyre_precision precision);

/* Whether every row starts at the same address on both sides, as the peers need it in place. */
bool fits_in_place(const bench_case *subject);

/* Gives the problem and the sides' sizes, and no memory. */
arrays lay_out_arrays(const bench_case *subject, const bench_options *options);

arrays create_arrays(const bench_case *subject, const bench_options *options);
void destroy_arrays(arrays *data);
origins origins_of(const arrays *data);

/* The same random values on each call. For C2R they are the spectrum of a real signal. */
void fill_input(const arrays *data);

/* Fills the output with NaN, to expose values that are left unwritten. */
void dirty_output(const arrays *data);

/* Whether some library may overwrite the input. */
bool changes_input(const arrays *data);

/* Values fed back into an unscaled transform soon overflow. Zeros stay, and cost the same. */
void prepare_for_repeats(const arrays *data);

/* The output's relative L2 distance from a copy of an earlier output. */
double output_distance(const arrays *data, const char *earlier);

/* The most by which two right results differ. */
double allowed_distance(const arrays *data);

#endif
