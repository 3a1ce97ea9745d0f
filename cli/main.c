/* The gyre command: picks a sub-command and runs it. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/program.h"
#include "commands.h"
#include "progress.h"
#include "report.h"

static const char help[] =
    "Usage: gyre COMMAND [OPTION]... [ARGUMENT]...\n"
    "Fast Fourier transforms from the command line.\n"
    "\n"
    "Commands:\n"
    "  fft          transform a NumPy .npy file\n"
    "  spectrogram  a signal's power over time and frequency, as a picture or numbers\n"
    "  spectrum     a signal's averaged spectrum, as a plot or numbers\n"
    "  convolve     filter a recording or an array\n"
    "  plan         print the steps chosen for a shape\n"
    "  bench        time a shape\n"
    "  devices      list what is usable, and why the rest is not\n"
    "\n"
    "  -h, --help     show this text; after a command, show its options\n"
    "      --version  show the version\n"
    "\n"
    "Examples:\n"
    "  gyre fft --real signal.npy spectrum.npy\n"
    "  gyre spectrogram speech.wav speech.png\n"
    "  gyre spectrum --raw u8 --iq --rate 2.4e6 capture.bin band.png\n"
    "  gyre convolve dry.wav hall.wav wet.wav\n"
    "  gyre plan 1000003\n"
    "  gyre bench 512x512 --kind r2c\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 for a wrong command line.\n";

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"fft", command_fft},           {"spectrogram", command_spectrogram},
    {"spectrum", command_spectrum}, {"convolve", command_convolve},
    {"plan", command_plan},         {"bench", command_bench},
    {"devices", command_devices},
};

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        fputs(help, stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        fputs(help, stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        printf("gyre %s\n", gyre_version());
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            argv[1] = "gyre"; /* getopt starts its messages with this */
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    report("unknown command '%s'; see gyre --help", name);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    gy_prepare_standard_streams();
    int status = dispatch(argc, argv);
    clear_progress();
    if (fflush(stdout) != 0) {
        report("standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
