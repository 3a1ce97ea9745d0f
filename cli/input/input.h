/* A signal that is read from start to end, out of a recording, a .npy file or raw samples. A
 * function that returns false has reported why. */
#ifndef GYRE_CLI_INPUT_H
#define GYRE_CLI_INPUT_H

#include "audio/audio.h"
#include "npy.h"
#include "raw.h"

/* What the user states of a file. Zeros leave everything to the file itself. */
typedef struct input_settings {
    const raw_format *raw;
    double rate;
    bool is_iq; /* two channels are the parts of one complex signal */
} input_settings;

typedef enum input_kind { INPUT_RECORDING, INPUT_ARRAY, INPUT_RAW } input_kind;

typedef struct input {
    /* Set by input_open. */
    const char *name;
    input_kind kind;
    input_settings settings;
    npy_header header;        /* of an array */
    gyre_precision precision; /* that results deserve */
    FILE *file;

    /* Set by input_start. */
    double rate; /* 0 if unknown */
    int channels;
    bool is_complex;
    int64_t length, position; /* in samples of one channel */
    int64_t discarded;        /* numbers that were NaN or infinite */
    struct input_reader *reader;
} input;

/* Learns what kind of file it is. Call input_close afterwards, even on failure. */
bool input_open(input *self, const char *path, input_settings settings);
void input_close(input *self);

/* Takes the file as a signal: of a 2-d array, the shorter axis holds the channels. */
bool input_start(input *self);

/* The numbers in one sample of every channel. */
int64_t input_width(const input *self);

/* Reads `count` samples of every channel, interleaved; past the end they are zeros. */
bool input_read(input *self, double *numbers, int64_t count);

/* In place of the calls above: reads all of an array, of any shape, as `type`, which is of f64. */
bool input_read_array(input *self, gyre_type type, double *numbers);

/* Numbers that would ruin every result near them are read as 0. Call this once the run is done. */
void input_warn_of_discarded(const input *self);

#endif
