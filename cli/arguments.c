/* Turns the command line's words into checked values. */
#include "arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "report.h"
#include "shape.h"

char **parse_command_line(int argc, char **argv, const command_syntax *syntax, void *settings) {
    for (;;) {
        int key = getopt_long(argc, argv, syntax->short_options, syntax->long_options, NULL);
        if (key == -1)
            break;
        if (key == 'h') {
            fputs(syntax->help, stdout);
            exit(EXIT_SUCCESS);
        }
        if (key == '?' || !syntax->set_option(settings, key, optarg))
            exit(EXIT_USAGE);
    }
    if (argc - optind != syntax->operand_count) {
        report("got %d arguments, not %d. %.*s", argc - optind, syntax->operand_count,
               (int)strcspn(syntax->help, "\n"), syntax->help);
        exit(EXIT_USAGE);
    }
    return argv + optind;
}

/* Returns the end of the integer at `text`, or NULL if there is none in range. */
static const char *scan_integer(const char *text, int64_t min, int64_t max, int64_t *value) {
    char *end;
    *value = strtoll(text, &end, 10);
    return end != text && *value >= min && *value <= max ? end : NULL;
}

bool parse_integer(const char *label, const char *text, int64_t min, int64_t max, int64_t *value) {
    const char *end = scan_integer(text, min, max, value);
    return (end && !*end) ||
           FAIL("%s: '%s' is not an integer from %" PRId64 " to %" PRId64, label, text, min, max);
}

bool parse_real(const char *label, const char *text, double min, double max, double *value) {
    char *end;
    *value = strtod(text, &end);
    return (end != text && !*end && *value >= min && *value <= max) ||
           FAIL("%s: '%s' is not a number from %g to %g", label, text, min, max);
}

bool parse_integers(const char *label, const char *text, int64_t min, int64_t max, int64_t *values,
                    int *count) {
    const char *next = text;
    for (*count = 1; *count <= MAX_AXES; ++*count) {
        const char *digits = next + strspn(next, " \t+-");
        if (digits[0] == '0' && isdigit((unsigned char)digits[1]))
            return FAIL("%s: '%s' has a number with a leading zero; a comma separates numbers, so "
                        "write 1024, not 1,024",
                        label, text);
        const char *end = scan_integer(next, min, max, &values[*count - 1]);
        if (!end || (*end && *end != ',' && *end != 'x'))
            return FAIL("%s: '%s' is not a list of integers from %" PRId64 " to %" PRId64, label,
                        text, min, max);
        if (!*end)
            return true;
        next = end + 1;
    }
    return FAIL("%s: '%s' has more than %d values", label, text, MAX_AXES);
}

bool parse_choice(const char *label, const char *text, const char *choices, int *position) {
    const char *choice = choices;
    for (*position = 0;; ++*position) {
        size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncmp(text, choice, length) == 0)
            return true;
        if (!choice[length])
            return FAIL("%s: '%s' is not one of %s", label, text, choices);
        choice += length + 1;
    }
}

bool set_library_option(gyre_options *options, int key, const char *value) {
    if (key == KEY_DEVICE)
        return succeeded(gyre_parse_device(value, &options->device), "--device");
    if (key == KEY_THREADS) {
        int64_t threads = GYRE_ALL_CORES;
        if (strcmp(value, "all") != 0 &&
            !parse_integer("--threads", value, 1, GYRE_MAX_THREADS, &threads))
            return false;
        options->threads = (int32_t)threads;
        return true;
    }
    int algorithm;
    if (!parse_choice("--algorithm", value, "auto|butterflies|matrix|bluestein|rader", &algorithm))
        return false;
    options->algorithm = (gyre_algorithm)algorithm;
    return true;
}
