/* The libraries that turn a file's bytes into samples, behind one interface. They judge nothing and
 * print nothing: they note what they find. */
#ifndef GYRE_CLI_DECODER_H
#define GYRE_CLI_DECODER_H

#include <stdbool.h>
#include <stdint.h>

#include "source.h"

typedef struct decoder {
    byte_source source; /* the caller sets this, and zeros the rest */
    void *state;

    /* Set by open. */
    bool recognised;       /* the format, even if open fails */
    double stated_seconds; /* 0 if the header states no length */
    bool states_exactly;   /* that length counts no codec's padding */
    bool may_stop_early; /* the format is a run of frames, of which this decoder may read a part */
    bool breaks_off;     /* the library met the end too early; decode may set this too */
    int tracks;          /* of sound; the first is decoded */

    /* Set by decode. */
    int rate, channels;
    int64_t sound_end;      /* the offset after the last bytes that were taken for sound */
    int64_t rejected_bytes; /* before that offset */
    bool converted;         /* a later part had another rate or other channels */
    char fault[160];        /* the first error, also of open; or empty */
} decoder;

typedef struct decoder_type {
    /* Reads the header. Call close afterwards, even on failure. */
    bool (*open)(decoder *self);
    /* Points to the next samples, interleaved, and returns how many each channel has; 0 ends. */
    int64_t (*decode)(decoder *self, const float **samples);
    void (*close)(decoder *self);
} decoder_type;

extern const decoder_type sndfile_decoder, ffmpeg_decoder;
extern const decoder_type ffmpeg_unbounded_decoder; /* reads past the size that a header states */

#endif
