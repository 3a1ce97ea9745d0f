/* Streams a recording from the decoder that its survey chose. */
#include "audio.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/program.h"
#include "report.h"
#include "survey.h"

static const float max_sample = 1e30F; /* a larger one is damage, not sound */

typedef struct audio_reader {
    const decoder_type *type;
    decoder decoder;
    const float *block; /* what is decoded and not yet read */
    int64_t block_length;
} audio_reader;

static bool open_source(int descriptor, const char *path, byte_source *source) {
    char first_byte;
    int64_t got = gy_read_at(descriptor, &first_byte, 1, 0);
    if (got <= 0)
        return FAIL("%s: %s", path, got == 0 ? "the file is empty" : strerror(errno));
    int64_t size = lseek(descriptor, 0, SEEK_END);
    *source = (byte_source){.descriptor = descriptor, .size = size, .claimed_size = size};
    return true;
}

bool audio_open(audio *recording, FILE *file, const char *path) {
    audio_reader *reader = allocate(1, sizeof *reader, path);
    *recording = (audio){.name = path, .reader = reader};
    if (!reader)
        return false;
    byte_source source;
    reading chosen;
    if (!open_source(fileno(file), path, &source) || !survey(&source, path, &chosen))
        return false;
    recording->rate = chosen.decoder.rate;
    recording->channels = chosen.decoder.channels;
    recording->length = chosen.length;
    reader->type = chosen.type;
    reader->decoder.source = source;
    return reader->type->open(&reader->decoder) || FAIL("%s: %s", path, reader->decoder.fault);
}

void audio_close(audio *recording) {
    audio_reader *reader = recording->reader;
    if (reader && reader->type)
        reader->type->close(&reader->decoder);
    free(reader);
}

static bool decode_block(audio *recording) {
    audio_reader *reader = recording->reader;
    reader->block_length = reader->type->decode(&reader->decoder, &reader->block);
    int error = reader->decoder.source.error;
    return (reader->block_length > 0 && reader->decoder.channels == recording->channels) ||
           FAIL("%s: %s", recording->name, error ? strerror(error) : "changed while it was read");
}

bool audio_read(audio *recording, float *samples, int64_t count) {
    audio_reader *reader = recording->reader;
    for (; count > 0 && recording->position < recording->length; count--) {
        if (reader->block_length == 0 && !decode_block(recording))
            return false;
        for (int channel = 0; channel < recording->channels; channel++) {
            float sample = *reader->block++;
            bool usable = fabsf(sample) <= max_sample;
            *samples++ = usable ? sample : 0;
            recording->discarded += !usable;
        }
        reader->block_length--;
        recording->position++;
    }
    memset(samples, 0, (size_t)(count * recording->channels) * sizeof *samples);
    return true;
}
