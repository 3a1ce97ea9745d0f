/* Reads recordings with libsndfile. That library plays whatever part of a file is left, so this
 * file tells a truncated recording from a streamed one, whose header holds no real size. */
#include "audio.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "report.h"

static const float max_sample = 1e30F; /* beyond this, a transform in f32 could overflow */

typedef struct riff_chunk {
    char id[4];
    uint32_t size; /* little-endian */
} riff_chunk;

/* Continues with a temporary copy of the rest of the file, which can be sought in and changed. */
static bool switch_to_copy(audio *recording) {
    FILE *copy = tmpfile();
    char block[BUFSIZ];
    size_t size = sizeof block;
    while (copy && !ferror(copy) && size == sizeof block) {
        size = fread(block, 1, sizeof block, recording->file);
        fwrite(block, 1, size, copy);
    }
    bool copied = (copy && !ferror(recording->file) && !ferror(copy) && fflush(copy) == 0) ||
                  FAIL("%s: cannot make a temporary copy: %s", recording->name, strerror(errno));
    fclose(recording->file);
    recording->file = copy;
    return copied;
}

/* A program that writes to a pipe cannot go back to fill in a size, so it puts 0, or a number near
 * the largest of a signed or an unsigned field. */
static bool is_placeholder(int64_t size) {
    return size <= 0 || size == INT64_MAX || (size >= 0x7f000000 && size <= 0x80000100) ||
           (size >= 0xffff0000 && size <= UINT32_MAX);
}

static bool check_size(const audio *recording, int64_t declared, int64_t present) {
    return declared <= present || is_placeholder(declared) ||
           FAIL("%s: truncated: its header declares %" PRId64 " bytes, and %" PRId64 " are there",
                recording->name, declared, present);
}

static bool read_chunk(const audio *recording, int64_t offset, riff_chunk *chunk) {
    return pread(fileno(recording->file), chunk, sizeof *chunk, offset) == sizeof *chunk;
}

/* libsndfile stops where the placeholder says, so it gets a copy that has the real size. */
static bool replace_placeholder(audio *recording, int64_t chunk_offset, int64_t size) {
    if (size > UINT32_MAX)
        return FAIL("%s: too large: a WAV file holds at most 4 GiB; use RF64", recording->name);
    rewind(recording->file);
    riff_chunk chunk = {{'d', 'a', 't', 'a'}, htole32((uint32_t)size)};
    return switch_to_copy(recording) &&
           (pwrite(fileno(recording->file), &chunk, sizeof chunk, chunk_offset) == sizeof chunk ||
            FAIL("%s: %s", recording->name, strerror(errno)));
}

/* Passes anything that is not a WAV file, for libsndfile to judge. */
static bool check_wav_size(audio *recording, int64_t file_size) {
    riff_chunk riff, chunk;
    if (!read_chunk(recording, 0, &riff) || memcmp(riff.id, "RIFF", 4) != 0)
        return true;
    int64_t declared_file_size = (int64_t)sizeof riff + le32toh(riff.size);
    int64_t offset = sizeof riff + sizeof "WAVE" - 1;
    while (read_chunk(recording, offset, &chunk) && chunk.id[0] != '\0') {
        int64_t size = le32toh(chunk.size), start = offset + (int64_t)sizeof chunk;
        if (memcmp(chunk.id, "data", 4) == 0) {
            if (is_placeholder(size) && size < file_size - start && declared_file_size != file_size)
                return replace_placeholder(recording, offset, file_size - start);
            return check_size(recording, size, file_size - start);
        }
        offset = start + size + size % 2;
    }
    return check_size(recording, declared_file_size, file_size);
}

/* For the other uncompressed formats, libsndfile logs "LABEL : DECLARED (should be PRESENT)". */
static bool check_logged_size(const audio *recording) {
    static const char *const labels[] = {
        "\ndata : ", " SSND : ", " Data Size   : ", "\nriff : ", " Riff size : "};
    static const char correction[] = " (should be ";
    char log[1 << 14] = "";
    sf_command(recording->decoder, SFC_GET_LOG_INFO, log, sizeof log);
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        char *text = strstr(log, labels[i]);
        if (!text)
            continue;
        int64_t declared = strtoll(text + strlen(labels[i]), &text, 10);
        if (strncmp(text, correction, strlen(correction)) == 0)
            return check_size(recording, declared, strtoll(text + strlen(correction), NULL, 10));
    }
    return true;
}

static bool start_decoder(audio *recording, SF_INFO *info) {
    if (recording->decoder)
        sf_close(recording->decoder);
    *info = (SF_INFO){0};
    int descriptor = dup(fileno(recording->file));
    if (descriptor < 0)
        return FAIL("%s: %s", recording->name, strerror(errno));
    lseek(descriptor, 0, SEEK_SET);
    recording->decoder = sf_open_fd(descriptor, SFM_READ, info, SF_TRUE);
    return recording->decoder ||
           FAIL("%s: not a readable recording: %s", recording->name, sf_strerror(NULL));
}

static bool check_decoder(const audio *recording) {
    return sf_error(recording->decoder) == SF_ERR_NO_ERROR ||
           FAIL("%s: truncated or damaged: %s", recording->name, sf_strerror(recording->decoder));
}

/* Decodes the whole recording to learn its length, then starts again. */
static bool measure_length(audio *recording, SF_INFO *info) {
    float block[1 << 14];
    sf_count_t count;
    recording->length = 0;
    do {
        count = sf_readf_float(recording->decoder, block,
                               (sf_count_t)(sizeof block / sizeof *block) / info->channels);
        recording->length += count;
        if (!check_decoder(recording))
            return false;
    } while (count > 0);
    return start_decoder(recording, info);
}

bool audio_open(audio *recording, const char *path) {
    *recording = (audio){.name = path, .file = open_input(path)};
    if (!recording->file || (ftello(recording->file) != 0 && !switch_to_copy(recording)))
        return false;
    char first_byte;
    ssize_t size = pread(fileno(recording->file), &first_byte, 1, 0);
    if (size <= 0)
        return FAIL("%s: %s", path, size == 0 ? "the file is empty" : strerror(errno));
    fseeko(recording->file, 0, SEEK_END);
    SF_INFO info;
    if (!check_wav_size(recording, ftello(recording->file)) || !start_decoder(recording, &info) ||
        !check_logged_size(recording))
        return false;

    recording->rate = info.samplerate;
    recording->channels = info.channels;
    recording->length = info.frames;
    int container = info.format & SF_FORMAT_TYPEMASK;
    if (container == SF_FORMAT_OGG && info.frames == SF_COUNT_MAX)
        return FAIL("%s: truncated: its last Ogg page is missing", path);
    /* A streamed FLAC file states no length, and that of an MP3 file may be a guess. The test
     * spells out SF_FORMAT_MPEG, which libsndfile lacks before 1.1. */
    if ((info.frames == SF_COUNT_MAX || container == 0x230000) && !measure_length(recording, &info))
        return false;
    return recording->length > 0 || FAIL("%s: holds no samples", path);
}

void audio_close(audio *recording) {
    if (recording->decoder)
        sf_close(recording->decoder);
    if (recording->file)
        fclose(recording->file);
}

bool audio_read(audio *recording, float *samples, int64_t count) {
    int64_t left = recording->length - recording->position, wanted = count < left ? count : left;
    int64_t got = sf_readf_float(recording->decoder, samples, wanted);
    recording->position += got;
    if (!check_decoder(recording))
        return false;
    if (got < wanted)
        return FAIL("%s: truncated: it ends after %" PRId64 " of its %" PRId64 " samples",
                    recording->name, recording->position, recording->length);
    int64_t values = got * recording->channels;
    for (int64_t i = 0; i < values; i++) {
        if (!(fabsf(samples[i]) <= max_sample)) {
            samples[i] = 0;
            recording->discarded++;
        }
    }
    memset(samples + values, 0, (size_t)((count - got) * recording->channels) * sizeof *samples);
    return true;
}
