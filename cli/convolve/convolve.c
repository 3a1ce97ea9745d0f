/* gyre convolve: reads the command line, and chooses the output's format and the way to it. */
#include "convolve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "report.h"
#include "runner.h"

static const char help[] =
    "Usage: gyre convolve [OPTION]... SIGNAL FILTER OUT\n"
    "Convolve two .npy arrays of 1 to 3 dimensions, as scipy.signal.convolve does, or\n"
    "filter a recording with an impulse response, which is a recording or a .npy array.\n"
    "Arrays give a .npy file. A recording gives the format that OUT ends in: .wav, .flac,\n"
    ".aiff, .caf, .ogg, .opus, .mp3 or .npy. '-' is standard input or output.\n"
    "\n"
    "  -m, --mode NAME       full (default; with the filter's tail), same, valid, or for\n"
    "                        arrays circular\n"
    "      --correlate       correlate in place of convolving\n"
    "  -g, --gain DB         amplify the result, or if negative attenuate it\n"
    "      --force           replace OUT even if it is a recording, an input or another\n"
    "                        format\n" THREADS_AND_DEVICE_HELP "\n"
    "Examples:\n"
    "  gyre convolve --gain -12 dry.wav hall.wav wet.flac\n"
    "  gyre convolve --mode same image.npy kernel.npy blurred.npy\n"
    "  gyre convolve --correlate --mode valid trace.npy pulse.npy match.npy\n";

static const double max_gain = 300;

static bool set_option(void *settings, int key, const char *value) {
    convolve_job *job = settings;
    int mode;
    switch (key) {
    case 'm':
        if (!parse_choice("--mode", value, "full|same|valid|circular", &mode))
            return false;
        job->mode = (gyre_convolution_mode)mode;
        return true;
    case 'C':
        job->correlates = true;
        return true;
    case 'g':
        return parse_real("--gain", value, -max_gain, max_gain, &job->gain);
    case KEY_FORCE:
        job->force = true;
        return true;
    default:
        return set_library_option(&job->options, key, value);
    }
}

static bool choose_output(convolve_job *job) {
    job->is_complex = job->signal.header.kind == 'c' || job->filter.header.kind == 'c';
    bool is_recording = job->signal.kind == INPUT_RECORDING;
    job->precision = job->signal.precision;
    if (!is_recording && job->filter.precision == GYRE_F64)
        job->precision = GYRE_F64;
    if (is_recording && !has_extension(job->output, npy_format.extension))
        job->audio_format = audio_format_for(job->output);
    if (job->audio_format && job->is_complex)
        return FAIL("%s: holds complex numbers, so the output must be a .npy file",
                    job->filter.name);
    return spares_input(job->output, job->signal.name, job->force) &&
           spares_input(job->output, job->filter.name, job->force) &&
           may_replace(job->output, job->audio_format ? &job->audio_format->file : &npy_format,
                       job->force);
}

static bool convolve(convolve_job *job) {
    int rank = job->signal.header.shape.rank, filter_rank = job->filter.header.shape.rank;
    if (job->signal.kind == INPUT_ARRAY && job->filter.kind == INPUT_ARRAY) {
        if (rank != filter_rank)
            return FAIL("%s: is a %d-d array, and %s a %d-d one; give the filter a length of 1 "
                        "along the axes that it should leave alone",
                        job->signal.name, rank, job->filter.name, filter_rank);
        if (rank != 1 || job->mode == GYRE_CIRCULAR)
            return convolve_whole(job);
    }
    if (job->mode == GYRE_CIRCULAR)
        return FAIL("--mode circular takes two .npy arrays, not a recording");
    return convolve_streamed(job);
}

int command_convolve(int argc, char **argv) {
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"mode", required_argument, NULL, 'm'},
        {"correlate", no_argument, NULL, 'C'},
        {"gain", required_argument, NULL, 'g'},
        {"force", no_argument, NULL, KEY_FORCE},
        {"threads", required_argument, NULL, KEY_THREADS},
        {"device", required_argument, NULL, KEY_DEVICE},
        {0},
    };
    static const command_syntax syntax = {help, "hm:g:t:d:", options, 3, set_option};
    convolve_job job = {.options = {.struct_size = sizeof job.options}};
    char **paths = parse_command_line(argc, argv, &syntax, &job);
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0) {
        report("the signal and the filter cannot both be standard input");
        return EXIT_USAGE;
    }
    job.output = paths[2];
    job.options.scaling = GYRE_SCALE_FACTOR;
    job.options.scale_factor = pow(10, job.gain / 20);

    bool done = device_is_present(job.options.device) &&
                input_open(&job.signal, paths[0], (input_settings){0}) &&
                input_open(&job.filter, paths[1], (input_settings){0}) && choose_output(&job) &&
                convolve(&job);
    if (done) {
        input_warn_of_discarded(&job.signal);
        input_warn_of_discarded(&job.filter);
    }
    input_close(&job.signal);
    input_close(&job.filter);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
