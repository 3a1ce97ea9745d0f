/* Hands the commands that read recordings to gyre-audio. Loading its decoders takes longer than
 * most runs of the other commands. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "report.h"

static int hand_over(char *command, char **argv) {
    char self[PATH_MAX], program[PATH_MAX + sizeof "/gyre-audio"];
    if (!realpath("/proc/self/exe", self)) {
        report("%s: /proc/self/exe: %s", command, strerror(errno));
        return EXIT_FAILURE;
    }
    snprintf(program, sizeof program, "%s/gyre-audio", dirname(self));
    argv[0] = command;
    execv(program, argv - 1);
    report("%s: %s: %s; it is built where FFmpeg's libraries, libsndfile and cairo are found",
           command, program, strerror(errno));
    return EXIT_FAILURE;
}

int command_spectrogram(int argc, char **argv) {
    (void)argc;
    return hand_over("spectrogram", argv);
}

int command_spectrum(int argc, char **argv) {
    (void)argc;
    return hand_over("spectrum", argv);
}

int command_convolve(int argc, char **argv) {
    (void)argc;
    return hand_over("convolve", argv);
}
