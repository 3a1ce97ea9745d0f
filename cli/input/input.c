/* Gives the samples of every kind of file as interleaved doubles. */
#include "input.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "progress.h"
#include "report.h"

/* With more, an array is likelier an image or a batch, whose axis of time cannot be told. */
enum { MAX_ARRAY_CHANNELS = 64 };

typedef struct input_reader {
    audio recording;
    raw_reader raw;
    bool is_planar; /* an array's channels follow each other */
    int planes;
    off_t first_value;
    union {
        float recorded[BLOCK_NUMBERS];
        double plane[BLOCK_NUMBERS];
    } block;
} input_reader;

static bool seek(const input *self, off_t offset, int whence) {
    return fseeko(self->file, offset, whence) == 0 || FAIL("%s: %s", self->name, strerror(errno));
}

bool input_open(input *self, const char *path, input_settings settings) {
    *self = (input){.name = path, .settings = settings, .file = open_seekable_input(path)};
    if (!self->file)
        return false;
    char start[NPY_MAGIC_SIZE] = "";
    if (fread(start, 1, sizeof start, self->file) == 0)
        return FAIL("%s: %s", path, ferror(self->file) ? strerror(errno) : "the file is empty");
    if (!seek(self, 0, SEEK_SET))
        return false;
    bool is_numpy = memcmp(start, NPY_MAGIC, sizeof start) == 0 || memcmp(start, "PK\3\4", 4) == 0;
    if (settings.raw) {
        self->kind = INPUT_RAW;
        self->precision = settings.raw->bytes == sizeof(double) ? GYRE_F64 : GYRE_F32;
        if (is_numpy || memcmp(start, "RIFF", 4) == 0)
            report("%s: warning: seems to have a header, which --raw takes for samples", path);
    } else if (is_numpy) {
        self->kind = INPUT_ARRAY;
        if (!npy_read_header(self->file, path, &self->header))
            return false;
        self->precision = npy_precision(&self->header);
    }
    return true;
}

void input_close(input *self) {
    if (self->reader) {
        audio_close(&self->reader->recording);
        raw_close(&self->reader->raw);
    }
    free(self->reader);
    if (self->file)
        fclose(self->file);
}

static bool start_recording(input *self) {
    audio *recording = &self->reader->recording;
    if (!audio_open(recording, self->file, self->name))
        return false;
    self->rate = recording->rate;
    self->channels = recording->channels;
    self->length = recording->length;
    return true;
}

static bool start_array(input *self) {
    const array_shape *shape = &self->header.shape;
    if (shape->rank < 1 || shape->rank > 2)
        return FAIL("%s: is a %d-d array; a signal has one axis, or two with its channels",
                    self->name, shape->rank);
    int64_t rows = shape->n[0], columns = shape->rank == 2 ? shape->n[1] : 1;
    int64_t channels = smaller(rows, columns);
    if (channels > MAX_ARRAY_CHANNELS || (rows == columns && rows > 1))
        return FAIL("%s: has axes of %" PRId64 " and %" PRId64 ", so which is time? A signal has "
                    "more samples than channels, and at most %d channels",
                    self->name, rows, columns, MAX_ARRAY_CHANNELS);
    self->channels = self->reader->planes = (int)channels;
    self->length = channels ? larger(rows, columns) : 0;
    self->is_complex = self->header.kind == 'c';
    self->reader->is_planar = rows < columns;
    self->reader->first_value = ftello(self->file);
    return true;
}

static bool start_raw(input *self) {
    self->channels = self->settings.is_iq ? 2 : 1;
    if (!seek(self, 0, SEEK_END))
        return false;
    int64_t size = ftello(self->file), sample_size = self->settings.raw->bytes * self->channels;
    self->length = size / sample_size;
    if (self->length > 0 && size % sample_size != 0)
        report("%s: warning: left %" PRId64 " of its %" PRId64
               " bytes unread: a sample has %" PRId64,
               self->name, size % sample_size, size, sample_size);
    return seek(self, 0, SEEK_SET) &&
           raw_open(&self->reader->raw, self->settings.raw, self->settings.is_iq, self->name);
}

bool input_start(input *self) {
    static bool (*const starters[])(input *) = {
        [INPUT_RECORDING] = start_recording, [INPUT_ARRAY] = start_array, [INPUT_RAW] = start_raw};
    self->reader = allocate(1, sizeof *self->reader, self->name);
    if (!self->reader || !starters[self->kind](self))
        return false;
    if (self->length == 0)
        return FAIL("%s: holds no samples", self->name);
    if (self->settings.rate > 0)
        self->rate = self->settings.rate;
    if (self->settings.is_iq && !self->is_complex) {
        if (self->channels != 2)
            return FAIL("%s: --iq takes two channels, and it has %d", self->name, self->channels);
        self->channels = 1;
        self->is_complex = true;
    }
    return true;
}

int64_t input_width(const input *self) {
    return self->is_complex ? 2 * self->channels : self->channels;
}

static void discard_non_finite(input *self, double *numbers, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            numbers[i] = 0;
            self->discarded++;
        }
    }
}

static bool read_recording(input *self, double *numbers, int64_t count) {
    input_reader *reader = self->reader;
    if (!audio_read(&reader->recording, reader->block.recorded, count))
        return false;
    for (int64_t i = 0, end = count * input_width(self); i < end; i++)
        numbers[i] = reader->block.recorded[i];
    self->discarded = reader->recording.discarded;
    return true;
}

static bool read_array(input *self, double *numbers, int64_t count) {
    input_reader *reader = self->reader;
    const npy_header *header = &self->header;
    int parts = header->kind == 'c' ? 2 : 1;
    gyre_type type = element_type(parts == 2, GYRE_F64);
    if (!reader->is_planar)
        return npy_read_values(self->file, self->name, header, type, count * reader->planes,
                               numbers);
    for (int plane = 0; plane < reader->planes; plane++) {
        int64_t index = plane * self->length + self->position;
        if (!seek(self, reader->first_value + index * header->item_size, SEEK_SET) ||
            !npy_read_values(self->file, self->name, header, type, count, reader->block.plane))
            return false;
        for (int64_t i = 0; i < count; i++)
            for (int part = 0; part < parts; part++)
                numbers[(i * reader->planes + plane) * parts + part] =
                    reader->block.plane[i * parts + part];
    }
    return true;
}

static bool read_block(input *self, double *numbers, int64_t count) {
    if (self->kind == INPUT_RECORDING)
        return read_recording(self, numbers, count);
    int64_t number_count = count * input_width(self);
    bool is_raw = self->kind == INPUT_RAW;
    if (is_raw ? !raw_read(&self->reader->raw, self->file, self->name, numbers, number_count)
               : !read_array(self, numbers, count))
        return false;
    if (!is_raw || self->settings.raw->full_scale == 1)
        discard_non_finite(self, numbers, number_count);
    return true;
}

bool input_read(input *self, double *numbers, int64_t count) {
    int64_t width = input_width(self);
    while (count > 0 && self->position < self->length) {
        int64_t part =
            smaller(smaller(count, self->length - self->position), BLOCK_NUMBERS / width);
        if (!read_block(self, numbers, part))
            return false;
        numbers += part * width;
        count -= part;
        self->position += part;
        show_progress("working", self->position, self->length);
    }
    memset(numbers, 0, (size_t)(count * width) * sizeof *numbers);
    return true;
}

bool input_read_array(input *self, gyre_type type, double *numbers) {
    int64_t count = shape_count(&self->header.shape);
    if (!npy_read_values(self->file, self->name, &self->header, type, count, numbers))
        return false;
    discard_non_finite(self, numbers, type == GYRE_COMPLEX_F64 ? 2 * count : count);
    return true;
}

void input_warn_of_discarded(const input *self) {
    if (self->discarded > 0)
        report("%s: warning: %" PRId64 " samples are %s, and count as 0", self->name,
               self->discarded,
               self->kind == INPUT_RECORDING ? "NaN, infinite or above 1e30" : "NaN or infinite");
}
