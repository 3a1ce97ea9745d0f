/* gyre spectrogram: a signal's power over time and frequency, as a picture or as numbers. */
#include <stdlib.h>

#include "commands.h"
#include "mel.h"
#include "plot/plots.h"
#include "power_map.h"
#include "report.h"
#include "sweep.h"

static const char help[] =
    "Usage: gyre spectrogram [OPTION]... IN OUT\n"
    "Draw a signal's spectrogram as a PNG. If OUT ends in .npy, write its powers as\n"
    "librosa does, shaped (bins, frames). IN is a recording (WAV, FLAC, Ogg, MP3, M4A,\n"
    "...), a .npy array or raw samples. '-' is standard input or output.\n"
    "\n"
    "      --hop N           samples from frame to frame (default: a quarter of the\n"
    "                        window, or less to fill a picture)\n"
    "      --mel N           N mel bands in place of the bins\n"
    "  -r, --range DB        the span of the colours (default 90)\n" ANALYSIS_HELP
        THREADS_AND_DEVICE_HELP "\n"
    "Examples:\n"
    "  gyre spectrogram speech.wav speech.png\n"
    "  gyre spectrogram --window 8192 --max-frequency 2000 piano.flac notes.png\n"
    "  gyre spectrogram --window 400 --hop 160 --mel 80 speech.wav features.npy\n"
    "  gyre spectrogram --raw i16 --iq --rate 2e6 capture.bin waterfall.png\n";

enum {
    MAX_MEL_BANDS = 1024,
    DEFAULT_RANGE = 90,
    MIN_OVERLAP = 4 /* frames over each sample: all samples then weigh the same */
};

typedef struct spectrogram {
    analysis job;
    int64_t mel_bands;
    double *mel_weights;
    gyre_frames frames;
    FILE *file; /* that numbers go to */
} spectrogram;

static bool set_option(void *settings, int key, const char *value) {
    spectrogram *self = settings;
    if (key == 'M')
        return parse_integer("--mel", value, 1, MAX_MEL_BANDS, &self->mel_bands);
    return set_analysis_option(&self->job, key, value);
}

/* A picture has `columns` for the frames to fill; numbers have 0. */
static bool choose_frames(spectrogram *self, int columns) {
    analysis *job = &self->job;
    int64_t length = job->signal.length;
    if (job->window == 0)
        job->window = default_window(job);
    if (job->hop == 0)
        job->hop =
            smaller(job->window / MIN_OVERLAP, columns ? larger(length / columns, 1) : INT64_MAX);
    self->frames = analysis_frames(job, columns > 0);
    self->frames.centring = GYRE_CENTRED_ZEROS;
    /* A picture has no place for a frame whose middle is past the last sample. */
    self->frames.frames = 1 + (length - (columns ? 1 : job->window % 2)) / job->hop;
    if (self->mel_bands == 0)
        return true;
    self->mel_weights = mel_weights(job, self->mel_bands, columns > 0);
    self->frames.bins = job->window / 2 + 1;
    self->frames.bands = (gyre_bands){.count = self->mel_bands, .weights = self->mel_weights};
    return self->mel_weights != NULL;
}

static bool write_frame(void *context, const double *power, int64_t frames) {
    const spectrogram *self = context;
    return npy_write_numbers(self->file, self->job.output, self->job.signal.precision, power,
                             frames * powers_per_frame(&self->frames));
}

/* In Fortran order, an array of (bins, frames) can be written frame by frame. */
static bool write_numbers(FILE *file, void *contents) {
    spectrogram *self = contents;
    array_shape stored = {.rank = 2, .n = {self->frames.frames, powers_per_frame(&self->frames)}};
    npy_write_header(file, &stored, true, element_type(false, self->job.signal.precision));
    self->file = file;
    return sweep(&self->job, self->frames, EACH_FRAME, write_frame, self);
}

static bool draw(spectrogram *self, figure *picture) {
    analysis *job = &self->job;
    power_map map = {.columns = picture->plot.width, .rows = picture->plot.height};
    if (!choose_frames(self, map.columns))
        return false;
    axis up = self->mel_bands ? mel_axis(job) : analysis_frequencies(job);
    double bins_per_hertz = (double)job->window / job->rate, first = (double)self->frames.first_bin;
    map.bottom = self->mel_bands ? -1 : up.low * bins_per_hertz - first;
    map.top = self->mel_bands ? (double)self->mel_bands : up.high * bins_per_hertz - first;
    int64_t pixels = (int64_t)map.columns * map.rows;
    map.power = allocate(pixels, sizeof *map.power, job->output);
    bool done = map.power && fill_power_map(job, &self->frames, &map);
    if (done) {
        axis across = time_axis(job->signal.length, job->signal.rate);
        axis level =
            level_axis(strongest(map.power, pixels), (double)job->range, level_title(job, false));
        draw_heat_map(picture, map.power, &across, &up, &level);
    }
    free(map.power);
    return done;
}

static bool write_picture(spectrogram *self) {
    const analysis *job = &self->job;
    figure picture = figure_create(job->output, (int)job->width, (int)job->height, true);
    bool done = draw(self, &picture) && figure_write(&picture);
    figure_destroy(&picture);
    return done;
}

int command_spectrogram(int argc, char **argv) {
    static const struct option options[] = {
        ANALYSIS_OPTIONS,
        {"mel", required_argument, NULL, 'M'},
        /* Abbreviations that scripts may rely on, though other options start alike. */
        {"m", required_argument, NULL, 'f'},
        {"r", required_argument, NULL, 'r'},
        {"ra", required_argument, NULL, 'r'},
        {0},
    };
    static const command_syntax syntax = {help, ANALYSIS_SHORT_OPTIONS, options, 2, set_option};
    spectrogram self = {.job = analysis_defaults()};
    self.job.range = DEFAULT_RANGE;
    char **paths = parse_command_line(argc, argv, &syntax, &self);
    bool as_numbers = has_extension(paths[1], npy_format.extension);
    bool done = analysis_begin(&self.job, paths, as_numbers ? &npy_format : &png_format);
    if (done && as_numbers)
        done = choose_frames(&self, 0) && write_output(paths[1], &npy_format, write_numbers, &self);
    else if (done)
        done = write_picture(&self);
    free(self.mel_weights);
    return analysis_end(&self.job, done);
}
