/* Recordings, read from start to end. A function that returns false has reported why. */
#ifndef GYRE_CLI_AUDIO_H
#define GYRE_CLI_AUDIO_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct audio {
    const char *name;
    int rate, channels;
    int64_t length;    /* in samples of one channel; at least 1 */
    int64_t position;  /* the samples read so far, likewise */
    int64_t discarded; /* values that were NaN, infinite or absurd, and so read as 0 */
    struct audio_reader *reader;
} audio;

/* Goes through the whole file first: refuses a truncated one, and warns of any part that cannot be
 * read. The file must be seekable, and stays the caller's. Call audio_close afterwards, even on
 * failure. */
bool audio_open(audio *recording, FILE *file, const char *path);
void audio_close(audio *recording);

/* Reads `count` samples of every channel, interleaved; past the end they are zeros. */
bool audio_read(audio *recording, float *samples, int64_t count);

#endif
