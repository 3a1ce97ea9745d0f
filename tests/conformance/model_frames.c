/* The models of the short-time transform, its inverse and Welch's method. */
#include <math.h>

#include "check.h"
#include "model.h"

enum {
    BATCH_POINTS = 1 << 16
}; /* that are transformed together, to share the reference's tables */

typedef struct framing {
    gyre_frames f; /* with no 0 that stands for something else */
    int64_t lead, extent, batch;
    const wide *window;
    wide *data; /* a batch of frames */
} framing;

static const wide *add_window(model *m, int64_t length) {
    image *window = model_add(m, TAPS, GYRE_STORAGE_NATIVE, false, 1, &length, &(int64_t){1});
    for (int64_t j = 0; j < length; j++) {
        long double sine =
            sinl(acosl(-1) * (long double)min64(j, length - j) / (long double)length);
        /* As SciPy's, a Hann window of one sample is 1. */
        long double hann = length > 1 ? sine * sine : 1;
        long double own = fabsl(image_read(window, j, 0).re);
        window->values[j].re = m->c->job.has_own_window ? own : hann;
    }
    return window->values;
}

static framing open_framing(model *m) {
    const test_case *c = m->c;
    framing s = {.f = frames_in_full(c->job.frames)};
    gyre_frames *f = &s.f;
    s.lead = f->centring ? f->window_length / 2 : 0;
    s.extent = f->two_sided ? f->n : f->n / 2 + 1;
    s.batch = min64(f->frames, divide_up(BATCH_POINTS, f->n));
    s.window = add_window(m, f->window_length);
    s.data = allocate_zeros(s.batch * f->n, sizeof *s.data);
    side signal = c->problem.direction == GYRE_FORWARD ? INPUT : OUTPUT;
    bool averages = c->job.type == JOB_WELCH;
    model_add_side(m, signal, f->storage, f->is_complex, 2, (int64_t[]){f->channels, f->samples},
                   f->signal_strides);
    model_add_side(m, signal == INPUT ? OUTPUT : INPUT, GYRE_STORAGE_NATIVE,
                   !averages && !f->output, 3,
                   (int64_t[]){f->channels, averages ? 1 : f->frames,
                               f->bands.count ? f->bands.count : f->bins},
                   f->spectrum_strides);
    f->spectrum_strides[1] *= !averages;
    model_add_bands(m, f->bands.count, f->bins);
    return s;
}

static int64_t bin_of(const framing *s, int64_t element) {
    return number_of(element, s->f.bins, s->extent, s->f.first_bin, !s->f.two_sided);
}

/* ---- Forward ---- */

static wide padded_sample(model *m, const gyre_frames *f, int64_t channel, int64_t t) {
    int64_t last = f->samples - 1;
    if (f->centring == GYRE_CENTRED_REFLECTION)
        while (t < 0 || t > last)
            t = last == 0 ? 0 : t < 0 ? -t : 2 * last - t;
    if (t < 0 || t > last)
        return (wide){0, 0};
    return model_input(m, channel * f->signal_strides[0] + t * f->signal_strides[1], channel,
                       f->bias);
}

/* Returns the mean power of its bins, or that with its mean left in if that is larger. */
static long double cut_frame(model *m, const framing *s, int64_t channel, int64_t frame, wide *x) {
    const gyre_frames *f = &s->f;
    wide sum = {0, 0};
    memset(x, 0, (size_t)f->n * sizeof *x);
    for (int64_t j = 0; j < f->window_length; j++) {
        x[j] = padded_sample(m, f, channel, frame * f->hop - s->lead + j);
        sum = wide_add(sum, x[j]);
    }
    wide mean = wide_scale(sum, f->removes_mean / (long double)f->window_length);
    long double energy = 0;
    for (int64_t j = 0; j < f->window_length; j++) {
        energy += wide_norm(wide_scale(x[j], s->window[j].re));
        x[j] = wide_scale(wide_subtract(x[j], mean), s->window[j].re);
    }
    return fmaxl(energy, mean_norm(x, f->n) * (long double)f->n);
}

static long double welch_scale(const framing *s) {
    long double sum = 0, squares = 0;
    for (int64_t j = 0; j < s->f.window_length; j++) {
        sum += s->window[j].re;
        squares += wide_norm(s->window[j]);
    }
    long double divisor = s->f.sample_rate > 0 ? squares * s->f.sample_rate : sum * sum;
    return 1 / sqrtl(divisor * (long double)s->f.frames);
}

void model_analysis(model *m) {
    framing s = open_framing(m);
    const gyre_frames *f = &s.f;
    const int64_t *strides = f->spectrum_strides;
    bool averages = m->c->job.type == JOB_WELCH;
    long double scale = scale_of(m->c) * (averages ? welch_scale(&s) : 1);
    long double *energies = allocate_zeros(s.batch, sizeof *energies);
    sized *line = allocate_zeros(f->bins, sizeof *line);
    for (int64_t first = 0, rows = f->channels * f->frames; first < rows; first += s.batch) {
        int64_t count = min64(s.batch, rows - first);
        for (int64_t i = 0; i < count; i++)
            energies[i] = cut_frame(m, &s, (first + i) / f->frames, (first + i) % f->frames,
                                    s.data + i * f->n);
        model_transform(m->c, s.data, count);
        for (int64_t i = 0; i < count; i++) {
            for (int64_t k = 0; k < f->bins; k++) {
                int64_t bin = bin_of(&s, k);
                bool has_mirror = averages && !f->two_sided && bin != (f->n - bin) % f->n;
                long double gain = has_mirror ? sqrtl(2) * scale : scale;
                line[k] =
                    (sized){wide_scale(s.data[i * f->n + bin], gain), gain * gain * energies[i]};
            }
            int64_t channel = (first + i) / f->frames, frame = (first + i) % f->frames;
            model_store_line(m, line, f->bins, averages ? GYRE_POWER : f->output,
                             channel * strides[0] + frame * strides[1], strides[2], channel);
        }
    }
    free(line);
    free(energies);
    free(s.data);
    model_bound_transform(m,
                          averages    ? "Welch"
                          : f->output ? "short-time power or bands"
                                      : "short-time values",
                          averages || f->output);
}

/* ---- Inverse ---- */

typedef struct overlap {
    sized sum;
    long double squares; /* of the windows */
} overlap;

static void overlap_frames(model *m, const framing *s, int64_t channel, int64_t first,
                           overlap *samples) {
    const gyre_frames *f = &s->f;
    const int64_t *strides = f->spectrum_strides;
    int64_t count = min64(s->batch, f->frames - first);
    memset(s->data, 0, (size_t)(count * f->n) * sizeof *s->data);
    for (int64_t i = 0; i < count; i++)
        for (int64_t k = 0; k < f->bins; k++)
            s->data[i * f->n + bin_of(s, k)] = model_input(
                m, channel * strides[0] + (first + i) * strides[1] + k * strides[2], channel, 0);
    model_transform(m->c, s->data, count);
    for (int64_t i = 0; i < count; i++) {
        const wide *x = s->data + i * f->n;
        long double energy = mean_norm(x, f->n);
        int64_t start = (first + i) * f->hop - s->lead;
        for (int64_t j = max64(0, -start); j < min64(f->window_length, f->samples - start); j++) {
            overlap *at = &samples[start + j];
            at->sum.value = wide_add(at->sum.value, wide_scale(x[j], s->window[j].re));
            at->sum.energy += energy * wide_norm(s->window[j]);
            at->squares += wide_norm(s->window[j]);
        }
    }
}

/* Where the windows weigh little, the error counts as little. Where they weigh nothing, there may
 * be none. */
static void divide_by_windows(model *m, const gyre_frames *f, int64_t channel,
                              const overlap *samples) {
    image *out = &m->images[OUTPUT];
    long double peak = 0, scale = scale_of(m->c) / (long double)f->n;
    for (int64_t t = 0; t < f->samples; t++)
        peak = fmaxl(peak, samples[t].squares);
    for (int64_t t = 0; t < f->samples; t++) {
        const overlap *at = &samples[t];
        int64_t offset = channel * f->signal_strides[0] + t * f->signal_strides[1];
        long double gain = at->squares > 0 ? scale / at->squares : 0;
        double weight = at->squares > 0 ? fmin(1, (double)(4 * at->squares / peak)) : 1e200;
        image_add(out, offset, channel, wide_scale(at->sum.value, gain));
        m->error_weights[offset - out->low] = weight;
        m->energy += weight * gain * gain * at->sum.energy;
    }
}

void model_synthesis(model *m) {
    framing s = open_framing(m);
    const image *out = &m->images[OUTPUT];
    m->error_weights = allocate_zeros(out->high - out->low + 1, sizeof *m->error_weights);
    for (int64_t channel = 0; channel < s.f.channels; channel++) {
        overlap *samples = allocate_zeros(s.f.samples, sizeof *samples);
        for (int64_t first = 0; first < s.f.frames; first += s.batch)
            overlap_frames(m, &s, channel, first, samples);
        divide_by_windows(m, &s.f, channel, samples);
        free(samples);
    }
    free(s.data);
    m->bound_name = "inverse short-time";
    m->bound = bound_factor(m->c) * bound_unit(m->c) + 3;
}
