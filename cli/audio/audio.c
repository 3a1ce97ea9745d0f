/* Streams a recording from the decoder that its survey chose. */
#include "audio.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "report.h"
#include "survey.h"

static const float max_sample = 1e30F; /* beyond this, a transform in f32 could overflow */

typedef struct audio_reader {
    FILE *file;
    const decoder_type *type;
    decoder decoder;
    const float *block; /* what is decoded and not yet read */
    int64_t block_length;
} audio_reader;

/* Continues with a temporary copy of the rest of the file, which can be read more than once. */
static bool switch_to_copy(audio_reader *reader, const char *name) {
    FILE *copy = tmpfile();
    char block[BUFSIZ];
    size_t size = sizeof block;
    while (copy && !ferror(copy) && size == sizeof block) {
        size = fread(block, 1, sizeof block, reader->file);
        fwrite(block, 1, size, copy);
    }
    bool copied = (copy && !ferror(reader->file) && !ferror(copy) && fflush(copy) == 0) ||
                  FAIL("%s: cannot make a temporary copy: %s", name, strerror(errno));
    fclose(reader->file);
    reader->file = copy;
    return copied;
}

static bool open_source(audio_reader *reader, const char *path, byte_source *source) {
    reader->file = open_input(path);
    if (!reader->file || (ftello(reader->file) != 0 && !switch_to_copy(reader, path)))
        return false;
    int descriptor = fileno(reader->file);
    char first_byte;
    ssize_t got = pread(descriptor, &first_byte, 1, 0);
    if (got <= 0)
        return FAIL("%s: %s", path, got == 0 ? "the file is empty" : strerror(errno));
    int64_t size = lseek(descriptor, 0, SEEK_END);
    *source = (byte_source){.descriptor = descriptor, .size = size, .claimed_size = size};
    return true;
}

bool audio_open(audio *recording, const char *path) {
    audio_reader *reader = calloc(1, sizeof *reader);
    *recording = (audio){.name = path, .reader = reader};
    if (!reader)
        return FAIL("%s: out of memory", path);
    byte_source source;
    reading chosen;
    if (!open_source(reader, path, &source) || !survey(&source, path, &chosen))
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
    if (reader && reader->file)
        fclose(reader->file);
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
