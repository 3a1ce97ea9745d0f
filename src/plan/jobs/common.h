/* What the checks of all jobs share. */
#ifndef GYRE_PLAN_JOBS_COMMON_H
#define GYRE_PLAN_JOBS_COMMON_H

#include "base/error.h"
#include "plan/jobs/job.h"

gyre_status gy_check_finite(const char *name, double value);
gyre_status gy_check_storage(const char *name, gyre_storage storage, gy_side side);

/* Refuses a product of counts, which `what` lists by name, that is past the limit of elements. */
gyre_status gy_check_product(const char *what, double product);

/* Checks and takes the precision, the channels and the scaling of a job that is not a problem. */
gyre_status gy_begin_job(gy_job *job, gyre_precision precision, int64_t channels,
                         const gyre_options *options);

/* Gives a side, whose counts are set, a job's list of strides. That has `listed` entries after the
 * channels', of which a side of lower rank takes the last. */
void gy_take_strides(gy_job *job, gy_side side, const int64_t *strides, int listed);

/* Checks the finished shape, and zeroes the strides that are never used. */
gyre_status gy_check_shape(gy_job *job, const char *in_name, const char *out_name);

/* Whether in place, each turn of the loops writes over no input but its own. */
bool gy_turns_are_apart(const gy_shape *shape);

gyre_status gy_job_keep(gy_job *job, int64_t reals, void **memory);

/* Checks the bands for `outputs` real outputs, and gives them to the staged problem. */
gyre_status gy_take_bands(gy_job *job, gyre_bands bands, int64_t outputs, bool is_complex);

#endif
