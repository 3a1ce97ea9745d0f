/* gyre spectrogram: draws a recording's power over time and frequency as a PNG. */
#include <inttypes.h>
#include <png.h>
#include <stdlib.h>

#include "arguments.h"
#include "commands.h"
#include "figure.h"
#include "files.h"
#include "report.h"

static const char help[] =
    "Usage: gyre spectrogram [OPTION]... IN.wav OUT.png\n"
    "Draw the spectrogram of a recording (WAV, FLAC, Ogg, MP3, M4A, ...).\n"
    "'-' is standard input or output.\n"
    "\n"
    "  -n, --window N          samples in a frame (default: a power of two near 45 ms)\n"
    "  -c, --channel N         one channel, from 1 (default: the mean power of all)\n"
    "  -f, --max-frequency HZ  the top of the plot (default: half the sample rate)\n"
    "  -r, --range DB          the span of the colours (default 90)\n"
    "      --width N           of the picture, in pixels (default 1280)\n"
    "      --height N          (default 640)\n"
    "      --force             replace OUT even if it is not a PNG picture\n"
    "  -t, --threads N         the most threads to use, or 'all' (default 1)\n"
    "\n"
    "Examples:\n"
    "  gyre spectrogram speech.wav speech.png\n"
    "  gyre spectrogram --window 8192 --max-frequency 2000 piano.flac notes.png\n";

static const file_format png_format = {
    .name = "a PNG picture", .extension = "png", .signature = "\x89PNG\r\n\x1a\n"};

enum {
    MIN_WINDOW = 16,
    MAX_WINDOW = 1 << 20,
    MIN_WIDTH = 400,
    MIN_HEIGHT = 240,
    MAX_SIDE = 8192,
    MAX_RANGE = 300,
    /* The default window lasts at least 1/30 s, which parts the harmonics of a voice. */
    WINDOWS_PER_SECOND = 30,
    MIN_DEFAULT_WINDOW = 128
};

typedef struct spectrogram_job {
    analysis_settings analysis;
    int64_t max_frequency, range, width, height;
    const char *output;
    bool force;
    canvas picture;
} spectrogram_job;

static bool set_option(void *settings, int key, const char *value) {
    spectrogram_job *job = settings;
    switch (key) {
    case 'n':
        return parse_integer("--window", value, MIN_WINDOW, MAX_WINDOW, &job->analysis.window);
    case 'c':
        return parse_integer("--channel", value, 1, INT32_MAX, &job->analysis.channel);
    case 'f':
        return parse_integer("--max-frequency", value, 1, INT32_MAX, &job->max_frequency);
    case 'r':
        return parse_integer("--range", value, 1, MAX_RANGE, &job->range);
    case 'W':
        return parse_integer("--width", value, MIN_WIDTH, MAX_SIDE, &job->width);
    case 'H':
        return parse_integer("--height", value, MIN_HEIGHT, MAX_SIDE, &job->height);
    case KEY_FORCE:
        job->force = true;
        return true;
    default:
        return set_library_option(&job->analysis.options, key, value);
    }
}

static bool fit_to_recording(spectrogram_job *job, const audio *recording) {
    if (job->analysis.channel > recording->channels)
        return FAIL("%s: has no channel %" PRId64 ", only %d", recording->name,
                    job->analysis.channel, recording->channels);
    if (2 * job->max_frequency > recording->rate)
        return FAIL("%s: --max-frequency %" PRId64 " is above half its sample rate of %d Hz",
                    recording->name, job->max_frequency, recording->rate);
    int64_t *window = &job->analysis.window;
    if (*window == 0) {
        *window = MIN_DEFAULT_WINDOW;
        while (*window * WINDOWS_PER_SECOND < recording->rate && *window < MAX_WINDOW)
            *window *= 2;
    }
    return true;
}

static bool write_png(FILE *file, const void *contents) {
    const spectrogram_job *job = contents;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)job->width,
                       .height = (png_uint_32)job->height,
                       .format = PNG_FORMAT_RGB};
    /* A write error is left to the caller, which names its cause. */
    return png_image_write_to_stdio(&image, file, 0, job->picture.pixels, 0, NULL) ||
           ferror(file) || FAIL("%s: %s", job->output, image.message);
}

static bool draw_recording(spectrogram_job *job, audio *recording) {
    power_map map = {
        .columns = (int)job->width - MARGIN_LEFT - MARGIN_RIGHT,
        .rows = (int)job->height - MARGIN_TOP - MARGIN_BOTTOM,
        .seconds = (double)recording->length / recording->rate,
        .max_frequency = job->max_frequency ? (double)job->max_frequency : recording->rate / 2.0,
    };
    map.power = calloc((size_t)map.columns * (size_t)map.rows, sizeof *map.power);
    job->picture = (canvas){(int)job->width, (int)job->height,
                            calloc((size_t)(job->width * job->height), sizeof(colour))};
    bool done = ((map.power && job->picture.pixels) || FAIL("%s: out of memory", job->output)) &&
                analyse(recording, &job->analysis, &map);
    if (done) {
        draw_figure(&job->picture, &map, (double)job->range);
        done = write_output(job->output, &png_format, write_png, job);
    }
    free(map.power);
    free(job->picture.pixels);
    return done;
}

int command_spectrogram(int argc, char **argv) {
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"window", required_argument, NULL, 'n'},
        {"channel", required_argument, NULL, 'c'},
        {"max-frequency", required_argument, NULL, 'f'},
        {"range", required_argument, NULL, 'r'},
        {"width", required_argument, NULL, 'W'},
        {"height", required_argument, NULL, 'H'},
        {"force", no_argument, NULL, KEY_FORCE},
        {"threads", required_argument, NULL, KEY_THREADS},
        {0},
    };
    static const command_syntax syntax = {help, "hn:c:f:r:t:", options, 2, set_option};
    spectrogram_job job = {
        .analysis.options = {.struct_size = sizeof(gyre_options), .placement = GYRE_OUT_OF_PLACE},
        .range = 90,
        .width = 1280,
        .height = 640,
    };
    char **paths = parse_command_line(argc, argv, &syntax, &job);
    job.output = paths[1];
    if (!may_replace(job.output, &png_format, job.force))
        return EXIT_FAILURE;

    audio recording;
    bool done = audio_open(&recording, paths[0]) && fit_to_recording(&job, &recording) &&
                draw_recording(&job, &recording);
    if (done && recording.discarded > 0)
        report("%s: warning: %" PRId64 " samples are NaN, infinite or above 1e30, and count as 0",
               recording.name, recording.discarded);
    audio_close(&recording);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
