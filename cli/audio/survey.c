/* Decoders play whatever part of a file they can, and say nothing. This file picks the one that
 * reads the most, and checks two things, in the same way for every format:
 *
 *   promised and missing   the header states more bytes or more seconds than are there
 *   left unread            bytes after the sound are not metadata, or bytes within it are rejected
 */
#include "survey.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "progress.h"
#include "report.h"

enum {
    ID3V1_BYTES = 128,         /* a tag that programs append to files of any format */
    ALIGNMENT_BYTES = 8,       /* containers pad their parts by up to this */
    MIN_JOINED_BYTES = 1024,   /* a shorter tail may be the framing of the last packets */
    PADDING_BLOCKS = 3,        /* a lossy codec's delay and padding, which a length may count */
    PLACEHOLDER_SPAN = 1 << 24 /* how far writers stay from a field's limit */
};

static const int64_t endless = INT64_C(1) << 40;

typedef struct promise {
    int64_t bytes;
    double seconds;
} promise;

static reading read_through(const decoder_type *type, const byte_source *source) {
    reading result = {.type = type, .decoder.source = *source};
    result.opened = type->open(&result.decoder);
    const float *samples;
    for (int64_t count; result.opened && (count = type->decode(&result.decoder, &samples)) > 0;) {
        result.length += count;
        show_progress("checking", result.decoder.source.position, source->size);
        if (count > result.longest_block)
            result.longest_block = count;
    }
    type->close(&result.decoder);
    return result;
}

static double to_seconds(const reading *pass, int64_t samples) {
    return samples ? (double)samples / pass->decoder.rate : 0;
}

static double seconds_read(const reading *pass) {
    return to_seconds(pass, pass->length);
}

static int64_t tail_bytes(const reading *pass) {
    return pass->decoder.source.size - pass->decoder.sound_end;
}

/* A program that writes to a pipe cannot go back to fill in a size, so it puts 0, or a number near
 * the largest of a signed or an unsigned field. */
static bool is_placeholder(double bytes) {
    return fabs(bytes - 0x1p31) <= PLACEHOLDER_SPAN || fabs(bytes - 0x1p32) <= PLACEHOLDER_SPAN;
}

static decoder read_header(const decoder_type *type, const byte_source *source, int64_t size) {
    decoder header = {.source = *source};
    header.source.claimed_size = size;
    type->open(&header);
    type->close(&header);
    return header;
}

/* A length that follows the file's size is not one that the header states. */
static double stated_seconds(const decoder_type *type, const byte_source *source) {
    decoder header = read_header(type, source, endless);
    bool is_stated =
        header.states_exactly &&
        header.stated_seconds == read_header(type, source, endless + endless / 3).stated_seconds;
    return is_stated ? header.stated_seconds : 0;
}

/* Decoders clip what a header states to the file's size, so they are told that the file is endless.
 * The place that they then skip to is the end of the sound. */
static promise read_promise(const reading *pass, const byte_source *source) {
    promise made = {.bytes = read_header(&ffmpeg_decoder, source, endless).source.first_miss,
                    .seconds = stated_seconds(&sndfile_decoder, source)};
    /* In the containers that only FFmpeg reads, edits make a length inexact. */
    if (pass->type == &sndfile_decoder)
        made.seconds = fmax(fmax(made.seconds, stated_seconds(&ffmpeg_decoder, source)),
                            pass->decoder.states_exactly ? pass->decoder.stated_seconds : 0);
    return made;
}

static bool check_promise(const reading *pass, const byte_source *source, const char *name) {
    promise made = read_promise(pass, source);
    double present = seconds_read(pass);
    int64_t bytes_per_sample = pass->length ? source->size / pass->length : 0;
    if (is_placeholder((double)made.bytes) ||
        is_placeholder(made.seconds * pass->decoder.rate * (double)bytes_per_sample))
        return true;
    bool lacks_seconds = made.seconds > present + to_seconds(pass, 1) / 2;
    /* Where the sound ends before the file, a parser may have taken what follows for a header. */
    bool sound_reaches_end = pass->length == 0 || tail_bytes(pass) <= ALIGNMENT_BYTES;
    if (sound_reaches_end && made.bytes > source->size + (lacks_seconds ? 0 : ALIGNMENT_BYTES))
        return FAIL("%s: truncated: its header declares %" PRId64 " bytes, and %" PRId64
                    " are there",
                    name, made.bytes, source->size);
    return !lacks_seconds || !pass->opened ||
           FAIL("%s: truncated or damaged: %.6g s of the %.6g s that it declares can be read", name,
                present, made.seconds);
}

/* Looks after the sound for the four bytes that name the file's format. They open the file, or
 * follow a size whose first byte is zero. */
static bool tail_holds_a_recording(const reading *pass) {
    enum { SIGNATURE = 4 };
    byte_source source = pass->decoder.source;
    char opening[2 * SIGNATURE] = "", block[1 << 16];
    source.position = 0;
    source_read(&source, opening, sizeof opening);
    const char *signature = opening[0] ? opening : opening + SIGNATURE;
    source.position = pass->decoder.sound_end;
    while (source.size - source.position >= MIN_JOINED_BYTES && !source.error) {
        int64_t size = source_read(&source, block, sizeof block);
        if (size < MIN_JOINED_BYTES)
            break;
        for (int64_t at = 0; at + SIGNATURE <= size; at++)
            if (memcmp(block + at, signature, SIGNATURE) == 0)
                return true;
        source.position -= SIGNATURE - 1;
    }
    return false;
}

static bool ends_with_tag(byte_source source) {
    char name[3] = "";
    source_seek(&source, -ID3V1_BYTES, SEEK_END);
    source_read(&source, name, sizeof name);
    return memcmp(name, "TAG", sizeof name) == 0;
}

/* Metadata leads a parser exactly to the end of the file. Other bytes stop it, or send it past. */
static bool tail_is_metadata(const reading *pass) {
    const byte_source *source = &pass->decoder.source;
    return tail_bytes(pass) <= ALIGNMENT_BYTES + (ends_with_tag(*source) ? ID3V1_BYTES : 0) ||
           llabs(source->furthest - source->size) <= ALIGNMENT_BYTES;
}

static void warn_of_tail(const reading *pass, const char *name) {
    const char *cause = pass->decoder.fault[0]         ? pass->decoder.fault
                        : tail_holds_a_recording(pass) ? "more sound seems to start there"
                                                       : "its header may state a stale size";
    report("%s: warning: left %" PRId64 " of its %" PRId64 " bytes unread, after %.6g s: %s", name,
           tail_bytes(pass), pass->decoder.source.size, seconds_read(pass), cause);
}

static void warn_of_losses(const reading *pass, const char *name) {
    const decoder *notes = &pass->decoder;
    double present = seconds_read(pass);
    int64_t left = notes->rejected_bytes + tail_bytes(pass);
    if (notes->stated_seconds > present + to_seconds(pass, PADDING_BLOCKS * pass->longest_block))
        report(
            "%s: warning: truncated or damaged: %.6g s of the %.6g s that it declares can be read",
            name, present, notes->stated_seconds);
    else if (!tail_is_metadata(pass) || tail_holds_a_recording(pass))
        warn_of_tail(pass, name);
    else if (notes->fault[0] && left > 0)
        report("%s: warning: truncated or damaged: read %.6g s, and left %" PRId64
               " of its %" PRId64 " bytes: %s",
               name, present, left, notes->source.size, notes->fault);
    else if (notes->fault[0])
        report("%s: warning: truncated or damaged within the %.6g s that were read: %s", name,
               present, notes->fault);
    if (notes->tracks > 1)
        report("%s: warning: read the first of its %d tracks of sound", name, notes->tracks);
    if (notes->converted)
        report("%s: warning: its rate or its channels change, so all is converted to the %d Hz and "
               "%d channel(s) that it starts with",
               name, notes->rate, notes->channels);
}

static bool check(const reading *pass, const byte_source *source, const char *name) {
    const decoder *notes = &pass->decoder;
    if (notes->source.error)
        return FAIL("%s: %s", name, strerror(notes->source.error));
    if (!notes->recognised)
        return FAIL("%s: not a readable recording: its format is unknown (the analyses read raw "
                    "samples with --raw)",
                    name);
    if (pass->type != &ffmpeg_unbounded_decoder && !check_promise(pass, source, name))
        return false;
    if (notes->breaks_off)
        return FAIL("%s: truncated: it breaks off after %" PRId64 " bytes", name, source->size);
    if (pass->length == 0 && notes->fault[0])
        return FAIL("%s: truncated, damaged or not a readable recording: %s", name, notes->fault);
    if (pass->length == 0)
        return FAIL("%s: holds no samples", name);
    warn_of_losses(pass, name);
    return true;
}

static bool is_longer(const reading *pass, const reading *other, int64_t slack_samples) {
    return seconds_read(pass) > seconds_read(other) + to_seconds(pass, slack_samples);
}

static bool stopped_at_placeholder(const reading *pass) {
    return pass->opened && (pass->length == 0 || is_placeholder((double)pass->decoder.sound_end)) &&
           !tail_is_metadata(pass);
}

static bool kept_its_promise(const reading *pass) {
    return pass->length > 0 && !pass->decoder.fault[0] && pass->decoder.states_exactly &&
           pass->decoder.stated_seconds == seconds_read(pass);
}

/* FFmpeg's samples are taken if they last longer by more than padding. Its notes say more, so they
 * are also taken if it reads as much and libsndfile's leave doubt. */
static void consult_ffmpeg(const byte_source *source, reading *chosen, reading *checked) {
    const reading first = *chosen;
    reading second = read_through(&ffmpeg_decoder, source);
    if (first.opened && !second.decoder.fault[0])
        memcpy(second.decoder.fault, first.decoder.fault, sizeof second.decoder.fault);
    if (is_longer(&second, &first, first.length ? second.longest_block : 0))
        *checked = *chosen = second;
    else if (second.decoder.recognised && !is_longer(&first, &second, second.longest_block) &&
             !kept_its_promise(&first) && !first.decoder.breaks_off)
        *checked = second;
}

/* libsndfile goes first, because FFmpeg lacks some of its formats and turns others into noise. */
bool survey(const byte_source *source, const char *name, reading *chosen) {
    *chosen = read_through(&sndfile_decoder, source);
    reading checked = *chosen;
    if (!chosen->opened || chosen->decoder.may_stop_early)
        consult_ffmpeg(source, chosen, &checked);
    if (stopped_at_placeholder(&checked)) {
        reading unbounded = read_through(&ffmpeg_unbounded_decoder, source);
        if (is_longer(&unbounded, chosen, 0))
            checked = *chosen = unbounded;
    }
    return check(&checked, source, name);
}
