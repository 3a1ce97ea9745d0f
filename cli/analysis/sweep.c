/* Slides a buffer along the signal. It holds a whole number of frames, which a plan takes as an
 * uncentred signal of its own, so no frame depends on where the chunks end. */
#include "sweep.h"

#include <stdlib.h>
#include <string.h>

#include "report.h"
#include "runner.h"

enum { CHUNK_NUMBERS = 1 << 18 }; /* in its frames: enough to share among threads, and in cache */

typedef struct sweeper {
    analysis *job;
    sweep_kind kind;
    gyre_frames chunk; /* as planned */
    runner run;
    int64_t span;    /* the samples that the buffer holds */
    double *samples; /* of all channels, interleaved */
    double *power;   /* channel by channel */
} sweeper;

int64_t powers_per_frame(const gyre_frames *frames) {
    return frames->bands.count ? frames->bands.count : frames->bins;
}

static bool slide(sweeper *self, int64_t distance) {
    input *signal = &self->job->signal;
    int64_t width = input_width(signal);
    while (distance > 0) {
        int64_t step = smaller(distance, self->span), kept = (self->span - step) * width;
        memmove(self->samples, self->samples + step * width, (size_t)kept * sizeof(double));
        if (!input_read(signal, self->samples + kept, step))
            return false;
        distance -= step;
    }
    return true;
}

static int64_t rows_of_power(const sweeper *self) {
    return self->kind == EACH_FRAME ? self->chunk.frames : 1;
}

/* The numbers in the buffer before the first of the chosen channel. */
static int64_t skipped_numbers(const analysis *job) {
    return job->channel ? (job->channel - 1) * (job->signal.is_complex ? 2 : 1) : 0;
}

static bool plan_chunk(sweeper *self, int64_t frames) {
    if (self->run.plan && self->chunk.frames == frames)
        return true;
    runner_release(&self->run);
    self->chunk.frames = frames;
    const analysis *job = self->job;
    int64_t numbers = self->span * input_width(&job->signal) - skipped_numbers(job);
    int64_t powers = self->chunk.channels * rows_of_power(self) * powers_per_frame(&self->chunk);
    self->run = (runner){.device = job->options.device,
                         .subject = job->signal.name,
                         .in_bytes = (size_t)numbers * sizeof(double),
                         .out_bytes = (size_t)powers * sizeof(double)};
    gyre_plan *plan = &self->run.plan;
    return succeeded(self->kind == EACH_FRAME
                         ? gyre_plan_stft(plan, &self->chunk, GYRE_FORWARD, &job->options)
                         : gyre_plan_welch(plan, &self->chunk, &job->options),
                     job->signal.name);
}

/* Channels stay apart until their powers are added: mixing them could cancel a sound. */
static void average_channels(double *power, int64_t channels, int64_t count) {
    for (int64_t channel = 1; channel < channels; channel++)
        for (int64_t i = 0; i < count; i++)
            power[i] += power[channel * count + i];
    for (int64_t i = 0; channels > 1 && i < count; i++)
        power[i] /= (double)channels;
}

static bool run_chunk(sweeper *self, int64_t frames, power_sink sink, void *context) {
    if (!plan_chunk(self, frames) ||
        !runner_execute(&self->run, self->samples + skipped_numbers(self->job), self->power))
        return false;
    int64_t rows = rows_of_power(self), count = powers_per_frame(&self->chunk);
    average_channels(self->power, self->chunk.channels, rows * count);
    for (int64_t row = 0; row < rows; row++)
        if (!sink(context, self->power + row * count, frames / rows))
            return false;
    return true;
}

bool sweep(analysis *job, gyre_frames frames, sweep_kind kind, power_sink sink, void *context) {
    const input *signal = &job->signal;
    int64_t width = input_width(signal), count = powers_per_frame(&frames);
    int64_t frame_cost = width * larger(larger(frames.n, frames.hop), count);
    int64_t batch = smaller(larger(CHUNK_NUMBERS / frame_cost, 1), frames.frames);
    sweeper self = {
        .job = job, .kind = kind, .chunk = frames, .span = (batch - 1) * frames.hop + frames.n};
    self.chunk.samples = self.span;
    self.chunk.channels = job->channel ? 1 : signal->channels;
    self.chunk.centring = GYRE_UNCENTRED;
    self.chunk.output = kind == EACH_FRAME ? GYRE_POWER : GYRE_VALUES;
    self.chunk.signal_strides[0] = 1;
    self.chunk.signal_strides[1] = signal->channels;

    self.samples = allocate(self.span * width, sizeof(double), signal->name);
    if (self.samples)
        self.power = allocate(self.chunk.channels * batch * count, sizeof(double), signal->name);
    bool done = self.power != NULL;
    int64_t distance = self.span - (frames.centring ? frames.n / 2 : 0);
    for (int64_t first = 0; done && first < frames.frames; first += batch) {
        done = slide(&self, distance) &&
               run_chunk(&self, smaller(batch, frames.frames - first), sink, context);
        distance = batch * frames.hop;
    }
    runner_release(&self.run);
    free(self.samples);
    free(self.power);
    return done;
}
