/* Decodes with libsndfile. */
#include <fcntl.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/program.h"
#include "decoder.h"

enum {
    BLOCK_VALUES = 1 << 16,
    MAX_READ_AHEAD = 2 /* reads; after more past the end, the samples are made up */
};

typedef struct sndfile_state {
    SNDFILE *file;
    sf_count_t left; /* asked for more, libsndfile would read bytes that are not sound */
    float block[BLOCK_VALUES];
} sndfile_state;

static sf_count_t get_size(void *source) {
    return ((byte_source *)source)->claimed_size;
}

static sf_count_t get_position(void *source) {
    return ((byte_source *)source)->position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *source) {
    return source_seek(source, offset, whence);
}

static sf_count_t read_bytes(void *to, sf_count_t bytes, void *source) {
    return source_read(source, to, bytes);
}

/* The MP3 decoder inside libsndfile prints its own notes, and no option stops it. Returns what
 * restore_stderr takes. */
static int mute_stderr(void) {
    int saved = dup(STDERR_FILENO), sink = open(gy_null_device, O_WRONLY);
    if (saved >= 0)
        dup2(sink, STDERR_FILENO);
    close(sink);
    return saved;
}

static void restore_stderr(int saved) {
    dup2(saved, STDERR_FILENO);
    close(saved);
}

static bool note_fault(decoder *self, const char *text) {
    snprintf(self->fault, sizeof self->fault, "%s", text);
    return false;
}

static bool logs_truncation(SNDFILE *file) {
    char log[1 << 12] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    return strstr(log, "File seems to be truncated") ||
           strstr(log, "Seems to be a truncated file") ||
           (strstr(log, "lacks an end-of-stream bit") && strstr(log, "Junk after the last page"));
}

static SNDFILE *open_at_origin(byte_source *source, SF_INFO *info) {
    static SF_VIRTUAL_IO access = {
        .get_filelen = get_size, .seek = seek, .read = read_bytes, .tell = get_position};
    *info = (SF_INFO){0};
    int saved = mute_stderr();
    SNDFILE *file = sf_open_virtual(&access, SFM_READ, info, source);
    restore_stderr(saved);
    return file;
}

/* libsndfile skips a leading tag, but with virtual files its later seeks forget that. */
static SNDFILE *open_after_tag(byte_source *source, SF_INFO *info) {
    SNDFILE *file = open_at_origin(source, info);
    SF_EMBED_FILE_INFO embedded = {0};
    if (file)
        sf_command(file, SFC_GET_EMBED_FILE_INFO, &embedded, sizeof embedded);
    if (embedded.offset <= 0)
        return file;
    sf_close(file);
    *source = (byte_source){.descriptor = source->descriptor,
                            .origin = embedded.offset,
                            .size = source->size - embedded.offset,
                            .claimed_size = source->claimed_size - embedded.offset};
    return open_at_origin(source, info);
}

static bool open_sndfile(decoder *self) {
    sndfile_state *state = self->state = calloc(1, sizeof *state);
    if (!state)
        return note_fault(self, "out of memory");
    SF_INFO info;
    state->file = open_after_tag(&self->source, &info);
    self->recognised = state->file || sf_error(NULL) != SF_ERR_UNRECOGNISED_FORMAT;
    if (!state->file)
        return note_fault(self, sf_strerror(NULL));

    int container = info.format & SF_FORMAT_TYPEMASK;
    int codec = info.format & SF_FORMAT_SUBMASK;
    bool is_mpeg = codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;
    bool has_length = info.frames != SF_COUNT_MAX;
    self->stated_seconds = has_length ? (double)info.frames / info.samplerate : 0;
    self->states_exactly = !is_mpeg;
    self->may_stop_early = is_mpeg || container == SF_FORMAT_OGG || container == SF_FORMAT_FLAC;
    /* An Ogg stream states its length on its last page. In a chain, that is another stream's. */
    self->breaks_off = (container == SF_FORMAT_OGG && !has_length) || logs_truncation(state->file);
    state->left = info.frames;
    self->tracks = 1;
    self->rate = info.samplerate;
    self->channels = info.channels;
    self->sound_end = self->source.position;
    self->source.empty_reads = 0;
    return true;
}

static int64_t decode_sndfile(decoder *self, const float **samples) {
    sndfile_state *state = self->state;
    sf_count_t room = BLOCK_VALUES / self->channels;
    if (self->fault[0] || state->left == 0)
        return 0;
    int saved = mute_stderr();
    int64_t count =
        sf_readf_float(state->file, state->block, state->left < room ? state->left : room);
    state->left -= count;
    restore_stderr(saved);
    if (sf_error(state->file) != SF_ERR_NO_ERROR)
        note_fault(self, sf_strerror(state->file));
    self->sound_end = self->source.position;
    *samples = state->block;
    if (!self->may_stop_early && self->source.empty_reads > MAX_READ_AHEAD) {
        self->breaks_off = true;
        state->left = 0;
    }
    return count;
}

static void close_sndfile(decoder *self) {
    sndfile_state *state = self->state;
    if (state && state->file)
        sf_close(state->file);
    free(state);
    self->state = NULL;
}

const decoder_type sndfile_decoder = {
    .open = open_sndfile, .decode = decode_sndfile, .close = close_sndfile};
