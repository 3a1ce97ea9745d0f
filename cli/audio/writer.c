/* Encodes with libsndfile, through a stream that keeps any write error. */
#include "writer.h"

#include <errno.h>
#include <math.h>
#include <sndfile.h>
#include <string.h>
#include <sys/stat.h>

#include "report.h"
#include "shape.h"

enum { MAX_WRITE = 1 << 12 }; /* samples; the Vorbis encoder keeps a write on its stack */

static const double max_small_file = 0x1p32 - 0x1p16; /* bytes of sound under a 32-bit size */
static const double full_scale = 1 + 0x1p-24;         /* and what rounding adds to it */

#define FORMAT(title, ending, sndfile_code)                                                        \
    {                                                                                              \
        .file = {.name = (title), .extension = (ending), .needs_seeking = true},                   \
        .code = (sndfile_code)                                                                     \
    }

static const audio_format formats[] = {
    FORMAT("a WAV recording", "wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT),
    FORMAT("an AIFF recording", "aiff", SF_FORMAT_AIFF | SF_FORMAT_FLOAT),
    FORMAT("an AIFF recording", "aif", SF_FORMAT_AIFF | SF_FORMAT_FLOAT),
    FORMAT("a CAF recording", "caf", SF_FORMAT_CAF | SF_FORMAT_FLOAT),
    FORMAT("a FLAC recording", "flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24),
    FORMAT("an Ogg Vorbis recording", "ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS),
    FORMAT("an Opus recording", "opus", SF_FORMAT_OGG | SF_FORMAT_OPUS),
    FORMAT("an MP3 recording", "mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III),
};

const audio_format *audio_format_for(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (has_extension(path, formats[i].file.extension))
            return &formats[i];
    return &formats[0];
}

static sf_count_t get_size(void *file) {
    struct stat status;
    return fflush(file) == 0 && fstat(fileno(file), &status) == 0 ? status.st_size : -1;
}

static sf_count_t get_position(void *file) {
    return ftello(file);
}

static sf_count_t seek(sf_count_t offset, int whence, void *file) {
    return fseeko(file, offset, whence) == 0 ? ftello(file) : -1;
}

static sf_count_t write_bytes(const void *from, sf_count_t bytes, void *file) {
    return (sf_count_t)fwrite(from, 1, (size_t)bytes, file);
}

bool audio_begin(audio_writer *writer) {
    static SF_VIRTUAL_IO access = {
        .get_filelen = get_size, .seek = seek, .write = write_bytes, .tell = get_position};
    SF_INFO info = {
        .samplerate = writer->rate, .channels = writer->channels, .format = writer->format->code};
    if ((double)writer->length * writer->channels * sizeof(float) > max_small_file) {
        int container = info.format & SF_FORMAT_TYPEMASK;
        if (container == SF_FORMAT_AIFF)
            return FAIL("%s: too large: AIFF holds 4 GiB; write a .wav or a .caf", writer->name);
        if (container == SF_FORMAT_WAV)
            info.format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT;
    }
    writer->encoder = sf_open_virtual(&access, SFM_WRITE, &info, writer->file);
    if (!writer->encoder)
        return FAIL("%s: cannot write %d channel(s) at %d Hz as %s: %s", writer->name,
                    writer->channels, writer->rate, writer->format->file.name, sf_strerror(NULL));
    /* Without this, a sample of exactly 1 wraps around. */
    sf_command(writer->encoder, SFC_SET_CLIPPING, NULL, SF_TRUE);
    /* That chunk holds the time of day, so equal runs would write different files. */
    sf_command(writer->encoder, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    return true;
}

bool audio_write(audio_writer *writer, const double *interleaved, int64_t count) {
    for (int64_t i = 0; i < count * writer->channels; i++)
        if (fabs(interleaved[i]) > writer->peak)
            writer->peak = fabs(interleaved[i]);
    for (int64_t done = 0; done < count; done += MAX_WRITE) {
        int64_t part = smaller(count - done, MAX_WRITE);
        const double *samples = interleaved + done * writer->channels;
        if (sf_writef_double(writer->encoder, samples, part) != part || ferror(writer->file))
            return FAIL("%s: %s", writer->name,
                        ferror(writer->file) ? strerror(errno) : sf_strerror(writer->encoder));
    }
    return true;
}

void audio_end(audio_writer *writer) {
    sf_close(writer->encoder);
}

bool audio_check_level(const audio_writer *writer) {
    if (writer->peak <= full_scale)
        return true;
    double excess = ceil(200 * log10(writer->peak)) / 10,
           gain = floor(10 * (writer->gain - excess) + 1e-9) / 10;
    if ((writer->format->code & SF_FORMAT_SUBMASK) != SF_FORMAT_FLOAT)
        return FAIL("%s: would clip, with a peak of %+.1f dBFS; give --gain %.1f, or write a .wav",
                    writer->name, excess, gain);
    report("%s: warning: its peak of %+.1f dBFS is kept, but players will clip it; --gain %.1f "
           "avoids that",
           writer->name, excess, gain);
    return true;
}
