/* A checked job, or problem with stages: all that a back end needs to plan it. */
#ifndef GYRE_PLAN_JOBS_JOB_H
#define GYRE_PLAN_JOBS_JOB_H

#include "base/arena.h"
#include "math/extended.h"
#include "plan/jobs/staged.h"

/* One side's array, without the loops that both sides share. Strides count elements. */
typedef struct gy_array_shape {
    gy_format format;
    int rank;
    int64_t counts[GYRE_MAX_TENSOR_RANK], strides[GYRE_MAX_TENSOR_RANK];
} gy_array_shape;

typedef struct gy_shape {
    gy_loops loops;
    gy_array_shape sides[2];
} gy_shape;

enum { GY_FILTER_RANK = 3 };

/* Output m is value `first + m` of the full convolution. A lower rank has leading axes of 1. */
typedef struct gy_filter_axis {
    int64_t length, taps, first, outputs;
    ptrdiff_t strides[2]; /* in bytes, by side */
} gy_filter_axis;

typedef struct gy_filtering {
    gy_filter_axis axes[GY_FILTER_RANK];
    int64_t channels, filters;
    ptrdiff_t channel_strides[2];
    bool is_complex, is_periodic;
    bool correlates;    /* the filter is to be reversed and conjugated */
    const void *filter; /* the caller's, so only for planning */
} gy_filtering;

typedef enum gy_job_kind { GY_STAGED_JOB, GY_FILTERING_JOB, GY_CHIRP_Z_JOB } gy_job_kind;

typedef struct gy_job {
    const char *name; /* NULL for a problem with stages */
    gy_job_kind kind;
    gyre_precision precision;
    double scale;
    gy_shape shape;
    /* The input's lowest address from its origin, and its bytes from there. */
    ptrdiff_t input_start, input_bytes;
    ptrdiff_t output_bytes;
    bool works_in_place; /* with no copy of the input */
    union {
        gy_staged staged;
        gy_filtering filtering;
        struct {
            gyre_chirp_z chirp_z; /* with no 0 for a 1; its strides are in the shape */
            gy_extended log_radius, log_ratio;
        };
    };
    gy_arena memory; /* copies of the caller's windows and weights */
} gy_job;

/* Each of these fills a job that is all zeros, and leaves its memory to the caller even if it
 * fails. The options are checked. */

/* Also points the problem's fixed factors and weights at the job's copies. */
gyre_status gy_staged_job(gy_job *job, gyre_problem *problem, const gy_loops *loops,
                          const gyre_options *options);
gyre_status gy_stft_job(gy_job *job, const gyre_frames *frames, gyre_direction direction,
                        const gyre_options *options);
gyre_status gy_welch_job(gy_job *job, const gyre_frames *frames, const gyre_options *options);
gyre_status gy_convolution_job(gy_job *job, const gyre_convolution *convolution,
                               const gyre_options *options);
gyre_status gy_chirp_z_job(gy_job *job, const gyre_chirp_z *chirp_z, const gyre_options *options);

/* Whether a problem whose other fields are checked sets any stage. */
bool gy_has_stages(const gyre_problem *problem);

/* The arrays of a checked problem, as if it had no stages. */
void gy_plain_shape(const gyre_problem *problem, gyre_layout layout, gy_shape *shape);

#endif
