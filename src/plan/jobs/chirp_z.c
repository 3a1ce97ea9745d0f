/* Checks a chirp-z transform, and computes its factors. */
#include "plan/jobs/chirp_z.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "plan/jobs/common.h"

enum { MOST_STEEP_FACTORS = 1 << 22 };

/* `turns` times an integer, modulo 1, in units of 2^-64. Integers wrap as angles do, so a large
 * multiple loses nothing. */
static uint64_t angle_of(double turns, int64_t times) {
    const double scaled = (turns - rint(turns)) * 0x1p63;
    const double whole = trunc(scaled);
    return 2 * ((uint64_t)(int64_t)whole * (uint64_t)times +
                (uint64_t)(int64_t)((scaled - whole) * (double)times));
}

/* An exponent can reach 700, and in a double its rounding would cost as many units. */
static double spiral_size(const gy_job *job, int64_t j, int64_t halves) {
    const gy_extended exponent = gy_plus(gy_times(job->log_radius, gy_extend((double)-j)),
                                         gy_times(job->log_ratio, gy_extend((double)halves / -2)));
    const double size = exp(exponent.high);
    return size + size * exponent.low;
}

gy_complex gy_chirp_z_factor(const gy_job *job, int64_t j, int64_t halves) {
    const gyre_chirp_z *chirp_z = &job->chirp_z;
    const uint64_t angle = 0 - angle_of(chirp_z->start, j) - angle_of(chirp_z->step / 2, halves);
    const uint64_t quarters = (angle + (UINT64_C(1) << 61)) >> 62;
    const double rest = (double)(int64_t)(angle - (quarters << 62)) * (2 * M_PI * 0x1p-64);
    gy_complex z = {cos(rest), sin(rest)};
    z = quarters & 1 ? (gy_complex){-z.im, z.re} : z;
    double size = quarters & 2 ? -1 : 1;
    if (chirp_z->radius != 1 || chirp_z->ratio != 1) {
        size *= spiral_size(job, j, halves);
    }
    return gy_scaled(z, size);
}

bool gy_is_steep(const gyre_chirp_z *chirp_z) {
    const double most =
        (double)(chirp_z->samples > chirp_z->bins ? chirp_z->samples : chirp_z->bins);
    return fabs(log(chirp_z->ratio)) * most * most > 2;
}

static gyre_status take_size(const char *name, double *size) {
    if (!(*size >= 0 && isfinite(*size))) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is %g, but must be finite and not negative",
                       name, *size);
    }
    *size = *size > 0 ? *size : 1;
    return GYRE_OK;
}

static gyre_status check_range(const gyre_chirp_z *c) {
    const double smallest = log(c->radius) + fmin(0, log(c->ratio) * (double)(c->bins - 1));
    const double digits = -smallest * (double)(c->samples - 1) / M_LN10;
    /* The rest of the range is left for the input and for sums. */
    const int limit = (c->precision == GYRE_F32 ? FLT_MAX_10_EXP : DBL_MAX_10_EXP) - 10;
    if (digits > limit) {
        return gy_fail(GYRE_ERROR_TOO_LARGE,
                       "the range is exceeded: with radius %g and ratio %g, z^-j reaches 1e%.0f, "
                       "past this precision's limit of 1e%d",
                       c->radius, c->ratio, digits, limit);
    }
    if (gy_is_steep(c) && c->samples * c->bins > MOST_STEEP_FACTORS) {
        return gy_fail(GYRE_ERROR_TOO_LARGE,
                       "the range is exceeded: a spiral with ratio %.17g is too steep for %" PRId64
                       " samples and %" PRId64 " bins, whose product is past 2^22",
                       c->ratio, c->samples, c->bins);
    }
    return GYRE_OK;
}

gyre_status gy_chirp_z_job(gy_job *job, const gyre_chirp_z *chirp_z, const gyre_options *options) {
    job->name = "chirp-z transform";
    job->kind = GY_CHIRP_Z_JOB;
    job->chirp_z = *chirp_z;
    gyre_chirp_z *c = &job->chirp_z;
    GY_TRY(gy_begin_job(job, c->precision, c->channels, options));
    GY_TRY(gy_check_range("is_complex", c->is_complex, 0, 1));
    GY_TRY(gy_check_size("samples", c->samples, 1, GY_MAX_LENGTH / 2));
    GY_TRY(gy_check_size("bins", c->bins, 1, GY_MAX_LENGTH / 2));
    GY_TRY(gy_check_finite("start", c->start));
    GY_TRY(gy_check_finite("step", c->step));
    GY_TRY(take_size("radius", &c->radius));
    GY_TRY(take_size("ratio", &c->ratio));
    job->log_radius = gy_logarithm(c->radius);
    job->log_ratio = gy_logarithm(c->ratio);
    c->channels = job->shape.loops.dims->n;
    GY_TRY(gy_check_product("channels times the sum of samples and bins",
                            (double)c->channels * (double)(c->samples + c->bins)));
    GY_TRY(check_range(c));
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        job->shape.sides[side] = (gy_array_shape){
            .format = gy_format_of(c->precision, GYRE_STORAGE_NATIVE,
                                   side == GY_OUTPUT || c->is_complex, options->layout),
            .rank = 1,
            .counts = {side == GY_INPUT ? c->samples : c->bins}};
        gy_take_strides(job, side, side == GY_INPUT ? c->in_strides : c->out_strides, 1);
    }
    GY_TRY(gy_check_shape(job, "in_strides", "out_strides"));
    job->works_in_place = gy_turns_are_apart(&job->shape);
    return GYRE_OK;
}
