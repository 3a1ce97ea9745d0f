/* Command-line parsing. A function that returns false has reported why. */
#ifndef GYRE_CLI_ARGUMENTS_H
#define GYRE_CLI_ARGUMENTS_H

#include <getopt.h>
#include <stdbool.h>
#include <stdint.h>

#include "gyre.h"

typedef struct command_syntax {
    const char *help; /* its first line is the usage */
    const char *short_options;
    const struct option *long_options; /* 'h' asks for the help */
    int operand_count;
    bool (*set_option)(void *settings, int key, const char *value);
} command_syntax;

/* Passes each option to set_option and returns the operands. Exits after printing the help, and
 * after reporting a wrong command line. */
char **parse_command_line(int argc, char **argv, const command_syntax *syntax, void *settings);

/* `label` names the option or operand in messages. */
bool parse_integer(const char *label, const char *text, int64_t min, int64_t max, int64_t *value);
bool parse_real(const char *label, const char *text, double min, double max, double *value);

/* Up to MAX_AXES integers, separated by commas or by 'x'. None may have a leading zero. */
bool parse_integers(const char *label, const char *text, int64_t min, int64_t max, int64_t *values,
                    int *count);

/* Finds text among `choices`, as in "f32|f64", and gives its position. */
bool parse_choice(const char *label, const char *text, const char *choices, int *position);

/* The options on how to compute, which several commands share. */
enum { KEY_THREADS = 't', KEY_DEVICE = 'd', KEY_ALGORITHM = 'A' };
bool set_library_option(gyre_options *options, int key, const char *value);

#define THREADS_AND_DEVICE_HELP                                                                    \
    "  -t, --threads N       the most threads to use, or 'all' (default 1)\n"                      \
    "  -d, --device NAME     cpu (default), or another from `gyre devices`\n"
#define LIBRARY_OPTIONS_HELP                                                                       \
    THREADS_AND_DEVICE_HELP                                                                        \
    "      --algorithm NAME  auto (default), butterflies, matrix, bluestein or rader\n"

#endif
