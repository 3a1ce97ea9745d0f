/* The short-time transform, its inverse and Welch's method, as staged problems. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "math/extended.h"
#include "math/reals.h"
#include "math/windows.h"
#include "plan/jobs/common.h"

typedef enum purpose { ANALYSIS, SYNTHESIS, AVERAGE } purpose;

enum { CHANNELS, FRAMES }; /* the loops */

static gyre_status refuse_if(bool is_set, const char *field, purpose use) {
    static const char *const names[] = {"a short-time transform", "an inverse short-time transform",
                                        "Welch's method"};
    return is_set ? gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is set, but %s takes none", field,
                            names[use])
                  : GYRE_OK;
}

static gyre_status check_fields(const gyre_frames *f, purpose use) {
    GY_TRY(gy_check_range("is_complex", f->is_complex, 0, 1));
    GY_TRY(gy_check_size("samples", f->samples, 1, GY_MAX_ELEMENTS));
    GY_TRY(gy_check_length("n", f->n));
    GY_TRY(gy_check_size("hop", f->hop, 1, GY_MAX_ELEMENTS));
    if (f->window_length < 0 || f->window_length > f->n) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "window_length is %" PRId64 ", but must be from 0 to n, which is %" PRId64,
                       f->window_length, f->n);
    }
    GY_TRY(gy_check_count("frames", f->frames));
    GY_TRY(gy_check_range("centring", (int)f->centring, 0, GYRE_CENTRED_REFLECTION));
    GY_TRY(gy_check_storage("storage", f->storage, use == SYNTHESIS ? GY_OUTPUT : GY_INPUT));
    GY_TRY(gy_check_finite("bias", f->bias));
    GY_TRY(gy_check_range("removes_mean", f->removes_mean, 0, 1));
    GY_TRY(gy_check_range("two_sided", f->two_sided, 0, 1));
    GY_TRY(gy_check_range("output", (int)f->output, GYRE_VALUES, GYRE_MAGNITUDE));
    if (!(f->sample_rate >= 0 && isfinite(f->sample_rate))) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "sample_rate is %g, but must be finite and not negative", f->sample_rate);
    }
    GY_TRY(refuse_if(use != ANALYSIS && f->output, "output", use));
    GY_TRY(refuse_if(use != ANALYSIS && (f->bands.count || f->bands.weights), "bands", use));
    GY_TRY(refuse_if(use == SYNTHESIS && f->bias != 0, "bias", use));
    GY_TRY(refuse_if(use == SYNTHESIS && f->removes_mean, "removes_mean", use));
    return refuse_if(use == SYNTHESIS && f->two_sided && !f->is_complex, "two_sided", use);
}

static int64_t lead_of(const gyre_frames *f) {
    return f->centring ? f->window_length / 2 : 0;
}

static int64_t bin_extent(const gyre_frames *f) {
    return f->two_sided ? f->n : f->n / 2 + 1;
}

static gyre_status fill_in_defaults(gyre_frames *f) {
    f->window_length = f->window_length ? f->window_length : f->n;
    f->two_sided |= f->is_complex;
    const int64_t spare = f->samples + 2 * lead_of(f) - f->window_length;
    if (f->frames == 0 && spare < 0) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "samples is %" PRId64 ", but one frame needs %" PRId64, f->samples,
                       f->window_length);
    }
    f->frames = f->frames ? f->frames : 1 + spare / f->hop;
    if (f->bins < 0 || f->bins > bin_extent(f)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "bins is %" PRId64 ", but must be from 0 to %" PRId64, f->bins,
                       bin_extent(f));
    }
    f->bins = f->bins ? f->bins : bin_extent(f);
    const double channels = f->channels ? (double)f->channels : 1;
    const int64_t widest = f->n > f->bands.count ? f->n : f->bands.count;
    GY_TRY(gy_check_product("channels times samples", channels * (double)f->samples));
    GY_TRY(gy_check_product("frames times hop", (double)(f->frames - 1) * (double)f->hop));
    return gy_check_product(widest == f->n ? "channels times frames times n"
                                           : "channels times frames times bands.count",
                            channels * (double)f->frames * (double)widest);
}

static gyre_status take_shape(gy_job *job, const gyre_frames *f, purpose use, gyre_layout layout) {
    const gy_side signal = use == SYNTHESIS ? GY_OUTPUT : GY_INPUT;
    const gy_side spectrum = !signal;
    gy_array_shape *sides = job->shape.sides;
    sides[signal] =
        (gy_array_shape){.format = gy_format_of(job->precision, f->storage, f->is_complex, layout),
                         .rank = 1,
                         .counts = {f->samples}};
    sides[signal].format.bias = f->bias;
    sides[spectrum] = (gy_array_shape){.format = gy_format_of(job->precision, GYRE_STORAGE_NATIVE,
                                                              use != AVERAGE && !f->output, layout),
                                       .rank = use == AVERAGE ? 1 : 2,
                                       .counts = {f->frames}};
    sides[spectrum].counts[sides[spectrum].rank - 1] = f->bands.count ? f->bands.count : f->bins;
    gy_take_strides(job, signal, f->signal_strides, 1);
    gy_take_strides(job, spectrum, f->spectrum_strides, 2);
    static const char *const names[] = {"signal_strides", "spectrum_strides"};
    return gy_check_shape(job, names[signal], names[spectrum]);
}

/* The frames' loop is left with no stride in the signal, and none in an average. */
static void take_axis_and_loops(gy_job *job, const gyre_frames *f, gy_side signal) {
    gy_staged *staged = &job->staged;
    gy_staged_axis *axis = staged->axes;
    axis->n = f->n;
    axis->sides[signal] = gy_reach_of(f->n, f->window_length, 0, false);
    axis->sides[!signal] = gy_reach_of(bin_extent(f), f->bins, f->first_bin, !f->two_sided);
    axis->sides[signal].strides.factors = (ptrdiff_t)gy_real_bytes(job->precision);
    const gyre_dim channels = job->shape.loops.dims[0];
    staged->loops[CHANNELS].count = channels.n;
    staged->loops[FRAMES].count = f->frames;
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        const gy_array_shape *array = &job->shape.sides[side];
        const ptrdiff_t unit = gy_unit_bytes(&array->format);
        staged->sides[side].format = array->format;
        axis->sides[side].strides.array = array->strides[array->rank - 1] * unit;
        staged->loops[CHANNELS].strides[side].array =
            (side == GY_INPUT ? channels.in_stride : channels.out_stride) * unit;
        staged->loops[FRAMES].strides[side].array = array->rank > 1 ? array->strides[0] * unit : 0;
    }
}

static gyre_status take_window(gy_job *job, const gyre_frames *f, gy_side signal, void **window) {
    GY_TRY(gy_job_keep(job, f->window_length, window));
    if (f->window) {
        memcpy(*window, f->window, (size_t)f->window_length * gy_real_bytes(job->precision));
    } else {
        gy_fill_window(*window, job->precision, f->window_length, GYRE_HANN, false);
    }
    job->staged.sides[signal].factor_type = GYRE_REAL_FACTORS;
    job->staged.sides[signal].factors = *window;
    return GYRE_OK;
}

/* ---- The inverse ---- */

/* The squares of the window's values from `first` to `last`, a hop apart. */
static double energy(const gyre_frames *f, const void *window, int64_t first, int64_t last) {
    gy_extended sum = {0};
    for (int64_t j = first; j <= last && j < f->window_length; j += f->hop) {
        const double w = gy_read_real(f->precision, window, j);
        sum = gy_plus(sum, gy_extend(w * w));
    }
    return sum.high;
}

/* An energy that the precision cannot divide by counts as no weight at all. */
static double over_energy(const gyre_frames *f, double value, double weight) {
    const double least = f->precision == GYRE_F32 ? FLT_MIN : DBL_MIN;
    return weight > least * fmax(value, 1) ? value / weight : 0;
}

/* Away from the ends, the sum of the squared windows repeats with the hop, so the window is divided
 * by it beforehand. Only the sums near the ends, which lack some frames, are then corrected. */
static gyre_status plan_synthesis(gy_job *job, gyre_frames *f, void *window) {
    const int64_t reaching = (lead_of(f) + f->samples - 1) / f->hop + 1;
    f->frames = f->frames < reaching ? f->frames : reaching;
    gy_staged *staged = &job->staged;
    gy_staged_loop *frames = &staged->loops[FRAMES];
    frames->count = f->frames;
    frames->is_summed = true;
    frames->hop = f->hop;
    const int64_t overlap = f->window_length > f->hop ? f->window_length - f->hop : 0;
    gy_finish *finish = &staged->finish;
    *finish = (gy_finish){.skip = lead_of(f),
                          .length = f->samples,
                          .tail_first = f->frames * f->hop,
                          .tail = overlap};
    finish->head = overlap < finish->tail_first ? overlap : finish->tail_first;
    void *weights = NULL;
    GY_TRY(gy_job_keep(job, finish->head + finish->tail, &weights));
    finish->weights = weights;
    for (int64_t phase = 0; phase < f->hop && phase < f->window_length; phase++) {
        const double whole = energy(f, window, phase, f->window_length);
        for (int64_t i = phase; i < overlap; i += f->hop) {
            if (i < finish->head) {
                gy_write_real(f->precision, weights, i,
                              over_energy(f, whole, energy(f, window, phase, i)));
            }
            const double last = energy(f, window, i + f->hop, finish->tail_first + i);
            gy_write_real(f->precision, weights, finish->head + i, over_energy(f, whole, last));
        }
        const double factor = over_energy(f, 1, whole) / (double)f->n;
        for (int64_t j = phase; j < f->window_length; j += f->hop) {
            gy_write_real(f->precision, window, j, gy_read_real(f->precision, window, j) * factor);
        }
    }
    return GYRE_OK;
}

/* ---- Welch's method ---- */

static gyre_status plan_average(gy_job *job, const gyre_frames *f, const void *window) {
    gy_extended sum = {0};
    for (int64_t j = 0; j < f->window_length; j++) {
        const double w = gy_read_real(f->precision, window, j);
        sum = gy_plus(sum, gy_extend(f->sample_rate > 0 ? w * w : w));
    }
    const double divisor = sum.high * (f->sample_rate > 0 ? f->sample_rate : sum.high);
    if (!(divisor > 0 && isfinite(divisor))) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "the %s of window sum to %g, so no power can be scaled by it",
                       f->sample_rate > 0 ? "squares" : "values", sum.high);
    }
    gy_staged *staged = &job->staged;
    void *weights = NULL;
    GY_TRY(gy_job_keep(job, f->bins, &weights));
    const gy_range *ranges = staged->axes->sides[GY_OUTPUT].ranges;
    for (const gy_range *range = ranges; range < ranges + 2; range++) {
        for (int64_t i = 0; i < range->count; i++) {
            const int64_t bin = range->number + i;
            const bool has_mirror = !f->two_sided && bin > 0 && 2 * bin < f->n;
            gy_write_real(f->precision, weights, range->element + i,
                          (1 + has_mirror) / (divisor * (double)f->frames));
        }
    }
    staged->output = GYRE_POWER;
    staged->loops[FRAMES].is_summed = true;
    staged->finish = (gy_finish){.length = f->bins, .head = f->bins, .weights = weights};
    return GYRE_OK;
}

/* ---- All three ---- */

static gyre_status plan_frames(gy_job *job, gyre_frames f, purpose use,
                               const gyre_options *options) {
    GY_TRY(gy_begin_job(job, f.precision, f.channels, options));
    GY_TRY(check_fields(&f, use));
    GY_TRY(fill_in_defaults(&f));
    const gy_side signal = use == SYNTHESIS ? GY_OUTPUT : GY_INPUT;
    const gyre_kind real_kind = use == SYNTHESIS ? GYRE_C2R : GYRE_R2C;
    gy_staged *staged = &job->staged;
    *staged = (gy_staged){.kind = f.two_sided ? GYRE_C2C : real_kind,
                          .precision = f.precision,
                          .direction = use == SYNTHESIS ? GYRE_INVERSE : GYRE_FORWARD,
                          .algorithm = options->algorithm,
                          .scale = job->scale,
                          .rank = 1,
                          .loop_rank = 2,
                          .removes_mean = f.removes_mean,
                          .output = f.output};
    GY_TRY(gy_take_bands(job, f.bands, f.bins, !f.output));
    GY_TRY(take_shape(job, &f, use, options->layout));
    take_axis_and_loops(job, &f, signal);
    void *window = NULL;
    GY_TRY(take_window(job, &f, signal, &window));
    if (use == SYNTHESIS) {
        return plan_synthesis(job, &f, window);
    }
    staged->loops[FRAMES].is_framed = true;
    staged->framing = (gy_framing){.samples = f.samples,
                                   .hop = f.hop,
                                   .lead = lead_of(&f),
                                   .reflects = f.centring == GYRE_CENTRED_REFLECTION};
    return use == AVERAGE ? plan_average(job, &f, window) : GYRE_OK;
}

gyre_status gy_stft_job(gy_job *job, const gyre_frames *frames, gyre_direction direction,
                        const gyre_options *options) {
    GY_TRY(gy_check_range("direction", (int)direction, GYRE_FORWARD, GYRE_INVERSE));
    job->name = direction == GYRE_FORWARD ? "short-time transform" : "inverse short-time transform";
    return plan_frames(job, *frames, direction == GYRE_FORWARD ? ANALYSIS : SYNTHESIS, options);
}

gyre_status gy_welch_job(gy_job *job, const gyre_frames *frames, const gyre_options *options) {
    job->name = "Welch's method";
    return plan_frames(job, *frames, AVERAGE, options);
}
