/* Building, measuring and printing the cases of stages and jobs. */
#include "case_job.h"

#include <inttypes.h>

gyre_frames frames_in_full(gyre_frames f) {
    f.channels = max64(f.channels, 1);
    f.window_length = f.window_length ? f.window_length : f.n;
    f.two_sided |= f.is_complex;
    int64_t padding = f.centring ? 2 * (f.window_length / 2) : 0;
    f.frames = f.frames ? f.frames : 1 + (f.samples + padding - f.window_length) / f.hop;
    f.bins = f.bins ? f.bins : f.two_sided ? f.n : f.n / 2 + 1;
    return f;
}

test_case case_of_frames(job_type type, gyre_frames frames, gyre_direction direction) {
    gyre_frames f = frames_in_full(frames);
    gyre_kind kind = direction == GYRE_INVERSE && !f.is_complex ? GYRE_C2R : GYRE_C2C;
    test_case c = case_packed(variant_of(kind, f.precision, direction),
                              (shape){f.channels * f.frames, {f.n}, 1});
    frames.struct_size = sizeof frames;
    c.job = (job_case){.type = type, .frames = frames};
    return c;
}

test_case case_of_convolution(job_type type, gyre_convolution convolution) {
    shape full = {.rows = convolution.channels};
    for (int d = 0; d < max64(convolution.rank, 1); d++)
        full.lengths[d] = convolution.lengths[d] + convolution.taps[d] - 1;
    test_case c = case_packed(variant_of(GYRE_C2C, convolution.precision, GYRE_FORWARD), full);
    convolution.struct_size = sizeof convolution;
    c.job = (job_case){.type = type, .convolution = convolution};
    return c;
}

test_case case_of_chirp_z(gyre_chirp_z chirp_z) {
    test_case c = case_packed(variant_of(GYRE_C2C, chirp_z.precision, GYRE_FORWARD),
                              (shape){chirp_z.channels, {chirp_z.samples + chirp_z.bins}, 1});
    chirp_z.struct_size = sizeof chirp_z;
    c.job = (job_case){.type = JOB_CHIRP_Z, .chirp_z = chirp_z};
    return c;
}

int64_t convolution_outputs(const test_case *c, int dimension) {
    const gyre_convolution *job = &c->job.convolution;
    int64_t length = job->lengths[dimension], reach = job->taps[dimension] - 1;
    if (job->mode == GYRE_FULL && c->job.type != JOB_CONVOLVER)
        return length + reach;
    return job->mode == GYRE_VALID ? length - reach : length;
}

int64_t case_used(const test_case *c, side which, int dimension) {
    int64_t given = (which == INPUT ? c->problem.in_lengths : c->problem.out_lengths)[dimension];
    return min64(given ? given : INT64_MAX, case_needed(c, which, dimension));
}

/* ---- Printing: fields that are 0 are left out ---- */

static void print_list(const char *name, const int64_t *values, int count, FILE *to) {
    while (count > 0 && values[count - 1] == 0)
        count--;
    if (count > 0)
        fprintf(to, " %s=", name);
    for (int i = 0; i < count; i++)
        fprintf(to, "%s%" PRId64, i ? "," : "", values[i]);
}

static void print_number(const char *name, double value, FILE *to) {
    if (value != 0)
        fprintf(to, " %s=%.17g", name, value);
}

#define LIST(owner, field) print_list(#field, (owner)->field, COUNT((owner)->field), to)
#define INTEGER(owner, field) print_list(#field, &(int64_t){(owner)->field}, 1, to)
#define NUMBER(owner, field) print_number(#field, (owner)->field, to)

static void print_factors(const char *name, const gyre_factors *f, bool per_call, FILE *to) {
    if (!f->type)
        return;
    fprintf(to, "\n    %s, %s:", name, per_call ? "with each call" : "fixed");
    INTEGER(f, type);
    INTEGER(f, separable);
    LIST(f, strides);
    LIST(f, loop_strides);
}

static void print_stages(const test_case *c, FILE *to) {
    const gyre_problem *p = &c->problem;
    fputs("  stages:", to);
    INTEGER(p, in_storage);
    NUMBER(p, in_bias);
    LIST(p, in_starts);
    LIST(p, out_starts);
    LIST(p, out_lengths);
    INTEGER(p, output);
    INTEGER(p, bands.count);
    INTEGER(p, summed_loops);
    INTEGER(p, out_storage);
    print_factors("in_factors", &p->in_factors, c->job.call_brings_factors[INPUT], to);
    print_factors("out_factors", &p->out_factors, c->job.call_brings_factors[OUTPUT], to);
}

static void print_frames(const job_case *job, FILE *to) {
    const gyre_frames *f = &job->frames;
    fprintf(to, "  %s:", job->type == JOB_WELCH ? "Welch's method" : "a short-time transform");
    INTEGER(f, is_complex);
    INTEGER(f, samples);
    INTEGER(f, channels);
    INTEGER(f, n);
    INTEGER(f, hop);
    INTEGER(f, window_length);
    INTEGER(job, has_own_window);
    INTEGER(f, frames);
    INTEGER(f, centring);
    INTEGER(f, storage);
    NUMBER(f, bias);
    INTEGER(f, removes_mean);
    INTEGER(f, two_sided);
    INTEGER(f, first_bin);
    INTEGER(f, bins);
    INTEGER(f, output);
    INTEGER(f, bands.count);
    NUMBER(f, sample_rate);
    LIST(f, signal_strides);
    LIST(f, spectrum_strides);
}

static void print_convolution(const job_case *job, FILE *to) {
    const gyre_convolution *c = &job->convolution;
    fprintf(to, "  a %s:", job->type == JOB_CONVOLVER ? "convolver" : "convolution");
    INTEGER(c, is_complex);
    INTEGER(c, rank);
    INTEGER(c, mode);
    INTEGER(c, correlates);
    INTEGER(c, filter_per_channel);
    INTEGER(c, channels);
    LIST(c, lengths);
    LIST(c, taps);
    LIST(c, in_strides);
    LIST(c, out_strides);
    INTEGER(job, has_last_tap_only);
    LIST(job, call_samples);
}

static void print_chirp_z(const gyre_chirp_z *c, FILE *to) {
    fputs("  a chirp-z transform:", to);
    INTEGER(c, is_complex);
    INTEGER(c, samples);
    INTEGER(c, bins);
    INTEGER(c, channels);
    NUMBER(c, start);
    NUMBER(c, step);
    NUMBER(c, radius);
    NUMBER(c, ratio);
    LIST(c, in_strides);
    LIST(c, out_strides);
}

void case_print_job(const test_case *c, FILE *to) {
    switch (c->job.type) {
    case JOB_NONE:
        return;
    case JOB_STAGES:
        print_stages(c, to);
        break;
    case JOB_STFT:
    case JOB_WELCH:
        print_frames(&c->job, to);
        break;
    case JOB_CHIRP_Z:
        print_chirp_z(&c->job.chirp_z, to);
        break;
    default:
        print_convolution(&c->job, to);
    }
    fputc('\n', to);
}
