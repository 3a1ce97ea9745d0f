/* A problem with stages, in normal form. The short-time transform and Welch's method are such
 * problems too. All strides are in bytes, and arrays of two are by side. */
#ifndef GYRE_PLAN_JOBS_STAGED_H
#define GYRE_PLAN_JOBS_STAGED_H

#include "plan/format.h"

enum { GY_MAX_STAGED_LOOPS = 2 * GYRE_MAX_RANK };

typedef struct gy_strides {
    ptrdiff_t array, factors;
} gy_strides;

/* Elements of an array, and the first of the transform's numbers that they are. */
typedef struct gy_range {
    int64_t element, number, count;
} gy_range;

/* One side of a transformed axis. */
typedef struct gy_reach {
    int64_t extent;     /* the transform's numbers: n, or n/2+1 */
    int64_t count;      /* the array's elements, before any bands */
    gy_range ranges[2]; /* which cover those in order; the second may be empty */
    gy_strides strides;
    ptrdiff_t own_factors; /* where its vector of separable factors starts */
} gy_reach;

typedef struct gy_staged_axis {
    int64_t n;
    gyre_r2r_kind r2r;
    gy_reach sides[2];
} gy_staged_axis;

typedef struct gy_staged_loop {
    int64_t count;
    gy_strides strides[2];
    bool is_framed; /* it moves through the input as gy_framing says, and has no stride there */
    bool is_summed; /* it has no stride in the output, but moves by `hop` along `axis` */
    int axis;
    int64_t hop;
} gy_staged_loop;

typedef struct gy_stages {
    gy_format format; /* a real input of C2C has imaginary parts of 0 */
    gyre_factor_type factor_type;
    bool separable;
    const void *factors; /* NULL: the call's */
    bool is_cached;      /* a small work array */
    bool is_scratch;     /* packed rows in the cache, which the transform may work in */
} gy_stages;

/* Frame f starts at sample f hop - lead, which may lie outside the signal. */
typedef struct gy_framing {
    int64_t samples, hop, lead;
    bool reflects;
} gy_framing;

/* What becomes of finished sums along the first axis. Index `skip` is the output's first, and it
 * has `length`. In rank 1, the first `head` sums and `tail` from `tail_first` on have weights. */
typedef struct gy_finish {
    int64_t skip, length;
    int64_t head, tail_first, tail;
    const void *weights;
} gy_finish;

typedef struct gy_staged {
    gyre_kind kind;
    gyre_precision precision;
    gyre_direction direction;
    gyre_algorithm algorithm;
    double scale;
    int rank; /* at least 1 */
    int loop_rank;
    gy_staged_axis axes[GYRE_MAX_RANK];
    gy_staged_loop loops[GY_MAX_STAGED_LOOPS];
    gy_stages sides[2];
    gy_framing framing;
    bool removes_mean; /* only in rank 1, with real factors that all loops share */
    gyre_output output;
    gyre_bands bands; /* its weights are the caller's, so only for planning */
    gy_finish finish;
} gy_staged;

/* `start` is as in gyre_problem. */
gy_reach gy_reach_of(int64_t extent, int64_t count, int64_t start, bool is_halved);

/* Whether element j is number j, for all numbers. */
static inline bool gy_is_whole(const gy_reach *reach) {
    return reach->ranges[0].count == reach->extent;
}

/* The output's elements along an axis, for one transform. */
static inline int64_t gy_stored_count(const gy_staged *problem, int axis) {
    return axis == problem->rank - 1 && problem->bands.count ? problem->bands.count
                                                             : problem->axes[axis].sides[1].count;
}

/* Whether a transform could read or write the side as it lies. */
bool gy_side_is_plain(const gy_staged *problem, gy_side side);

/* Makes the output a native array of packed rows, whose last axis has room for `row` elements.
 * Returns the bytes of one transform. The loops' strides stay. */
ptrdiff_t gy_pack_output(gy_staged *problem, int64_t row);

/* Divides a problem of rank 2 or more, which has no bands or sums, into one along its outermost
 * axis and one along the others, with a work array between them. Each loops only over the lines
 * that the other needs or gives. Returns the work array's bytes. */
int64_t gy_halve_staged(const gy_staged *problem, gy_staged halves[2]);

#endif
