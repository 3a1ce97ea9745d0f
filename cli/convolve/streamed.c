/* Filters a signal of any length, a block at a time. A block comes with the taps - 1 samples before
 * it, so its valid convolution is the next part of the full one. */
#include <stdlib.h>
#include <string.h>

#include "convolve.h"
#include "report.h"
#include "runner.h"

enum {
    MIN_BLOCK_NUMBERS = 1 << 17,
    BLOCK_PER_TAP = 3 /* more would waste less on the overlap, and take more memory */
};

typedef struct stream {
    convolve_job *job;
    int channels, parts;  /* of the result; a complex value has two parts */
    int64_t first, count; /* the part of the full result that the mode keeps */
    int64_t block;
    runner run;
    double *samples, *out; /* both interleaved */
    audio_writer recording;
} stream;

static bool match_inputs(stream *self) {
    const input *signal = &self->job->signal, *filter = &self->job->filter;
    if (signal->rate > 0 && filter->rate > 0 && signal->rate != filter->rate)
        return FAIL(
            "%s: has a sample rate of %.0f Hz, and %s one of %.0f Hz; resample it first, as "
            "with ffmpeg -ar %.0f",
            filter->name, filter->rate, signal->name, signal->rate, signal->rate);
    if (signal->channels != filter->channels && signal->channels > 1 && filter->channels > 1)
        return FAIL("%s: has %d channels, and %s has %d; they need as many, or either just one",
                    filter->name, filter->channels, signal->name, signal->channels);
    self->channels = (int)larger(signal->channels, filter->channels);
    self->count = signal->length + filter->length - 1;
    if (self->job->mode == GYRE_SAME) {
        self->first = (filter->length - 1) / 2;
        self->count = signal->length;
    } else if (self->job->mode == GYRE_VALID) {
        self->first = smaller(signal->length, filter->length) - 1;
        self->count -= 2 * self->first;
    }
    self->block = smaller(self->first + self->count, larger(MIN_BLOCK_NUMBERS / self->channels,
                                                            BLOCK_PER_TAP * filter->length));
    return true;
}

/* Gives real samples imaginary parts if the other input has them. */
static bool read_samples(const stream *self, input *from, double *to, int64_t count) {
    if (!input_read(from, to, count))
        return false;
    if (self->job->is_complex && !from->is_complex) {
        for (int64_t i = count * from->channels - 1; i >= 0; i--) {
            to[2 * i] = to[i];
            to[2 * i + 1] = 0;
        }
    }
    return true;
}

/* A plan takes its filters one after the other. */
static bool read_filters(const stream *self, double *filters) {
    input *filter = &self->job->filter;
    gyre_tensor interleaved = {.struct_size = sizeof interleaved,
                               .data = filters,
                               .type = element_type(self->job->is_complex, GYRE_F64),
                               .rank = 2,
                               .shape = (int64_t[]){filter->length, filter->channels}};
    gyre_tensor planar = interleaved;
    planar.shape = (int64_t[]){filter->channels, filter->length};
    return read_samples(self, filter, filters, filter->length) &&
           succeeded(gyre_transpose(&interleaved, &planar, 0, 1, 0), filter->name);
}

static bool prepare(stream *self) {
    const convolve_job *job = self->job;
    const char *name = job->filter.name;
    int64_t taps = job->filter.length, span = self->block + taps - 1;
    int in_channels = job->signal.channels;
    size_t size = (size_t)self->parts * sizeof(double);
    if (!fits_in_memory((gyre_device){0}, (uint64_t)(2 * span * self->channels) * size, name))
        return false;
    double *filters = allocate(taps * job->filter.channels, size, name);
    gyre_convolution convolution = {.struct_size = sizeof convolution,
                                    .precision = GYRE_F64,
                                    .is_complex = job->is_complex,
                                    .mode = GYRE_VALID,
                                    .correlates = job->correlates,
                                    .filter_per_channel = job->filter.channels > 1,
                                    .channels = self->channels,
                                    .lengths = {span},
                                    .taps = {taps},
                                    .filter = filters,
                                    .in_strides = {in_channels > 1, in_channels},
                                    .out_strides = {1, self->channels}};
    self->run = (runner){.device = job->options.device,
                         .subject = job->signal.name,
                         .in_bytes = (size_t)(span * in_channels) * size,
                         .out_bytes = (size_t)(self->block * self->channels) * size};
    bool planned =
        filters && read_filters(self, filters) &&
        succeeded(gyre_plan_convolution(&self->run.plan, &convolution, &job->options), name);
    free(filters);
    self->samples = planned ? allocate(span * in_channels, size, name) : NULL;
    self->out = self->samples ? allocate(self->block * self->channels, size, name) : NULL;
    return self->out != NULL;
}

static bool write_samples(stream *self, FILE *file, int64_t first, int64_t count) {
    const convolve_job *job = self->job;
    int64_t width = self->channels * self->parts;
    const double *samples = self->out + first * width;
    if (job->audio_format)
        return audio_write(&self->recording, samples, count);
    return npy_write_numbers(file, job->output, job->precision, samples, count * width);
}

static bool filter_blocks(stream *self, FILE *file) {
    input *signal = &self->job->signal;
    int64_t width = signal->channels * self->parts,
            overlap = (self->job->filter.length - 1) * width;
    for (int64_t start = 0, end = self->first + self->count; start < end; start += self->block) {
        int64_t from = larger(self->first - start, 0), to = smaller(end - start, self->block);
        if (!read_samples(self, signal, self->samples + overlap, self->block) ||
            !runner_execute(&self->run, self->samples, self->out) ||
            (from < to && !write_samples(self, file, from, to - from)))
            return false;
        memmove(self->samples, self->samples + self->block * width,
                (size_t)overlap * sizeof(double));
    }
    return true;
}

static bool write_array(FILE *file, void *contents) {
    stream *self = contents;
    const convolve_job *job = self->job;
    array_shape shape = {.rank = self->channels > 1 ? 2 : 1, .n = {self->count, self->channels}};
    npy_write_header(file, &shape, false, element_type(job->is_complex, job->precision));
    return filter_blocks(self, file);
}

static bool write_recording(FILE *file, void *contents) {
    stream *self = contents;
    const convolve_job *job = self->job;
    self->recording = (audio_writer){.name = job->output,
                                     .format = job->audio_format,
                                     .file = file,
                                     .rate = (int)job->signal.rate,
                                     .channels = self->channels,
                                     .length = self->count,
                                     .gain = job->gain};
    if (!audio_begin(&self->recording))
        return false;
    bool done = filter_blocks(self, file);
    audio_end(&self->recording);
    return done && audio_check_level(&self->recording);
}

bool convolve_streamed(convolve_job *job) {
    stream self = {.job = job, .parts = job->is_complex ? 2 : 1};
    bool done = input_start(&job->filter) && input_start(&job->signal) && match_inputs(&self) &&
                prepare(&self) &&
                (job->audio_format
                     ? write_output(job->output, &job->audio_format->file, write_recording, &self)
                     : write_output(job->output, &npy_format, write_array, &self));
    runner_release(&self.run);
    free(self.samples);
    free(self.out);
    return done;
}
