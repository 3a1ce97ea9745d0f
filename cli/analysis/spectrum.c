/* gyre spectrum: a signal's spectrum averaged by Welch's method, as a plot or as numbers. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "plot/plots.h"
#include "report.h"
#include "sweep.h"

static const char help[] =
    "Usage: gyre spectrum [OPTION]... IN OUT\n"
    "Average a signal's spectrum by Welch's method, and plot it as a PNG. If OUT ends in\n"
    ".csv or is '-', write a table; if in .npy, a row of frequencies and one of powers.\n"
    "IN is a recording (WAV, FLAC, Ogg, MP3, M4A, ...), a .npy array or raw samples, and\n"
    "'-' is standard input.\n"
    "\n"
    "      --density         power per hertz, for noise (default: a tone reads as its power)\n"
    "      --hop N           samples from frame to frame (default: half the window)\n"
    "  -r, --range DB        the span of the plot (default: the spectrum's, up to "
    "140)\n" ANALYSIS_HELP THREADS_AND_DEVICE_HELP "\n"
    "Examples:\n"
    "  gyre spectrum --window 32768 --max-frequency 500 hum.wav hum.png\n"
    "  gyre spectrum --density --rate 1000 sensor.npy noise.csv\n"
    "  gyre spectrum --raw u8 --iq --rate 2.4e6 capture.bin band.png\n";

static const file_format csv_format = {
    .name = "a spectrum's CSV table", .extension = "csv", .signature = "frequency,power"};

enum { MIN_FITTED_RANGE = 20, MAX_FITTED_RANGE = 140, RANGE_ROUNDING = 10 }; /* in decibels */

static const double headroom = 1.25; /* keeps the plot's peak off its frame */

typedef struct spectrum {
    analysis job;
    bool is_density;
    int64_t bins, frames;
    double *frequencies, *power; /* two rows of one array */
} spectrum;

static bool set_option(void *settings, int key, const char *value) {
    spectrum *self = settings;
    if (key != 'D')
        return set_analysis_option(&self->job, key, value);
    self->is_density = true;
    return true;
}

static bool add_frames(void *context, const double *power, int64_t frames) {
    spectrum *self = context;
    double share = (double)frames / (double)self->frames;
    for (int64_t bin = 0; bin < self->bins; bin++)
        self->power[bin] += share * power[bin];
    return true;
}

static bool average(spectrum *self, bool for_picture) {
    analysis *job = &self->job;
    int64_t length = job->signal.length;
    if (job->window == 0)
        job->window = larger(smaller(default_window(job), length), MIN_WINDOW);
    if (job->window > length)
        return FAIL("%s: has %" PRId64 " samples, fewer than a window of %" PRId64,
                    job->signal.name, length, job->window);
    if (job->hop == 0)
        job->hop = job->window - job->window / 2;
    gyre_frames frames = analysis_frames(job, for_picture);
    frames.frames = self->frames = 1 + (length - job->window) / job->hop;
    frames.sample_rate = self->is_density ? job->rate : 0;
    self->bins = frames.bins;
    self->frequencies = allocate(2 * self->bins, sizeof(double), job->signal.name);
    if (!self->frequencies)
        return false;
    self->power = self->frequencies + self->bins;
    for (int64_t bin = 0; bin < self->bins; bin++)
        self->frequencies[bin] = (double)(frames.first_bin + bin) * job->rate / (double)job->window;
    return sweep(job, frames, AVERAGED_FRAMES, add_frames, self);
}

static bool write_array(FILE *file, void *contents) {
    const spectrum *self = contents;
    array_shape shape = {.rank = 2, .n = {2, self->bins}};
    npy_write(file, &shape, false, GYRE_REAL_F64, self->frequencies);
    return true;
}

static bool write_table(FILE *file, void *contents) {
    const spectrum *self = contents;
    fprintf(file, "%s%s,decibels\n", csv_format.signature, self->is_density ? "_density" : "");
    for (int64_t bin = 0; bin < self->bins; bin++)
        fprintf(file, "%.12g,%.9g,%.3f\n", self->frequencies[bin], self->power[bin],
                decibels(self->power[bin] / reference_power(&self->job)));
    return true;
}

static double fitted_range(const spectrum *self, double top) {
    double weakest = INFINITY;
    for (int64_t bin = 0; bin < self->bins; bin++)
        weakest = fmin(weakest, self->power[bin]);
    double bottom = RANGE_ROUNDING * floor(decibels(weakest) / RANGE_ROUNDING);
    return fmin(fmax(top - bottom, MIN_FITTED_RANGE), MAX_FITTED_RANGE);
}

static bool write_plot(spectrum *self) {
    const analysis *job = &self->job;
    for (int64_t bin = 0; bin < self->bins; bin++)
        self->power[bin] /= reference_power(job);
    axis across = analysis_frequencies(job);
    axis level = level_axis(headroom * strongest(self->power, self->bins), (double)job->range,
                            level_title(job, self->is_density));
    if (job->range == 0)
        level.low = level.high - fitted_range(self, level.high);
    figure picture = figure_create(job->output, (int)job->width, (int)job->height, false);
    draw_curve(&picture, self->frequencies, self->power, self->bins, &across, &level);
    bool done = figure_write(&picture);
    figure_destroy(&picture);
    return done;
}

static const file_format *choose_format(const char *path) {
    if (has_extension(path, csv_format.extension) || strcmp(path, "-") == 0)
        return &csv_format;
    return has_extension(path, npy_format.extension) ? &npy_format : &png_format;
}

int command_spectrum(int argc, char **argv) {
    static const struct option options[] = {
        ANALYSIS_OPTIONS,
        {"density", no_argument, NULL, 'D'},
        /* Abbreviations that scripts may rely on, though --device starts alike. */
        {"d", no_argument, NULL, 'D'},
        {"de", no_argument, NULL, 'D'},
        {0},
    };
    static const command_syntax syntax = {help, ANALYSIS_SHORT_OPTIONS, options, 2, set_option};
    spectrum self = {.job = analysis_defaults()};
    char **paths = parse_command_line(argc, argv, &syntax, &self);
    const file_format *format = choose_format(paths[1]);
    bool done = analysis_begin(&self.job, paths, format) && average(&self, format == &png_format);
    if (done && format == &png_format)
        done = write_plot(&self);
    else if (done)
        done = write_output(paths[1], format, format == &csv_format ? write_table : write_array,
                            &self);
    free(self.frequencies);
    return analysis_end(&self.job, done);
}
