/* Hands the commands that read recordings to gyre-audio. Loading its decoders takes longer than
 * most runs of the other commands. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/program.h"
#include "commands.h"
#include "report.h"

static int hand_over(char *command, char **argv) {
    char self[GY_PATH_BYTES], program[GY_PATH_BYTES + sizeof "/gyre-audio"];
    if (!gy_find_own_path(self)) {
        report("%s: cannot find this program's file: %s", command, strerror(errno));
        return EXIT_FAILURE;
    }
    snprintf(program, sizeof program, "%.*s/gyre-audio", (int)(strrchr(self, '/') - self), self);
    argv[0] = command;
    gy_hand_over(program, argv - 1);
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
