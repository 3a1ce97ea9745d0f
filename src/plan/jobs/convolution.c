/* Checks a convolution, and reduces its modes and correlation to a part of the full result. */
#include "plan/jobs/convolution.h"

#include <inttypes.h>
#include <string.h>

#include "math/reals.h"
#include "plan/jobs/common.h"

static gyre_status take_axis(const gyre_convolution *c, int d, gy_filter_axis *axis) {
    char length[] = "lengths[#]";
    char taps[] = "taps[#]";
    *strchr(length, '#') = *strchr(taps, '#') = (char)('0' + d);
    GY_TRY(gy_check_size(length, c->lengths[d], 1, GY_MAX_ELEMENTS));
    GY_TRY(gy_check_size(taps, c->taps[d], 1, GY_MAX_LENGTH / 2));
    *axis = (gy_filter_axis){.length = c->lengths[d], .taps = c->taps[d], .outputs = c->lengths[d]};
    const int64_t reach = axis->taps - 1;
    switch (c->mode) {
    case GYRE_FULL:
        axis->outputs += reach;
        break;
    case GYRE_SAME:
        axis->first = reach / 2;
        break;
    case GYRE_VALID:
        axis->first = reach;
        axis->outputs -= reach;
        break;
    default:
        axis->first = c->correlates ? reach : 0;
    }
    if (axis->outputs < 1) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "mode is GYRE_VALID, but %s is %" PRId64 ", more than %s of %" PRId64, taps,
                       axis->taps, length, axis->length);
    }
    return GYRE_OK;
}

gyre_status gy_convolution_job(gy_job *job, const gyre_convolution *convolution,
                               const gyre_options *options) {
    const gyre_convolution *c = convolution;
    GY_TRY(gy_begin_job(job, c->precision, c->channels, options));
    GY_TRY(gy_check_range("is_complex", c->is_complex, 0, 1));
    GY_TRY(gy_check_range("rank", c->rank, 0, GY_FILTER_RANK));
    GY_TRY(gy_check_range("mode", (int)c->mode, GYRE_FULL, GYRE_CIRCULAR));
    GY_TRY(gy_check_range("correlates", c->correlates, 0, 1));
    GY_TRY(gy_check_range("filter_per_channel", c->filter_per_channel, 0, 1));
    job->name = c->correlates ? "correlation" : "convolution";
    job->kind = GY_FILTERING_JOB;
    const gyre_dim *channels = job->shape.loops.dims;
    const gy_filter_axis one = {.length = 1, .taps = 1, .outputs = 1};
    gy_filtering *filtering = &job->filtering;
    *filtering = (gy_filtering){.axes = {one, one},
                                .channels = channels->n,
                                .filters = c->filter_per_channel ? channels->n : 1,
                                .is_complex = c->is_complex,
                                .is_periodic = c->mode == GYRE_CIRCULAR,
                                .correlates = c->correlates,
                                .filter = c->filter};
    const int rank = c->rank ? c->rank : 1;
    gy_filter_axis *axes = filtering->axes + GY_FILTER_RANK - rank;
    gy_array_shape *sides = job->shape.sides;
    double elements = (double)channels->n;
    for (int d = 0; d < rank; d++) {
        GY_TRY(take_axis(c, d, &axes[d]));
        sides[GY_INPUT].counts[d] = axes[d].length;
        sides[GY_OUTPUT].counts[d] = axes[d].outputs;
        elements *= (double)(axes[d].length + axes[d].taps - 1);
    }
    for (int d = rank; d < GY_FILTER_RANK; d++) {
        if (c->lengths[d] || c->taps[d]) {
            return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                           "rank is %d, but lengths[%d] or taps[%d] is set", c->rank, d, d);
        }
    }
    GY_TRY(gy_check_product("channels times the full result's size", elements));
    GY_TRY(gy_check_pointer("filter", c->filter));
    const gy_format format =
        gy_format_of(c->precision, GYRE_STORAGE_NATIVE, c->is_complex, options->layout);
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        sides[side].format = format;
        sides[side].rank = rank;
        gy_take_strides(job, side, side == GY_INPUT ? c->in_strides : c->out_strides, rank);
    }
    GY_TRY(gy_check_shape(job, "in_strides", "out_strides"));
    const ptrdiff_t unit = gy_unit_bytes(&format);
    for (int d = 0; d < rank; d++) {
        axes[d].strides[GY_INPUT] = sides[GY_INPUT].strides[d] * unit;
        axes[d].strides[GY_OUTPUT] = sides[GY_OUTPUT].strides[d] * unit;
    }
    filtering->channel_strides[GY_INPUT] = channels->in_stride * unit;
    filtering->channel_strides[GY_OUTPUT] = channels->out_stride * unit;
    return GYRE_OK;
}

void gy_copy_taps(const gy_job *job, int64_t filter, int64_t first, int64_t count, double scale,
                  void *to) {
    const gy_filtering *f = &job->filtering;
    const gyre_precision precision = job->precision;
    const int64_t taps = gy_tap_count(f);
    const int64_t parts = 1 + f->is_complex;
    const int64_t step = f->correlates ? -parts : parts;
    const int64_t start = parts * (filter * taps + (f->correlates ? taps - 1 - first : first));
    const void *const from = f->filter;
    for (int64_t part = 0; part < parts; part++) {
        const double factor = part && f->correlates ? -scale : scale;
        for (int64_t i = 0; i < count; i++) {
            gy_write_real(precision, to, parts * i + part,
                          factor * gy_read_real(precision, from, start + step * i + part));
        }
    }
}
