/* The model of a convolution or a convolver, by direct sums. */
#include "check.h"
#include "model.h"

enum {
    RANK = 3,
    /* A filter gets so many zeros that the sums take about this many products, or so many taps. */
    MOST_PRODUCTS = 1 << 20,
    LEAST_TAPS = 8
};

/* Output i is y[first + i]. A lower rank has leading axes of 1. */
typedef struct filter_axis {
    int64_t length, taps, outputs, first;
} filter_axis;

static filter_axis axis_of(const test_case *c, int d) {
    const gyre_convolution *job = &c->job.convolution;
    int64_t reach = job->taps[d] - 1, full_start = job->correlates ? -reach : 0;
    const int64_t firsts[] = {[GYRE_FULL] = full_start,
                              [GYRE_SAME] = full_start + reach / 2,
                              [GYRE_VALID] = full_start + reach,
                              [GYRE_CIRCULAR] = 0};
    return (filter_axis){job->lengths[d], job->taps[d], convolution_outputs(c, d),
                         firsts[job->mode]};
}

/* The first tap and the last are never thinned out. */
static const wide *add_filters(model *m, int64_t filters, int64_t taps, int64_t outputs) {
    image *filter = model_add(m, TAPS, GYRE_STORAGE_NATIVE, m->c->job.convolution.is_complex, 1,
                              &(int64_t){filters * taps}, &(int64_t){1});
    double share = (double)max64(MOST_PRODUCTS / outputs, LEAST_TAPS) / (double)taps;
    for (int64_t i = 0; i < filters * taps; i++) {
        image_read(filter, i, 0);
        bool is_last = i % taps == taps - 1;
        if (m->c->job.has_last_tap_only)
            filter->values[i] = (wide){is_last, 0};
        else if (i % taps && !is_last && to_unit(mix(~filter->seed, (uint64_t)i)) > share)
            filter->values[i] = (wide){0, 0};
    }
    return filter->values;
}

/* The signal's index for output i and tap j, or -1. */
static int64_t source_of(const gyre_convolution *job, const filter_axis *axis, int64_t i,
                         int64_t j) {
    int64_t at = axis->first + i + (job->correlates ? j : -j);
    if (at >= 0 && at < axis->length)
        return at;
    return job->mode == GYRE_CIRCULAR ? (at % axis->length + axis->length) % axis->length : -1;
}

static void add_tap(const gyre_convolution *job, const filter_axis *axes, const int64_t *tap,
                    wide value, const wide *x, wide *y) {
    for (int64_t p = 0; p < axes[0].outputs; p++)
        for (int64_t r = 0; r < axes[1].outputs; r++, y += axes[2].outputs) {
            int64_t plane = source_of(job, &axes[0], p, tap[0]);
            int64_t row = source_of(job, &axes[1], r, tap[1]);
            for (int64_t i = 0; i < axes[2].outputs && plane >= 0 && row >= 0; i++) {
                int64_t at = source_of(job, &axes[2], i, tap[2]);
                if (at >= 0)
                    y[i] = wide_add(
                        y[i], wide_multiply(
                                  value, x[(plane * axes[1].length + row) * axes[2].length + at]));
            }
        }
}

/* Adds the side's image, and returns one channel of it. */
static grid open_side(model *m, side which, int64_t *channel_stride) {
    const gyre_convolution *job = &m->c->job.convolution;
    int64_t counts[1 + RANK] = {max64(job->channels, 1)}, strides[1 + RANK];
    memcpy(strides, which == INPUT ? job->in_strides : job->out_strides, sizeof strides);
    grid g = {.rank = m->c->problem.rank, .count = 1};
    for (int d = 0; d < g.rank; d++) {
        g.n[d] = counts[1 + d] = which == INPUT ? job->lengths[d] : convolution_outputs(m->c, d);
        g.count *= g.n[d];
    }
    model_add_side(m, which, GYRE_STORAGE_NATIVE, job->is_complex, 1 + g.rank, counts, strides);
    memcpy(g.stride, strides + 1, RANK * sizeof *strides);
    *channel_stride = strides[0];
    return g;
}

void model_convolution(model *m) {
    const test_case *c = m->c;
    const gyre_convolution *job = &c->job.convolution;
    filter_axis axes[RANK];
    grid taps = {.rank = RANK, .count = 1};
    for (int a = 0, d = c->problem.rank - RANK; a < RANK; a++, d++) {
        axes[a] = d < 0 ? (filter_axis){1, 1, 1, 0} : axis_of(c, d);
        taps.count *= taps.n[a] = axes[a].taps;
    }
    int64_t channels = max64(job->channels, 1), in_stride, out_stride;
    grid in = open_side(m, INPUT, &in_stride), out = open_side(m, OUTPUT, &out_stride);
    const wide *filter =
        add_filters(m, job->filter_per_channel ? channels : 1, taps.count, channels * out.count);
    long double scale = scale_of(c);
    wide *x = allocate_zeros(in.count + out.count, sizeof *x), *y = x + in.count;
    for (int64_t channel = 0; channel < channels; channel++) {
        cursor at = {.offset = channel * in_stride}, tap = {0};
        for (int64_t i = 0; i < in.count; i++, advance(&at, &in))
            x[i] = model_input(m, at.offset, channel, 0);
        memset(y, 0, (size_t)out.count * sizeof *y);
        for (int64_t j = 0; j < taps.count; j++, advance(&tap, &taps))
            if (wide_norm(filter[j]) > 0)
                add_tap(job, axes, tap.index,
                        job->correlates ? wide_conjugate(filter[j]) : filter[j], x, y);
        at = (cursor){.offset = channel * out_stride};
        for (int64_t i = 0; i < out.count; i++, advance(&at, &out))
            image_add(&m->images[OUTPUT], at.offset, channel, wide_scale(y[i], scale));
        m->energy += scale * scale * (long double)(out.count * taps.count) *
                     mean_norm(filter, taps.count) * mean_norm(x, in.count);
        filter += job->filter_per_channel ? taps.count : 0;
    }
    free(x);
    m->bound_name = c->job.type == JOB_CONVOLVER ? "convolver" : "convolution";
    m->bound = 2 * bound_unit(c);
}
