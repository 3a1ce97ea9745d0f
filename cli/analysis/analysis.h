/* What `gyre spectrogram` and `gyre spectrum` share: their options, their signal and its scales. A
 * function that returns false has reported why. */
#ifndef GYRE_CLI_ANALYSIS_H
#define GYRE_CLI_ANALYSIS_H

#include "arguments.h"
#include "input/input.h"
#include "plot/axes.h"

enum { MIN_WINDOW = 16 };

typedef struct analysis {
    /* From the command line; 0 if it is silent. */
    input_settings stated;
    int64_t window, hop;
    int64_t channel; /* counted from 1; 0 averages the power of all */
    double max_frequency;
    int64_t range, width, height;
    bool force;
    gyre_options options;

    const char *output;
    input signal;
    double rate; /* 1 if the signal's is unknown */
} analysis;

// clang-format off
#define ANALYSIS_OPTIONS                                                                           \
    {"help", no_argument, NULL, 'h'},                                                              \
    {"window", required_argument, NULL, 'n'},                                                      \
    {"hop", required_argument, NULL, 'O'},                                                         \
    {"channel", required_argument, NULL, 'c'},                                                     \
    {"max-frequency", required_argument, NULL, 'f'},                                               \
    {"raw", required_argument, NULL, 'R'},                                                         \
    {"rate", required_argument, NULL, 'S'},                                                        \
    {"iq", no_argument, NULL, 'Q'},                                                                \
    {"range", required_argument, NULL, 'r'},                                                       \
    {"width", required_argument, NULL, 'W'},                                                       \
    {"height", required_argument, NULL, 'H'},                                                      \
    {"force", no_argument, NULL, KEY_FORCE},                                                       \
    {"threads", required_argument, NULL, KEY_THREADS},                                             \
    {"device", required_argument, NULL, KEY_DEVICE}
// clang-format on
#define ANALYSIS_SHORT_OPTIONS "hn:c:f:r:t:d:"

#define ANALYSIS_HELP                                                                              \
    "  -n, --window N        samples in a frame (default: a power of two near 45 ms, or\n"         \
    "                        1024 for IQ, over 1 MHz and where the rate is unknown)\n"             \
    "  -c, --channel N       one channel, from 1 (default: the mean power of all)\n"               \
    "  -f, --max-frequency HZ  the highest to keep (default: half the sample rate)\n"              \
    "      --raw FORMAT      IN has no header: i8, u8, i16, i32, f16, f32 or f64\n"                \
    "      --rate HZ         the sample rate, such as 48000 or 2.4e6; --raw needs it\n"            \
    "      --iq              two channels, or pairs of raw numbers, are I and Q\n"                 \
    "      --width N         of the picture, in pixels (default 1280)\n"                           \
    "      --height N        (default 640)\n"                                                      \
    "      --force           replace OUT even if it is IN, or of another format\n"

analysis analysis_defaults(void);
bool set_analysis_option(analysis *self, int key, const char *value);

/* Checks the device and the output, then opens the signal and checks the options against it. Exits
 * if they are incomplete. Call analysis_end afterwards, even on failure. */
bool analysis_begin(analysis *self, char *const paths[2], const file_format *format);

/* Returns the exit status. */
int analysis_end(analysis *self, bool done);

int64_t default_window(const analysis *self);

/* The window and the hop, and the bins up to the highest frequency: from the most negative one, if
 * the signal is complex. A picture takes one more at each end, so that it is filled to its edges.
 */
gyre_frames analysis_frames(const analysis *self, bool for_picture);

axis analysis_frequencies(const analysis *self);

/* The power that is 0 dB: a full-scale tone's, or 1 in an array, which has no full scale. */
double reference_power(const analysis *self);
const char *level_title(const analysis *self, bool is_density);

double strongest(const double *power, int64_t count);

#endif
