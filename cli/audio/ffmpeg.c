/* Decodes with FFmpeg's libraries. They get the file's bytes but never its name, and can open
 * nothing else. */
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libswresample/swresample.h>

#include "decoder.h"

enum { BUFFER_BYTES = 4096 };

/* Leaves out playlists, and the formats that FFmpeg would see in data of any kind. */
static const char containers[] =
    "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dsf,dts,eac3,flac,flv,iff,loas,matroska,mov,mp3,mpc,mpc8,"
    "mpeg,mpegts,mxf,nistsphere,ogg,rm,shn,sox,tak,truehd,tta,w64,wav,wv";

/* Their parsers skip over the sound. They also compute no checksums, which FFmpeg would take from
 * beyond its buffer if that were bypassed. */
static const char chunked_containers[] = "aiff,avi,caf,iff,mov,w64,wav";

typedef struct ffmpeg_state {
    AVIOContext *input;
    AVFormatContext *container;
    int track;
    AVCodecContext *codec;
    SwrContext *converter;
    AVPacket *packet;
    AVFrame *decoded, *block;
    AVChannelLayout layout; /* of the first samples, and so of all blocks */
    int64_t packet_start;   /* the last offset that a packet stated */
} ffmpeg_state;

static int read_bytes(void *source, uint8_t *to, int bytes) {
    int got = (int)source_read(source, to, bytes);
    return got > 0 ? got : AVERROR_EOF;
}

static int64_t seek(void *source, int64_t offset, int whence) {
    return whence & AVSEEK_SIZE ? ((byte_source *)source)->claimed_size
                                : source_seek(source, offset, whence & ~AVSEEK_FORCE);
}

static bool note_fault(decoder *self, const char *text) {
    if (!self->fault[0])
        snprintf(self->fault, sizeof self->fault, "%.*s", (int)strcspn(text, "\n"), text);
    return false;
}

static bool check(decoder *self, int status) {
    return status >= 0 || note_fault(self, av_err2str(status));
}

/* Some damage shows only in the log: a failed checksum, a container that ends early. */
static void listen_to_log(void *context, int level, const char *format, va_list arguments) {
    if (!context || level > AV_LOG_ERROR)
        return;
    const AVClass *sender = *(const AVClass **)context;
    decoder *self = sender == avformat_get_class()  ? ((AVFormatContext *)context)->opaque
                    : sender == avcodec_get_class() ? ((AVCodecContext *)context)->opaque
                                                    : NULL;
    if (self) {
        char text[sizeof self->fault];
        vsnprintf(text, sizeof text, format, arguments);
        note_fault(self, text);
    }
}

/* Gives the first track of sound, or NULL. */
static const AVStream *find_track(decoder *self) {
    ffmpeg_state *state = self->state;
    self->tracks = 0;
    for (unsigned i = 0; i < state->container->nb_streams; i++)
        if (state->container->streams[i]->codecpar->codec_type == AVMEDIA_TYPE_AUDIO &&
            self->tracks++ == 0)
            state->track = (int)i;
    return self->tracks ? state->container->streams[state->track] : NULL;
}

/* PCM and its like, which have no frames. */
static bool has_bare_samples(enum AVCodecID codec) {
    return av_get_exact_bits_per_sample(codec) >= 8 || codec == AV_CODEC_ID_ADPCM_G726LE;
}

static void note_stated_length(decoder *self, const AVStream *track) {
    if (track->duration > 0)
        self->stated_seconds = (double)track->duration * av_q2d(track->time_base);
    self->states_exactly =
        has_bare_samples(track->codecpar->codec_id) &&
        av_cmp_q(track->time_base, av_make_q(1, track->codecpar->sample_rate)) == 0;
}

static bool open_container(decoder *self, const char *ignore_length) {
    av_log_set_callback(listen_to_log);
    ffmpeg_state *state = self->state = av_mallocz(sizeof *state);
    uint8_t *buffer = state ? av_malloc(BUFFER_BYTES) : NULL;
    if (!buffer)
        return check(self, AVERROR(ENOMEM));
    state->input =
        avio_alloc_context(buffer, BUFFER_BYTES, 0, &self->source, read_bytes, NULL, seek);
    state->container = avformat_alloc_context();
    if (!state->input || !state->container)
        return check(self, AVERROR(ENOMEM));

    const AVInputFormat *format = NULL;
    int score = av_probe_input_buffer2(state->input, &format, "", NULL, 0, 0);
    self->recognised = score >= AVPROBE_SCORE_RETRY && av_match_list(format->name, containers, ',');
    if (!self->recognised)
        return note_fault(self, "unknown format");
    /* Lets the source see even a short skip past the end. */
    state->input->direct = self->source.claimed_size != self->source.size &&
                           av_match_list(format->name, chunked_containers, ',');
    state->container->pb = state->input;
    state->container->opaque = self;
    AVDictionary *options = NULL;
    bool opened = check(self, av_dict_set(&options, "protocol_whitelist", "none", 0)) &&
                  check(self, av_dict_set(&options, "ignore_length", ignore_length, 0)) &&
                  check(self, avformat_open_input(&state->container, "", format, &options));
    av_dict_free(&options);
    if (!opened)
        return false;
    self->fault[0] = '\0'; /* what it survived so far concerns tags, not sound */
    const AVStream *track = find_track(self);
    if (track)
        note_stated_length(self, track);
    return true;
}

static bool open_ffmpeg(decoder *self) {
    return open_container(self, "0");
}

static bool open_unbounded(decoder *self) {
    return open_container(self, "1");
}

static bool start_codec(decoder *self) {
    ffmpeg_state *state = self->state;
    if (!check(self, avformat_find_stream_info(state->container, NULL)))
        return false;
    const AVStream *track = find_track(self);
    if (!track)
        return note_fault(self, "it has no track of sound");
    const AVCodec *codec = avcodec_find_decoder(track->codecpar->codec_id);
    state->codec = avcodec_alloc_context3(codec);
    state->converter = swr_alloc();
    state->packet = av_packet_alloc();
    state->decoded = av_frame_alloc();
    state->block = av_frame_alloc();
    if (!state->codec || !state->converter || !state->packet || !state->decoded || !state->block)
        return check(self, AVERROR(ENOMEM));
    state->codec->opaque = self;
    state->codec->pkt_timebase = track->time_base;
    return check(self, codec ? 0 : AVERROR_DECODER_NOT_FOUND) &&
           check(self, avcodec_parameters_to_context(state->codec, track->codecpar)) &&
           check(self, avcodec_open2(state->codec, codec, NULL));
}

/* Where files were joined, tags and padding reach the codec, which rejects them. */
static bool is_filler(const AVPacket *packet) {
    static const char *const names[] = {"ID3", "TAG", "APETAGEX", "OpusHead", "OpusTags"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if ((size_t)packet->size >= strlen(names[i]) &&
            memcmp(packet->data, names[i], strlen(names[i])) == 0)
            return true;
    return !packet->data[0] &&
           memcmp(packet->data, packet->data + 1, (size_t)packet->size - 1) == 0;
}

/* Packets that share a page or a block state its offset, or none. */
static void note_extent(decoder *self, const AVPacket *packet) {
    ffmpeg_state *state = self->state;
    if (packet->pos > state->packet_start)
        self->sound_end = state->packet_start = packet->pos;
    self->sound_end = FFMIN(self->sound_end + packet->size, self->source.size);
}

/* Gives the codec the track's next packet, or the end. Returns false once it has had the end. */
static bool send_packet(decoder *self) {
    ffmpeg_state *state = self->state;
    AVPacket *packet = state->packet;
    do {
        av_packet_unref(packet);
        int status = av_read_frame(state->container, packet);
        if (status < 0) {
            check(self, status == AVERROR_EOF ? 0 : status);
            return avcodec_send_packet(state->codec, NULL) >= 0;
        }
        note_extent(self, packet);
    } while (packet->stream_index != state->track || packet->size == 0);

    /* Bare samples come in packets of any size, so a short one means nothing. */
    if (packet->flags & AV_PKT_FLAG_CORRUPT && !has_bare_samples(state->codec->codec_id))
        note_fault(self, "a packet is incomplete");
    bool holds_sound = !is_filler(packet);
    state->codec->opaque = holds_sound ? self : NULL;
    int status = avcodec_send_packet(state->codec, packet);
    if (holds_sound && !check(self, status))
        self->rejected_bytes += packet->size;
    return true;
}

static int convert_once(decoder *self) {
    ffmpeg_state *state = self->state;
    av_frame_unref(state->block);
    state->block->format = AV_SAMPLE_FMT_FLT;
    state->block->sample_rate = self->rate;
    int status = av_channel_layout_copy(&state->block->ch_layout, &state->layout);
    return status < 0 ? status : swr_convert_frame(state->converter, state->block, state->decoded);
}

/* To interleaved floats, at the rate and with the channels that the recording starts with. */
static bool convert(decoder *self) {
    ffmpeg_state *state = self->state;
    AVChannelLayout *layout = &state->decoded->ch_layout;
    if (layout->order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(layout, layout->nb_channels);
    if (self->rate == 0) {
        self->rate = state->decoded->sample_rate;
        self->channels = layout->nb_channels;
        if (!check(self, av_channel_layout_copy(&state->layout, layout)))
            return false;
    }
    self->converted |=
        state->decoded->sample_rate != self->rate || layout->nb_channels != self->channels;
    int status = convert_once(self);
    if (status == AVERROR_INPUT_CHANGED) {
        swr_close(state->converter);
        status = convert_once(self);
    }
    return check(self, status);
}

static int64_t decode_ffmpeg(decoder *self, const float **samples) {
    ffmpeg_state *state = self->state;
    if (!state->codec && !start_codec(self))
        return 0;
    for (;;) {
        int status = avcodec_receive_frame(state->codec, state->decoded);
        if (status >= 0) {
            if (!convert(self))
                return 0;
            *samples = (const float *)state->block->data[0];
            if (state->block->nb_samples > 0)
                return state->block->nb_samples;
            continue;
        }
        if (status == AVERROR_EOF)
            return 0;
        check(self, status == AVERROR(EAGAIN) ? 0 : status);
        if (!send_packet(self))
            return 0;
    }
}

static void close_ffmpeg(decoder *self) {
    ffmpeg_state *state = self->state;
    if (!state)
        return;
    av_channel_layout_uninit(&state->layout);
    av_frame_free(&state->block);
    av_frame_free(&state->decoded);
    av_packet_free(&state->packet);
    swr_free(&state->converter);
    avcodec_free_context(&state->codec);
    avformat_close_input(&state->container);
    if (state->input)
        av_freep(&state->input->buffer);
    avio_context_free(&state->input);
    av_freep(&self->state);
}

const decoder_type ffmpeg_decoder = {
    .open = open_ffmpeg, .decode = decode_ffmpeg, .close = close_ffmpeg};
const decoder_type ffmpeg_unbounded_decoder = {
    .open = open_unbounded, .decode = decode_ffmpeg, .close = close_ffmpeg};
