/* Reads the options of an analysis, and fits them to its signal. */
#include "analysis.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "commands.h"
#include "report.h"
#include "runner.h"

enum {
    MAX_WINDOW = 1 << 20,
    MIN_WIDTH = 400,
    MIN_HEIGHT = 240,
    MAX_SIDE = 8192,
    MAX_RANGE = 300,
    /* For sound, the default window lasts at least 1/30 s, which parts the harmonics of a voice. */
    WINDOWS_PER_SECOND = 30,
    MIN_SOUND_WINDOW = 128,
    MAX_SOUND_RATE = 1000000,
    OTHER_WINDOW = 1024
};

static const double min_hertz = 1e-9, max_hertz = 1e15;

analysis analysis_defaults(void) {
    return (analysis){.width = 1280, .height = 640, .options.struct_size = sizeof(gyre_options)};
}

bool set_analysis_option(analysis *self, int key, const char *value) {
    switch (key) {
    case 'n':
        return parse_integer("--window", value, MIN_WINDOW, MAX_WINDOW, &self->window);
    case 'O':
        return parse_integer("--hop", value, 1, INT32_MAX, &self->hop);
    case 'c':
        return parse_integer("--channel", value, 1, INT32_MAX, &self->channel);
    case 'f':
        return parse_real("--max-frequency", value, min_hertz, max_hertz, &self->max_frequency);
    case 'R':
        return parse_raw_format(value, &self->stated.raw);
    case 'S':
        return parse_real("--rate", value, min_hertz, max_hertz, &self->stated.rate);
    case 'Q':
        self->stated.is_iq = true;
        return true;
    case 'r':
        return parse_integer("--range", value, 1, MAX_RANGE, &self->range);
    case 'W':
        return parse_integer("--width", value, MIN_WIDTH, MAX_SIDE, &self->width);
    case 'H':
        return parse_integer("--height", value, MIN_HEIGHT, MAX_SIDE, &self->height);
    case KEY_FORCE:
        self->force = true;
        return true;
    default:
        return set_library_option(&self->options, key, value);
    }
}

static bool fit_to_signal(analysis *self) {
    const input *signal = &self->signal;
    self->rate = signal->rate > 0 ? signal->rate : 1;
    if (self->channel > signal->channels)
        return FAIL("%s: has no channel %" PRId64 ", only %d", signal->name, self->channel,
                    signal->channels);
    if (2 * self->max_frequency > self->rate && signal->rate == 0)
        return FAIL("%s: states no sample rate, so --max-frequency %.10g needs --rate",
                    signal->name, self->max_frequency);
    if (2 * self->max_frequency > self->rate)
        return FAIL("%s: --max-frequency %.10g is above half its sample rate of %.10g Hz",
                    signal->name, self->max_frequency, self->rate);
    if (self->max_frequency == 0)
        self->max_frequency = self->rate / 2;
    return true;
}

bool analysis_begin(analysis *self, char *const paths[2], const file_format *format) {
    if (self->stated.raw && self->stated.rate == 0) {
        report("--raw needs --rate, since raw samples do not state theirs");
        exit(EXIT_USAGE);
    }
    self->output = paths[1];
    return device_is_present(self->options.device) &&
           may_replace(self->output, format, self->force) &&
           spares_input(self->output, paths[0], self->force) &&
           input_open(&self->signal, paths[0], self->stated) && input_start(&self->signal) &&
           fit_to_signal(self);
}

int analysis_end(analysis *self, bool done) {
    if (done)
        input_warn_of_discarded(&self->signal);
    input_close(&self->signal);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int64_t default_window(const analysis *self) {
    const input *signal = &self->signal;
    if (signal->is_complex || signal->rate == 0 || signal->rate > MAX_SOUND_RATE)
        return OTHER_WINDOW;
    int64_t window = MIN_SOUND_WINDOW;
    while ((double)(window * WINDOWS_PER_SECOND) < signal->rate)
        window *= 2;
    return window;
}

gyre_frames analysis_frames(const analysis *self, bool for_picture) {
    int64_t n = self->window;
    double exact = self->max_frequency * (double)n / self->rate;
    int64_t reach = (int64_t)(exact * (1 + 1e-12)) + for_picture;
    bool is_complex = self->signal.is_complex;
    int64_t first = is_complex ? -smaller(reach, n / 2) : 0;
    int64_t last = smaller(reach, is_complex ? (n - 1) / 2 : n / 2);
    return (gyre_frames){.struct_size = sizeof(gyre_frames),
                         .precision = GYRE_F64,
                         .is_complex = is_complex,
                         .n = n,
                         .hop = self->hop,
                         .first_bin = first,
                         .bins = last - first + 1};
}

axis analysis_frequencies(const analysis *self) {
    return frequency_axis(self->signal.is_complex ? -self->max_frequency : 0, self->max_frequency,
                          self->signal.rate);
}

double reference_power(const analysis *self) {
    return self->signal.kind == INPUT_ARRAY || self->signal.is_complex ? 1 : 0.5;
}

const char *level_title(const analysis *self, bool is_density) {
    if (self->signal.kind != INPUT_ARRAY)
        return is_density ? "Density (dBFS/Hz)" : "Level (dBFS)";
    if (!is_density)
        return "Level (dB)";
    return self->signal.rate > 0 ? "Density (dB/Hz)" : "Density (dB)";
}

double strongest(const double *power, int64_t count) {
    double peak = 0;
    for (int64_t i = 0; i < count; i++)
        peak = power[i] > peak ? power[i] : peak;
    return peak;
}
