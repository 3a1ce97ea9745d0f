/* Seeded random jobs and convolvers. */
#include <math.h>

#include "case_job.h"
#include "check_job.h"
#include "draws.h"

/* The points in a case. Most are small, and one in 25 is worth threads. */
static int64_t draw_budget(rng *r) {
    return one_in(r, 25) ? draw_size(r, 60000, 250000) : draw_size(r, 200, 10000);
}

static gyre_precision draw_precision(rng *r) {
    return one_in(r, 2) ? GYRE_F32 : GYRE_F64;
}

static int64_t draw_channels(rng *r) {
    return one_in(r, 2) ? draw(r, 0, 1) : draw_size(r, 2, 20);
}

/* Channels come first. Leaves the zeros of a packed array, or nests the axes in any order. */
static void draw_strides(rng *r, side which, int axes, const int64_t *counts, int64_t *strides) {
    int order[] = {0, 1, 2, 3};
    if (one_in(r, 3))
        return;
    if (one_in(r, 2))
        shuffle(r, order, axes);
    draw_nested_strides(r, axes, order, counts, strides);
    if (which == INPUT && one_in(r, 20))
        strides[0] = 0;
}

static void draw_options(test_case *c, rng *r) {
    static const double factors[] = {-1, 0.3, 2, 1e-3};
    c->in_place = one_in(r, 6);
    c->options.layout = one_in(r, 6) ? GYRE_SPLIT : GYRE_INTERLEAVED;
    draw_execution(c, r);
    if (c->in_place)
        c->options.placement = GYRE_IN_PLACE;
    if (one_in(r, 3)) {
        c->options.scaling = GYRE_SCALE_FACTOR;
        c->options.scale_factor = factors[draw(r, 0, COUNT(factors) - 1)];
    }
}

/* ---- Frames ---- */

static gyre_frames draw_framing(rng *r) {
    gyre_frames f = {.precision = draw_precision(r)};
    f.is_complex = one_in(r, 3);
    f.channels = draw_channels(r);
    f.centring = (gyre_centring)draw(r, GYRE_UNCENTRED, GYRE_CENTRED_REFLECTION);
    int64_t budget = divide_up(draw_budget(r), max64(f.channels, 1));
    f.n = draw_length_near(r, draw_size(r, one_in(r, 8) ? 1 : min64(8, budget), budget));
    f.window_length = one_in(r, 3) ? draw(r, 1, (int)f.n) : 0;
    int64_t window = f.window_length ? f.window_length : f.n;
    f.hop = one_in(r, 2)   ? divide_up(window, draw(r, 1, 4))
            : one_in(r, 4) ? window + draw_size(r, 1, 2 * window)
                           : draw_size(r, 1, window);
    int64_t frames = divide_up(budget, f.n);
    f.samples = (frames - 1) * f.hop + (f.centring ? 1 : window) + draw(r, 0, (int)f.hop - 1);
    if (one_in(r, 4)) {
        f.frames = draw(r, 1, (int)frames + 3);
        f.samples = one_in(r, 2) ? draw_size(r, 1, f.samples) : f.samples;
    }
    return f;
}

static void draw_analysis(gyre_frames *f, rng *r) {
    if (one_in(r, 3))
        draw_in_storage(r, &f->storage, &f->bias);
    f->removes_mean = one_in(r, 4);
    f->two_sided = one_in(r, 5);
}

static test_case draw_frames(rng *r, job_type type, gyre_direction direction) {
    gyre_frames f = draw_framing(r);
    if (direction == GYRE_FORWARD)
        draw_analysis(&f, r);
    else
        f.storage = draw_out_storage(r);
    if (one_in(r, 4)) {
        int64_t extent = frames_in_full(f).bins;
        f.first_bin = draw_start(r, extent);
        f.bins = one_in(r, 3) ? 0 : draw(r, 1, (int)extent);
    }
    if (type == JOB_WELCH) {
        f.sample_rate = one_in(r, 2) ? 44100 : 0;
    } else if (direction == GYRE_FORWARD && one_in(r, 2)) {
        f.output = one_in(r, 3) ? GYRE_MAGNITUDE : GYRE_POWER;
        f.bands.count = one_in(r, 2) ? draw_size(r, 1, f.n > 4096 ? 4 : min64(80, 2 * f.n)) : 0;
    }
    gyre_frames full = frames_in_full(f);
    side signal = direction == GYRE_FORWARD ? INPUT : OUTPUT;
    draw_strides(r, signal, 2, (int64_t[]){full.channels, f.samples}, f.signal_strides);
    draw_strides(r, signal == INPUT ? OUTPUT : INPUT, 3,
                 (int64_t[]){full.channels, type == JOB_WELCH ? 1 : full.frames,
                             f.bands.count ? f.bands.count : full.bins},
                 f.spectrum_strides);
    test_case c = case_of_frames(type, f, direction);
    c.job.has_own_window = one_in(r, 2);
    return c;
}

/* ---- Convolutions ---- */

static gyre_convolution draw_filtering(rng *r) {
    gyre_convolution c = {.precision = draw_precision(r)};
    c.is_complex = one_in(r, 3);
    c.correlates = one_in(r, 3);
    c.filter_per_channel = one_in(r, 2);
    c.channels = draw_channels(r);
    return c;
}

static void draw_convolution_strides(test_case *c, rng *r) {
    gyre_convolution *job = &c->job.convolution;
    for (side which = INPUT; which <= OUTPUT; which++) {
        int64_t counts[4] = {max64(job->channels, 1)};
        for (int d = 0; d < c->problem.rank; d++)
            counts[1 + d] = which == INPUT ? job->lengths[d] : convolution_outputs(c, d);
        draw_strides(r, which, 1 + c->problem.rank, counts,
                     which == INPUT ? job->in_strides : job->out_strides);
    }
}

static test_case draw_convolution(rng *r) {
    gyre_convolution job = draw_filtering(r);
    job.rank = draw(r, 0, 3);
    job.mode = (gyre_convolution_mode)draw(r, GYRE_FULL, GYRE_CIRCULAR);
    int64_t budget = divide_up(draw_budget(r), max64(job.channels, 1));
    for (int rank = job.rank ? job.rank : 1, d = 0; d < rank; d++) {
        int64_t fair = (int64_t)ceil(pow((double)budget, 1.0 / (rank - d)));
        int64_t n = one_in(r, 12)   ? 1
                    : d == rank - 1 ? budget
                                    : draw_size(r, divide_up(fair, 4), min64(budget, 4 * fair));
        job.lengths[d] = draw_length_near(r, n);
        bool may_be_longer = job.mode != GYRE_VALID && one_in(r, 6);
        job.taps[d] = may_be_longer ? draw(r, 1, 2 * (int)job.lengths[d] + 3)
                                    : draw_size(r, 1, job.lengths[d]);
        budget = divide_up(budget, job.lengths[d]);
    }
    test_case c = case_of_convolution(JOB_CONVOLUTION, job);
    draw_convolution_strides(&c, r);
    return c;
}

static test_case draw_convolver(rng *r) {
    gyre_convolution job = draw_filtering(r);
    job.channels = min64(job.channels, 3);
    job.taps[0] = draw_size(r, 1, one_in(r, 10) ? 60000 : 5000);
    job.lengths[0] = 2 * job.taps[0] + draw(r, 256, 1500);
    test_case c = case_of_convolution(JOB_CONVOLVER, job);
    draw_convolution_strides(&c, r);
    draw_execution(&c, r);
    c.options.placement = GYRE_PLACE_EITHER;
    c.in_place = one_in(r, 3);
    int64_t *in = c.job.convolution.in_strides, *out = c.job.convolution.out_strides;
    if (c.in_place)
        memcpy(in, out, sizeof job.in_strides);
    /* Packed channels lie differently for each size of call. */
    if (job.channels <= 1 || (in[1] && out[1]))
        for (int i = 0; i < COUNT(c.job.call_samples); i++)
            c.job.call_samples[i] = draw_size(r, 1, 2000);
    c.run_twice = true;
    return c;
}

/* ---- Chirp-z ---- */

static double draw_between(rng *r, double low, double high) {
    return low + (high - low) * to_unit(draw_bits(r));
}

/* A spiral is gentle, or steep with powers of up to e^20. */
static void draw_spiral(gyre_chirp_z *job, rng *r) {
    double most = (double)max64(job->samples, job->bins), samples = (double)job->samples;
    if (one_in(r, 2))
        job->radius = exp(draw_between(r, -10, 10) / samples);
    if (one_in(r, 2))
        job->ratio = exp(draw_between(r, -1.99, 1.99) / (most * most));
    else if (job->samples * job->bins < 50000)
        job->ratio = exp(draw_between(r, -20, 20) / (samples * (double)job->bins));
}

static test_case draw_chirp_z(rng *r) {
    gyre_chirp_z job = {.precision = draw_precision(r)};
    job.is_complex = one_in(r, 2);
    job.channels = draw_channels(r);
    int64_t products = 8 * draw_budget(r) / max64(job.channels, 1);
    job.samples = draw_size(r, 1, min64(products, 40000));
    job.bins = min64(divide_up(products, job.samples), draw_size(r, 16, 1500));
    job.start = one_in(r, 4) ? 0 : draw_between(r, -2, 2);
    job.step =
        draw_between(r, -1, 1) / (double)(one_in(r, 4) ? 1 : job.bins * draw_size(r, 1, 100));
    if (one_in(r, 2))
        draw_spiral(&job, r);
    int64_t channels = max64(job.channels, 1);
    draw_strides(r, INPUT, 2, (int64_t[]){channels, job.samples}, job.in_strides);
    draw_strides(r, OUTPUT, 2, (int64_t[]){channels, job.bins}, job.out_strides);
    return case_of_chirp_z(job);
}

static test_case draw_job(rng *r) {
    int choice = draw(r, 0, 9);
    test_case c = choice < 2   ? draw_frames(r, JOB_STFT, GYRE_FORWARD)
                  : choice < 4 ? draw_frames(r, JOB_STFT, GYRE_INVERSE)
                  : choice < 5 ? draw_frames(r, JOB_WELCH, GYRE_FORWARD)
                  : choice < 8 ? draw_convolution(r)
                               : draw_chirp_z(r);
    draw_options(&c, r);
    return c;
}

void group_jobs(void) {
    submit_drawn(draw_job, submit_job);
}

void group_convolvers(void) {
    if (settings.device.type == GYRE_CPU)
        submit_drawn(draw_convolver, submit_job);
}
