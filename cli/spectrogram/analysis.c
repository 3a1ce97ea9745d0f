/* The short-time Fourier transform: Hann-windowed frames go through one batched plan, a batch at a
 * time, and each column of the picture takes the mean power of the frames in its span. */
#include "analysis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

enum {
    BATCH_SAMPLES = 1 << 17, /* enough to share among threads, and still near the caches */
    MIN_OVERLAP = 4          /* frames over each sample: all samples then weigh the same */
};

typedef struct analyser {
    audio *recording;
    power_map *map;
    int64_t window, bins, batch;
    int first_channel, channel_count;
    gyre_plan plan;
    float *taper;
    float *samples; /* the window that slides along the recording, interleaved */
    float *frames, *spectra;
    int *frame_columns; /* the column of each frame in the batch */
    int64_t queued;     /* frames in the batch */
    double *bin_power;  /* summed over the frames of the open column */
    int open_column;
    int64_t open_frames;
} analyser;

/* A row that spans several bins shows the strongest, so that a tone keeps its level. A row between
 * two bins interpolates. `low` and `high` are its edges, in bins. */
static double row_power(const analyser *self, double low, double high) {
    int64_t last = self->bins - 1;
    if (high - low >= 1) {
        double strongest = 0;
        for (int64_t bin = (int64_t)ceil(low); bin <= last && (double)bin <= high; bin++)
            strongest = fmax(strongest, self->bin_power[bin]);
        return strongest;
    }
    double centre = (low + high) / 2, fraction = centre - floor(centre);
    int64_t below = (int64_t)centre, above = below < last ? below + 1 : last;
    return (1 - fraction) * self->bin_power[below] + fraction * self->bin_power[above];
}

/* Draws the open column, repeated up to `next` where frames are fewer than columns. */
static void close_column(analyser *self, int next) {
    power_map *map = self->map;
    double bins_per_row =
        map->max_frequency / map->rows * (double)self->window / self->recording->rate;
    for (int row = 0; row < map->rows; row++) {
        double power = row_power(self, row * bins_per_row, (row + 1) * bins_per_row);
        for (int column = self->open_column; column < next; column++)
            map->power[(size_t)column * map->rows + row] = power / (double)self->open_frames;
    }
    memset(self->bin_power, 0, (size_t)self->bins * sizeof *self->bin_power);
    self->open_column = next;
    self->open_frames = 0;
}

static bool transform_batch(analyser *self) {
    if (!succeeded(gyre_execute(self->plan, self->frames, self->spectra), self->recording->name))
        return false;
    for (int64_t frame = 0; frame < self->queued; frame++) {
        if (self->frame_columns[frame] != self->open_column)
            close_column(self, self->frame_columns[frame]);
        const float *spectrum = self->spectra + 2 * frame * self->bins;
        for (int64_t bin = 0; bin < self->bins; bin++) {
            double real = spectrum[2 * bin], imag = spectrum[2 * bin + 1];
            self->bin_power[bin] += real * real + imag * imag;
        }
        self->open_frames++;
    }
    self->queued = 0;
    return true;
}

/* Channels stay apart until their powers are added: mixing them could cancel a sound. */
static bool queue_frames(analyser *self, int column) {
    int64_t stride = self->recording->channels;
    for (int channel = 0; channel < self->channel_count; channel++) {
        const float *samples = self->samples + self->first_channel + channel;
        float *frame = self->frames + self->queued * self->window;
        for (int64_t i = 0; i < self->window; i++)
            frame[i] = self->taper[i] * samples[i * stride];
        self->frame_columns[self->queued++] = column;
        if (self->queued == self->batch && !transform_batch(self))
            return false;
    }
    return true;
}

static bool slide_window(analyser *self, int64_t distance) {
    int64_t channels = self->recording->channels, kept = (self->window - distance) * channels;
    memmove(self->samples, self->samples + distance * channels, (size_t)kept * sizeof(float));
    return audio_read(self->recording, self->samples + kept, distance);
}

static bool sweep(analyser *self) {
    /* A sine of amplitude A gives A/2 times the taper's sum, which this makes 2. */
    for (int64_t i = 0; i < self->window; i++)
        self->taper[i] = (float)((1 - cos(2 * M_PI * (double)i / (double)self->window)) * 2 /
                                 (double)self->window);

    int64_t length = self->recording->length;
    int columns = self->map->columns;
    int64_t hop = self->window / MIN_OVERLAP;
    if (length / columns < hop)
        hop = length < columns ? 1 : length / columns;
    if (!slide_window(self, self->window - self->window / 2))
        return false;
    for (int64_t centre = 0; centre < length; centre += hop) {
        int column = (int)((double)centre * columns / (double)length);
        if (!queue_frames(self, column) || !slide_window(self, hop))
            return false;
    }
    if (!transform_batch(self))
        return false;
    close_column(self, columns);
    return true;
}

bool analyse(audio *recording, const analysis_settings *settings, power_map *map) {
    size_t window = (size_t)settings->window, bins = window / 2 + 1;
    size_t batch = (BATCH_SAMPLES + window - 1) / window;
    analyser self = {
        .recording = recording,
        .map = map,
        .window = settings->window,
        .bins = (int64_t)bins,
        .batch = (int64_t)batch,
        .first_channel = settings->channel ? (int)settings->channel - 1 : 0,
        .channel_count = settings->channel ? 1 : recording->channels,
        .taper = calloc(window, sizeof(float)),
        .samples = calloc(window * (size_t)recording->channels, sizeof(float)),
        .frames = calloc(batch * window, sizeof(float)),
        .spectra = calloc(batch * bins, 2 * sizeof(float)),
        .frame_columns = calloc(batch, sizeof(int)),
        .bin_power = calloc(bins, sizeof(double)),
    };
    bool done = (self.taper && self.samples && self.frames && self.spectra && self.frame_columns &&
                 self.bin_power) ||
                FAIL("%s: out of memory", recording->name);
    if (done)
        done = succeeded(gyre_plan_1d(&self.plan, GYRE_R2C, GYRE_F32, GYRE_FORWARD, self.window,
                                      self.batch, &settings->options),
                         recording->name);
    if (done) {
        done = sweep(&self);
        gyre_destroy(self.plan);
    }
    free(self.taper);
    free(self.samples);
    free(self.frames);
    free(self.spectra);
    free(self.frame_columns);
    free(self.bin_power);
    return done;
}
