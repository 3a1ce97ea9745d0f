/* What a job adds to a sweep, as plain data. Tables are given by their offsets in reals. */
#ifndef GYRE_GPU_EMIT_JOB_RECORDS_H
#define GYRE_GPU_EMIT_JOB_RECORDS_H

#include "gpu/emit/launch.h"

typedef enum gy_edge { GY_ZEROS, GY_REFLECTED, GY_PERIODIC } gy_edge;

/* Element e of a line is sample first + step e of the array, from the line's own offset on. */
typedef struct gy_signal {
    int64_t samples; /* 0: the array is no signal */
    int64_t first, step;
    gy_edge edge;
    int64_t twin; /* if not 0, the imaginary part of real samples is so many elements away */
} gy_signal;

/* Strides and offsets count factors. */
typedef struct gy_end_factors {
    gyre_factor_type type;
    bool are_fixed; /* in the table; otherwise the call's */
    int64_t table, start, stride;
} gy_end_factors;

typedef enum gy_mean { GY_MEAN_STAYS, GY_OWN_MEAN, GY_GIVEN_MEAN } gy_mean;

/* All that lies between an array's elements and the numbers of a step. Zeros stand for none. */
typedef struct gy_end_stages {
    gy_reach reach; /* without its strides */
    gy_signal signal;
    gy_mean mean;
    gy_gpu_array means; /* if they are given */
    gy_end_factors factors;
    gyre_output output;
    gy_finish finish; /* of sums; its weights are in the table */
    int64_t finish_table;
} gy_end_stages;

/* A convolution's spectrum that the planner has made. */
typedef struct gy_given_spectrum {
    int64_t table, stride; /* a stride of 0 stands for none */
} gy_given_spectrum;

/* For each band three integers: its first bin, its last plus one, and where its weights start. */
typedef struct gy_band_tables {
    int64_t count, runs, weights;
} gy_band_tables;

/* Which of a line's elements its sum takes. Bands and overlaps depend on its output index m. */
typedef struct gy_terms {
    int64_t count;
    gy_band_tables bands;
    int64_t hop, span; /* if there is a hop, those k with m + skip - k hop from 0 to before span */
} gy_terms;

/* A group keeps its lines' values in shared memory, and stores their bands or their sums.
 *
 * For sums, the first dimension of lines is cut into chunks, of which a group takes one in several
 * turns. With no hop it stores the chunk's total. With one it stores the outputs that start in its
 * chunk, and so it also computes the `lead` lines before that. */
typedef struct gy_collection {
    int64_t values; /* of each line; 0 for no collection */
    bool are_complex;
    gy_band_tables bands;
    int64_t turns; /* 0 for no sums */
    int64_t chunks, chunk_stride;
    int64_t hop, lead;
} gy_collection;

static inline int64_t gy_collected_outputs(const gy_collection *collection) {
    return collection->bands.count ? collection->bands.count : collection->values;
}

/* The sums that one turn leaves unfinished for the next. */
static inline int64_t gy_carried_sums(const gy_collection *collection) {
    return collection->hop ? gy_collected_outputs(collection) - collection->hop : 0;
}

#endif
