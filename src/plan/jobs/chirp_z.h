/* The factors of a chirp-z transform.
 *
 * With z[k] = a / w^k and jk = (j^2 + k^2 - (k-j)^2) / 2, it is a convolution with chirps around
 * it: X[k] = c[k] sum_j (x[j] a^-j c[j]) / c[k-j], where c[t] = w^(t^2/2). */
#ifndef GYRE_PLAN_JOBS_CHIRP_Z_H
#define GYRE_PLAN_JOBS_CHIRP_Z_H

#include "math/roots.h"
#include "plan/jobs/job.h"

/* a^-j w^(halves/2), for a `halves` of either sign. */
gy_complex gy_chirp_z_factor(const gy_job *job, int64_t j, int64_t halves);

/* A steep spiral's chirps differ so much in size that the convolution would lose digits. It must
 * be summed directly, and is small enough for a table of all its factors. */
bool gy_is_steep(const gyre_chirp_z *chirp_z);

#endif
