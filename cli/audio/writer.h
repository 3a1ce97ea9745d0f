/* Writes recordings. A function that returns false has reported why. */
#ifndef GYRE_CLI_WRITER_H
#define GYRE_CLI_WRITER_H

#include <stdint.h>

#include "files.h"

typedef struct audio_format {
    file_format file;
    int code; /* libsndfile's */
} audio_format;

/* The format that a name's extension asks for, or else WAV. */
const audio_format *audio_format_for(const char *path);

/* The caller fills the first group of fields, and zeros the rest. */
typedef struct audio_writer {
    const char *name;
    const audio_format *format;
    FILE *file; /* seekable */
    int rate, channels;
    int64_t length; /* in samples of one channel */
    double gain;    /* the --gain in force, in decibels, from which advice counts */

    void *encoder;
    double peak;
} audio_writer;

/* If this succeeds, call audio_end afterwards. */
bool audio_begin(audio_writer *writer);
bool audio_write(audio_writer *writer, const double *interleaved, int64_t count);
void audio_end(audio_writer *writer);

/* Fails if samples passed full scale and so were clipped, and warns if the format kept them. */
bool audio_check_level(const audio_writer *writer);

#endif
