/* The convolution with the chirp takes the input in blocks. Each has its own part of the chirp, and
 * their products are summed before the one inverse transform. Few bins of many samples thus need
 * only short transforms. A steep spiral is a product with a table of all its factors. */
#include "cpu/jobs/chirp_z.h"

#include <inttypes.h>
#include <string.h>

#include "cpu/jobs/mover.h"
#include "cpu/jobs/tasks.h"
#include "cpu/jobs/tiling.h"
#include "math/factor.h"
#include "plan/jobs/chirp_z.h"

typedef struct chirp_z {
    gy_runner runner;
    const gy_kernels *kernels;
    int64_t samples, bins, channels;
    gy_format formats[2];
    gy_strides strides[2], channel_strides[2];
    ptrdiff_t complex_bytes;

    int64_t length, block; /* of the transforms, and the samples in one */
    const gy_program *forward, *inverse;
    char *before, *after; /* the factors of the samples and of the bins */
    char *table;          /* the blocks' spectra; or if steep, a row for each sample */
    ptrdiff_t row_bytes;  /* in the table, and in the scratch */
    gy_crew crew;
} chirp_z;

/* The rows of the scratch. After them comes the programs' own, or the terms of a steep spiral. */
enum { SUM, EXCESS, PARTIAL, BLOCK, SPECTRUM, SCRATCH_ROWS };

static gy_block row_of(const chirp_z *self, char *scratch, int row) {
    return (gy_block){scratch + row * self->row_bytes, self->row_bytes};
}

/* Gives samples from `first` on as dense native ones: where they lie, or in `room`. */
static gy_block find_samples(const chirp_z *self, gy_place in, int64_t first, int64_t count,
                             gy_block room) {
    const gy_format *format = &self->formats[GY_INPUT];
    in = gy_moved(in, self->strides[GY_INPUT], first);
    if (gy_is_native(format) && self->strides[GY_INPUT].array == gy_unit_bytes(format)) {
        return (gy_block){in.re, 0};
    }
    const gy_strided array = gy_strided_at(in, self->strides[GY_INPUT].array, 0);
    self->kernels->storage->read(room, &array, (gy_size){1, count}, format);
    return room;
}

static gy_block convolve(const chirp_z *self, gy_place in, char *scratch) {
    const gy_kernels *k = self->kernels;
    const gy_block sum = row_of(self, scratch, SUM);
    const gy_block block = row_of(self, scratch, BLOCK);
    const gy_block spectrum = row_of(self, scratch, SPECTRUM);
    char *room = row_of(self, scratch, SCRATCH_ROWS).at;
    const int64_t blocks = gy_divide_up(self->samples, self->block);
    const bool is_long = blocks > GY_PLAIN_TERMS;
    const gy_block partial = is_long ? row_of(self, scratch, PARTIAL) : sum;
    const gy_size reals = {1, 2 * self->length};
    if (is_long) {
        k->storage->zero(sum, (gy_size){2, reals.count});
    }
    for (int64_t i = 0; i < blocks; i++) {
        const int64_t first = i * self->block;
        const int64_t count = gy_least(self->block, self->samples - first);
        k->products->multiply[self->formats[GY_INPUT].is_complex][true][false](
            block, find_samples(self, in, first, count, spectrum),
            (gy_block){self->before + first * self->complex_bytes, 0}, (gy_size){1, count});
        if (i == 0 || count < self->block) {
            k->storage->zero((gy_block){block.at + count * self->complex_bytes, 0},
                             (gy_size){1, 2 * (self->length - count)});
        }
        gy_run_transform(self->forward, block.at, spectrum.at, room);
        k->sums->sum_products(partial.at, spectrum,
                              row_of(self, self->table + i * self->row_bytes, 0),
                              (gy_size){1, self->length}, i % GY_PLAIN_TERMS > 0);
        if (is_long && (i % GY_PLAIN_TERMS == GY_PLAIN_TERMS - 1 || i == blocks - 1)) {
            k->sums->accumulate[false](sum.at, row_of(self, scratch, EXCESS).at, partial, reals);
        }
    }
    gy_run_transform(self->inverse, sum.at, block.at, room);
    k->products->multiply[true][true][false](block, block, (gy_block){self->after, 0},
                                             (gy_size){1, self->bins});
    return block;
}

static gy_block sum_directly(const chirp_z *self, gy_place in, char *scratch) {
    const gy_kernels *k = self->kernels;
    const bool is_complex = self->formats[GY_INPUT].is_complex;
    const gy_block sum = row_of(self, scratch, SUM);
    const gy_block terms = row_of(self, scratch, SCRATCH_ROWS);
    k->storage->zero(sum, (gy_size){2, 2 * self->bins});
    for (int64_t first = 0; first < self->samples; first += GY_PLAIN_TERMS) {
        const int64_t count = gy_least(GY_PLAIN_TERMS, self->samples - first);
        gy_block samples = find_samples(self, in, first, count, row_of(self, scratch, PARTIAL));
        samples.pitch = self->complex_bytes >> !is_complex;
        k->products->multiply[true][is_complex][true](
            terms, row_of(self, self->table + first * self->row_bytes, 0), samples,
            (gy_size){count, self->bins});
        k->sums->accumulate[false](sum.at, row_of(self, scratch, EXCESS).at, terms,
                                   (gy_size){count, 2 * self->bins});
    }
    return sum;
}

typedef struct chirp_z_call {
    const chirp_z *self;
    const gy_place *places;
} chirp_z_call;

static void run_channels(const void *argument, int64_t first, int64_t end, char *scratch) {
    const chirp_z_call *call = argument;
    const chirp_z *self = call->self;
    for (int64_t i = first; i < end; i++) {
        const gy_block result = (self->forward ? convolve : sum_directly)(
            self, gy_moved(call->places[GY_INPUT], self->channel_strides[GY_INPUT], i), scratch);
        const gy_strided out =
            gy_strided_at(gy_moved(call->places[GY_OUTPUT], self->channel_strides[GY_OUTPUT], i),
                          self->strides[GY_OUTPUT].array, 0);
        self->kernels->storage->write(&out, result, (gy_size){1, self->bins},
                                      &self->formats[GY_OUTPUT]);
    }
}

static void run(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const chirp_z *self = (const chirp_z *)runner;
    gy_run_tasks(&self->crew, run_channels, &(chirp_z_call){self, places}, self->channels, scratch);
}

/* ---- Planning ---- */

static double cycles_of(const chirp_z *self, int64_t length) {
    enum { BLOCK_CYCLES = 200, CYCLES_PER_VECTOR = 8 };
    const gy_kernels *k = self->kernels;
    const double blocks = (double)gy_divide_up(self->samples, length - self->bins + 1);
    return (blocks + 1) * (gy_transform_cycles(k, 1, &length, true) + BLOCK_CYCLES +
                           CYCLES_PER_VECTOR * 2.0 * (double)length / k->lanes);
}

static int64_t choose_length(const chirp_z *self) {
    enum { TWOS = 16 };
    const int64_t whole = self->samples + self->bins - 1;
    int64_t best = gy_least(TWOS * gy_next_smooth(gy_divide_up(whole, TWOS)), GYRE_MAX_LENGTH);
    for (int64_t length = 1; length < 2 * whole; length *= 2) {
        if (length >= self->bins && cycles_of(self, length) < cycles_of(self, best)) {
            best = length;
        }
    }
    return best;
}

static char *keep_numbers(gy_job_builder *b, int64_t count) {
    return gy_keep(b->tables, count * b->tables->complex_size);
}

static void plan_convolution(gy_job_builder *b, const gy_job *job, chirp_z *self, int threads) {
    const gy_tables *tables = b->tables;
    const int64_t length = self->length;
    self->forward = gy_plan_packed(b, GYRE_C2C, GYRE_FORWARD, 1, &length, threads);
    self->inverse = gy_plan_packed(b, GYRE_C2C, GYRE_INVERSE, 1, &length, threads);
    self->before = keep_numbers(b, self->samples);
    for (int64_t j = 0; j < self->samples; j++) {
        gy_set_complex(tables, self->before, j, gy_chirp_z_factor(job, j, j * j));
    }
    self->after = keep_numbers(b, self->bins);
    for (int64_t k = 0; k < self->bins; k++) {
        gy_set_complex(tables, self->after, k,
                       gy_scaled(gy_chirp_z_factor(job, 0, k * k), job->scale / (double)length));
    }
    /* The chirp from 1 - samples to bins - 1, which is even. */
    const ptrdiff_t bytes = self->complex_bytes;
    char *chirp = gy_temporary(b->tables, (self->samples + self->bins) * bytes);
    char *middle = chirp + (self->samples - 1) * bytes;
    for (int64_t t = 0; t < gy_most(self->samples, self->bins); t++) {
        const gy_complex z = gy_chirp_z_factor(job, 0, -t * t);
        gy_set_complex(tables, middle, t < self->bins ? t : -t, z);
        gy_set_complex(tables, middle, t < self->samples ? -t : t, z);
    }
    const int64_t blocks = gy_divide_up(self->samples, self->block);
    self->table = gy_keep(b->tables, blocks * self->row_bytes);
    char *placed = gy_temporary(b->tables, (size_t)self->row_bytes);
    char *room = gy_temporary(b->tables, gy_program_workspace(self->forward, false));
    for (int64_t i = 0; i < blocks; i++) {
        const int64_t first = i * self->block;
        const int64_t behind = gy_least(self->block, self->samples - first) - 1;
        memset(placed, 0, (size_t)self->row_bytes);
        memcpy(placed, middle - first * bytes, (size_t)(self->bins * bytes));
        memcpy(placed + (length - behind) * bytes, middle - (first + behind) * bytes,
               (size_t)(behind * bytes));
        gy_run_transform(self->forward, placed, self->table + i * self->row_bytes, room);
    }
}

static void plan_direct(gy_job_builder *b, const gy_job *job, chirp_z *self) {
    self->table = gy_keep(b->tables, self->samples * self->row_bytes);
    for (int64_t j = 0; j < self->samples; j++) {
        for (int64_t k = 0; k < self->bins; k++) {
            gy_set_complex(b->tables, self->table + j * self->row_bytes, k,
                           gy_scaled(gy_chirp_z_factor(job, j, 2 * j * k), job->scale));
        }
    }
}

const gy_runner *gy_plan_chirp_z(gy_job_builder *b, const gy_job *job, int threads) {
    const gyre_chirp_z *c = &job->chirp_z;
    chirp_z *self = gy_keep(b->tables, sizeof *self);
    *self = (chirp_z){.runner = {.run = run},
                      .kernels = b->kernels,
                      .samples = c->samples,
                      .bins = c->bins,
                      .channels = c->channels,
                      .complex_bytes = b->tables->complex_size};
    const gyre_dim *channels = job->shape.loops.dims;
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        const gy_array_shape *array = &job->shape.sides[side];
        const ptrdiff_t unit = gy_unit_bytes(&array->format);
        self->formats[side] = array->format;
        self->strides[side].array = array->strides[0] * unit;
        self->channel_strides[side].array =
            (side == GY_INPUT ? channels->in_stride : channels->out_stride) * unit;
    }
    const bool is_steep = gy_is_steep(c);
    self->length = is_steep ? gy_most(c->bins, GY_PLAIN_TERMS) : choose_length(self);
    self->block = is_steep ? 1 : self->length - c->bins + 1;
    self->row_bytes = gy_aligned_size(b->tables, self->length * self->complex_bytes);
    const ptrdiff_t all_rows = gy_checked_size(b->tables, (int64_t)SCRATCH_ROWS * self->row_bytes);
    const int64_t blocks = gy_divide_up(c->samples, self->block);
    const int outside = (int)gy_least(
        c->channels, gy_threads_for_tasks(threads, c->channels * blocks, (double)self->length));
    gy_note(b, "%s of %" PRId64 " blocks of %" PRId64 ", on %d of the threads",
            is_steep ? "direct sums" : "a convolution", blocks, self->length, outside);
    int64_t last_bytes = (int64_t)GY_PLAIN_TERMS * self->row_bytes;
    if (is_steep) {
        plan_direct(b, job, self);
    } else {
        plan_convolution(b, job, self, outside > 1 ? 1 : threads);
        last_bytes = gy_most((int64_t)gy_program_workspace(self->forward, false),
                             (int64_t)gy_program_workspace(self->inverse, false));
    }
    self->crew = gy_hire(b, &self->runner, outside, all_rows + last_bytes);
    return &self->runner;
}
