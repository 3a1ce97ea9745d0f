/* All that a case with stages or a job reads and must write, in long double and by the words of
 * gyre.h. One model serves every instruction set. */
#ifndef CONFORMANCE_MODEL_H
#define CONFORMANCE_MODEL_H

#include "arrays.h"
#include "case_job.h"
#include "reference.h"
#include "storage.h"

/* Who uses an element. A row is a turn of the loops, or a job's channel. */
enum { FIRST_ROW = 1, OTHER_ROWS = 2 };

/* An array as it lies in memory. Offsets count elements from its pointer. An input's element gets
 * its value when it is first read, so those that nothing may read have none. */
typedef struct image {
    format format;
    bool is_complex;
    int64_t low, high; /* the first offset and the last */
    wide *values;      /* NULL if there is no such array */
    uint8_t *users;
    uint64_t seed;
    double (*source)(int64_t index); /* in place of random numbers */
} image;

/* A window or a filter, and the weights of bands, follow the arrays of a call. */
enum { TAPS = CALL_ARRAYS, WEIGHTS, IMAGES };

typedef struct model {
    const test_case *c;
    uint64_t seed;
    image images[IMAGES];
    const char *bound_name;
    double bound;          /* in eps */
    long double energy;    /* of the size that the error is relative to, over all outputs */
    double *error_weights; /* for each output from the lowest; NULL: 1 */
    int64_t repeats;       /* how often each row recurs, with the same error */
} model;

void model_stages(model *m);
void model_analysis(model *m); /* a short-time transform, or Welch's method */
void model_synthesis(model *m);
void model_convolution(model *m); /* or a convolver */
void model_chirp_z(model *m);
void model_free(model *m);

/* Makes an image that covers `rank` axes. */
image *model_add(model *m, int which, gyre_storage storage, bool is_complex, int rank,
                 const int64_t *counts, const int64_t *strides);

/* The same for a side of a job, whose `strides` are made packed if they are all 0. */
image *model_add_side(model *m, side which, gyre_storage storage, bool is_complex, int rank,
                      const int64_t *counts, int64_t *strides);

wide image_read(image *array, int64_t offset, int64_t row);
void image_add(image *array, int64_t offset, int64_t row, wide term);

/* An input's element with its bias. */
wide model_input(model *m, int64_t offset, int64_t row, double bias);

/* The transform's number that an element is, for a start as in gyre_problem. */
int64_t number_of(int64_t element, int64_t count, int64_t extent, int64_t start, bool is_halved);

/* Transforms `rows` packed arrays of the case's lengths in place, unscaled. Of the halved side of
 * C2R only the first half is read. */
void model_transform(const test_case *c, wide *data, int64_t rows);

long double mean_norm(const wide *values, int64_t count);

/* A value, and the square of the size that it would have if nothing cancelled. */
typedef struct sized {
    wide value;
    long double energy;
} sized;

void model_add_bands(model *m, int64_t count, int64_t outputs);

/* Applies power and bands to a line of `count` values, and adds it to the output. */
void model_store_line(model *m, sized *line, int64_t count, gyre_output output, int64_t offset,
                      int64_t stride, int64_t row);

/* Sets the bound of a transform's values, or that of what is made from them. */
void model_bound_transform(model *m, const char *name, bool is_reduced);

#endif
