/* A tile is read with its margins, and filtered by direct sums or between two transforms. For those
 * the filter is rotated so that the outputs which are kept come first (overlap-save).
 *
 * Real tiles and filters are transformed as complex ones of half the length M, with the odd samples
 * as imaginary parts. With Z and G as those spectra, a bar for the conjugate at -k, and w as the
 * M-th root, the result's is G Z - B (Z - bar Z), where B = (G - bar G) (1 + w^k) / 4. That is one
 * pass where real transforms and their product would make three. */
#include "cpu/jobs/convolution.h"

#include <inttypes.h>
#include <string.h>

#include "cpu/jobs/mover.h"
#include "cpu/jobs/signal.h"
#include "cpu/jobs/tasks.h"
#include "cpu/jobs/tiling.h"
#include "plan/jobs/convolution.h"

enum { PLANES, ROWS, ROW };

typedef struct convolution {
    gy_runner runner;
    const gy_kernels *kernels;
    gy_filtering filtering;
    gy_tiling tiling;
    gy_signal signal;              /* a row of the input */
    int64_t tiles[GY_FILTER_RANK]; /* along each axis */
    int64_t leads[GY_FILTER_RANK]; /* a tile's first input, less its first output */
    ptrdiff_t row_bytes, plane_bytes, tile_bytes;
    bool is_one_row, writes_densely;
    bool fetches; /* the next tile's input and this one's output, while it is transformed */

    char *filters; /* their spectra, or their taps */
    ptrdiff_t filter_bytes;
    const ptrdiff_t *tap_offsets;
    const gy_program *forward, *inverse;
    int64_t bins; /* in a row */

    ptrdiff_t second_scratch, program_scratch; /* behind the tile */
    gy_crew crew;
} convolution;

/* ---- Running ---- */

typedef struct tile {
    int64_t firsts[GY_FILTER_RANK], counts[GY_FILTER_RANK]; /* of its outputs */
    gy_place in, out;                                       /* its channel's; its first output's */
    char *filter;
} tile;

/* How many of the indices from `index` on are neighbours in the input, or all outside it. Makes the
 * index one of the input, or -1. */
static int64_t find_run(const convolution *self, int d, int64_t *index) {
    const int64_t length = self->filtering.axes[d].length;
    if (self->filtering.is_periodic) {
        *index = (*index % length + length) % length;
    }
    const int64_t count = *index < 0 ? -*index : *index < length ? length - *index : INT64_MAX;
    *index = *index >= 0 && *index < length ? *index : -1;
    return count;
}

static void read_tile(const convolution *self, const tile *t, char *to) {
    const gy_filter_axis *axes = self->filtering.axes;
    const int64_t *lengths = self->tiling.lengths;
    for (int64_t p = 0; p < lengths[PLANES]; p++) {
        int64_t plane = t->firsts[PLANES] + self->leads[PLANES] + p;
        find_run(self, PLANES, &plane);
        for (int64_t r = 0, rows = 0; r < lengths[ROWS]; r += rows) {
            int64_t row = t->firsts[ROWS] + self->leads[ROWS] + r;
            rows = gy_least(find_run(self, ROWS, &row), lengths[ROWS] - r);
            const gy_block block = {to + p * self->plane_bytes + r * self->row_bytes,
                                    self->row_bytes};
            if (plane < 0 || row < 0) {
                self->kernels->storage->zero(
                    block, (gy_size){rows, lengths[ROW] << self->filtering.is_complex});
                continue;
            }
            const ptrdiff_t pitch = axes[ROWS].strides[GY_INPUT];
            const gy_strides offset = {plane * axes[PLANES].strides[GY_INPUT] + row * pitch, 0};
            gy_read_signal(&self->signal, gy_moved(t->in, offset, 1), pitch,
                           t->firsts[ROW] + self->leads[ROW], block, (gy_size){rows, lengths[ROW]});
        }
    }
}

static char *find_input(const convolution *self, const tile *t, char *scratch) {
    const int64_t first = t->firsts[ROW] + self->leads[ROW];
    if (self->is_one_row && gy_lies_ready(&self->signal, first, self->tiling.lengths[ROW])) {
        return t->in.re + first * self->signal.element_bytes;
    }
    read_tile(self, t, scratch);
    return scratch;
}

static gy_strided output_plane(const convolution *self, const tile *t, int64_t plane) {
    const gy_filter_axis *axes = self->filtering.axes;
    return gy_strided_at(gy_moved(t->out, (gy_strides){axes[PLANES].strides[GY_OUTPUT], 0}, plane),
                         axes[ROW].strides[GY_OUTPUT], axes[ROWS].strides[GY_OUTPUT]);
}

static void sum_directly(const convolution *self, const tile *t, char *scratch) {
    char *input = find_input(self, t, scratch);
    const gy_taps taps = {gy_tap_count(&self->filtering), self->tap_offsets, t->filter};
    const gy_size size = {t->counts[ROWS], t->counts[ROW]};
    for (int64_t p = 0; p < t->counts[PLANES]; p++) {
        const gy_strided out = output_plane(self, t, p);
        const gy_block to = self->writes_densely
                                ? (gy_block){out.re, out.pitch}
                                : (gy_block){scratch + self->second_scratch, self->row_bytes};
        self->kernels->sums->filter[self->filtering.is_complex](
            to, (gy_block){input + p * self->plane_bytes, self->row_bytes}, &taps, size);
        if (!self->writes_densely) {
            self->kernels->storage->write(&out, to, size, &self->signal.format);
        }
    }
}

/* The tables have a row for each of the tile's, or with a pitch of 0 one for all. */
static void multiply_mirrored(const convolution *self, char *to, const char *z, const char *g,
                              const char *b, ptrdiff_t table_pitch) {
    const int64_t *lengths = self->tiling.lengths;
    for (int64_t p = 0, row = 0; p < lengths[PLANES]; p++) {
        const char *plane = z + (p ? lengths[PLANES] - p : 0) * self->plane_bytes;
        for (int64_t r = 0; r < lengths[ROWS]; r++, row++) {
            self->kernels->products->mirrored_product(
                to + row * self->row_bytes, z + row * self->row_bytes,
                plane + (r ? lengths[ROWS] - r : 0) * self->row_bytes, g + row * table_pitch,
                b + row * table_pitch, self->bins);
        }
    }
}

static void filter_spectrum(const convolution *self, const tile *t, char *scratch) {
    char *spectrum = scratch + self->second_scratch;
    char *room = scratch + self->program_scratch;
    const char *input = find_input(self, t, scratch);
    if (self->fetches) {
        const int64_t next = t->firsts[ROW] + self->leads[ROW] + self->tiling.lengths[ROW];
        const uintptr_t wanted[] = {(uintptr_t)t->in.re + (uintptr_t)(next * self->signal.stride),
                                    (uintptr_t)t->out.re};
        gy_program_run_and_fetch(self->forward, input, spectrum, room, wanted, self->tile_bytes);
    } else {
        gy_run_transform(self->forward, input, spectrum, room);
    }
    if (self->filtering.is_complex) {
        self->kernels->products->multiply[true][true][false](
            (gy_block){scratch, 0}, (gy_block){spectrum, 0}, (gy_block){t->filter, 0},
            (gy_size){1, self->tile_bytes / self->signal.element_bytes});
    } else {
        multiply_mirrored(self, scratch, spectrum, t->filter, t->filter + self->filter_bytes / 2,
                          self->row_bytes);
    }
    gy_run_transform(self->inverse, scratch, spectrum, room);
    for (int64_t p = 0; p < t->counts[PLANES]; p++) {
        const gy_strided out = output_plane(self, t, p);
        self->kernels->storage->write(
            &out, (gy_block){spectrum + p * self->plane_bytes, self->row_bytes},
            (gy_size){t->counts[ROWS], t->counts[ROW]}, &self->signal.format);
    }
}

typedef struct convolution_call {
    const convolution *self;
    const gy_place *places;
} convolution_call;

static void run_tiles(const void *argument, int64_t first, int64_t end, char *scratch) {
    const convolution_call *call = argument;
    const convolution *self = call->self;
    const gy_filtering *f = &self->filtering;
    for (int64_t index = first; index < end; index++) {
        tile t = {.out = call->places[GY_OUTPUT]};
        int64_t rest = index;
        for (int d = ROW; d >= 0; d--) {
            if (self->tiles[d] > 1) {
                t.firsts[d] = rest % self->tiles[d] * self->tiling.steps[d];
                rest /= self->tiles[d];
            }
            t.counts[d] = gy_least(self->tiling.steps[d], f->axes[d].outputs - t.firsts[d]);
            t.out = gy_moved(t.out, (gy_strides){f->axes[d].strides[GY_OUTPUT], 0}, t.firsts[d]);
        }
        t.in =
            gy_moved(call->places[GY_INPUT], (gy_strides){f->channel_strides[GY_INPUT], 0}, rest);
        t.out = gy_moved(t.out, (gy_strides){f->channel_strides[GY_OUTPUT], 0}, rest);
        t.filter = self->filters + (f->filters > 1 ? rest * self->filter_bytes : 0);
        (self->tiling.is_direct ? sum_directly : filter_spectrum)(self, &t, scratch);
    }
}

static int64_t tile_count(const convolution *self) {
    return self->filtering.channels * self->tiles[PLANES] * self->tiles[ROWS] * self->tiles[ROW];
}

static void run(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const convolution *self = (const convolution *)runner;
    gy_run_tasks(&self->crew, run_tiles, &(convolution_call){self, places}, tile_count(self),
                 scratch);
}

/* ---- Planning ---- */

static void keep_filters(gy_job_builder *b, convolution *self, int64_t bytes) {
    self->filter_bytes = gy_aligned_size(b->tables, bytes);
    self->filters = gy_keep(b->tables, self->filtering.filters * self->filter_bytes);
}

static void plan_direct(gy_job_builder *b, const gy_job *job, convolution *self) {
    const gy_filter_axis *axes = self->filtering.axes;
    const int64_t taps = gy_tap_count(&self->filtering);
    const ptrdiff_t strides[] = {self->plane_bytes, self->row_bytes, self->signal.element_bytes};
    ptrdiff_t *offsets = gy_keep_zeroed(b, (size_t)taps * sizeof *offsets);
    for (int64_t t = 0; t < taps; t++) {
        int64_t rest = t;
        for (int d = ROW; d >= 0; rest /= axes[d--].taps) {
            offsets[t] += (axes[d].taps - 1 - rest % axes[d].taps) * strides[d];
        }
    }
    self->tap_offsets = offsets;
    keep_filters(b, self, taps * self->signal.element_bytes);
    for (int64_t filter = 0; filter < self->filtering.filters; filter++) {
        gy_copy_taps(job, filter, 0, taps, job->scale, self->filters + filter * self->filter_bytes);
    }
}

/* Tap j lies at j - shift along each axis, wrapping around. */
static void place_filter(const gy_job *job, const convolution *self, int64_t filter, char *to) {
    const gy_filter_axis *axes = self->filtering.axes;
    const int64_t *lengths = self->tiling.lengths;
    int64_t shifts[GY_FILTER_RANK];
    for (int d = 0; d < GY_FILTER_RANK; d++) {
        shifts[d] = axes[d].first - self->leads[d];
    }
    const double scale = job->scale / (double)(lengths[PLANES] * lengths[ROWS] * self->bins);
    const int64_t taps = axes[ROW].taps;
    memset(to, 0, (size_t)self->tile_bytes);
    for (int64_t row = 0; row < axes[PLANES].taps * axes[ROWS].taps; row++) {
        const int64_t p = row / axes[ROWS].taps + lengths[PLANES] - shifts[PLANES];
        const int64_t r = row % axes[ROWS].taps + lengths[ROWS] - shifts[ROWS];
        char *at =
            to + p % lengths[PLANES] * self->plane_bytes + r % lengths[ROWS] * self->row_bytes;
        gy_copy_taps(job, filter, row * taps, shifts[ROW], scale,
                     at + self->row_bytes - shifts[ROW] * self->signal.element_bytes);
        gy_copy_taps(job, filter, row * taps + shifts[ROW], taps - shifts[ROW], scale, at);
    }
}

/* Each filter's B follows its G. It is what a G of 0 and a B of -(1 + w^k) / 4 make of G. */
static void add_mirror_tables(gy_job_builder *b, const convolution *self, char *zeros) {
    const gy_root_run run = {.roots = gy_roots_of(b->tables, self->bins),
                             .step = 1,
                             .count = self->bins,
                             .sign = -1,
                             .scale = -0.25};
    const gyre_precision precision = b->tables->precision;
    char *quarters = gy_temporary(b->tables, (size_t)self->row_bytes);
    gy_set_roots(b->tables, quarters, 0, 2, 1, &run);
    for (int64_t k = 0; k < run.count; k++) {
        gy_write_real(precision, quarters, 2 * k, gy_read_real(precision, quarters, 2 * k) - 0.25);
    }
    memset(zeros, 0, (size_t)self->row_bytes);
    for (int64_t filter = 0; filter < self->filtering.filters; filter++) {
        char *g = self->filters + filter * self->filter_bytes;
        memset(g + self->tile_bytes, 0, (size_t)b->tables->complex_size);
        multiply_mirrored(self, g + self->filter_bytes / 2, g, zeros, quarters, 0);
    }
}

static void plan_spectral(gy_job_builder *b, const gy_job *job, convolution *self, int threads) {
    const bool is_complex = self->filtering.is_complex;
    self->bins = self->row_bytes / b->tables->complex_size;
    const int64_t lengths[] = {self->tiling.lengths[PLANES], self->tiling.lengths[ROWS],
                               self->bins};
    self->forward = gy_plan_packed(b, GYRE_C2C, GYRE_FORWARD, GY_FILTER_RANK, lengths, threads);
    self->inverse = gy_plan_packed(b, GYRE_C2C, GYRE_INVERSE, GY_FILTER_RANK, lengths, threads);
    keep_filters(b, self,
                 (int64_t)(is_complex ? 1 : 2) * gy_aligned_size(b->tables, self->tile_bytes + 1));
    char *placed = gy_temporary(b->tables, (size_t)self->tile_bytes);
    char *room = gy_temporary(b->tables, gy_program_workspace(self->forward, false));
    for (int64_t filter = 0; filter < self->filtering.filters; filter++) {
        place_filter(job, self, filter, placed);
        gy_run_transform(self->forward, placed, self->filters + filter * self->filter_bytes, room);
    }
    if (!is_complex) {
        add_mirror_tables(b, self, placed);
    }
}

const gy_runner *gy_plan_convolution(gy_job_builder *b, const gy_job *job, int threads) {
    const gy_filtering *f = &job->filtering;
    const gy_format format = job->shape.sides[GY_INPUT].format;
    convolution *self = gy_keep(b->tables, sizeof *self);
    *self = (convolution){
        .runner = {.run = run},
        .kernels = b->kernels,
        .filtering = *f,
        .tiling = gy_choose_tiling(b->kernels, f),
        .signal = gy_signal_of(b, format, f->axes[ROW].length, f->axes[ROW].strides[GY_INPUT],
                               f->is_periodic ? GY_BY_REPETITION : GY_BY_ZEROS),
        .is_one_row = f->axes[PLANES].length * f->axes[ROWS].length == 1,
        .writes_densely =
            gy_is_native(&format) && f->axes[ROW].strides[GY_OUTPUT] == gy_unit_bytes(&format)};
    const int64_t *lengths = self->tiling.lengths;
    for (int d = 0; d < GY_FILTER_RANK; d++) {
        self->tiles[d] = gy_divide_up(f->axes[d].outputs, self->tiling.steps[d]);
        self->leads[d] = self->tiling.wraps[d] ? 0 : f->axes[d].first - (f->axes[d].taps - 1);
    }
    self->is_one_row &= lengths[PLANES] * lengths[ROWS] == 1;
    self->fetches = b->is_cold && self->is_one_row;
    self->row_bytes = gy_checked_size(b->tables, lengths[ROW] * self->signal.element_bytes);
    self->plane_bytes = gy_checked_size(b->tables, lengths[ROWS] * self->row_bytes);
    self->tile_bytes = gy_checked_size(b->tables, lengths[PLANES] * self->plane_bytes);
    const int outside = gy_threads_for_tasks(
        threads, tile_count(self), 2 * (double)(lengths[PLANES] * lengths[ROWS] * lengths[ROW]));
    gy_note(b,
            "%s in %" PRId64 " tiles of %" PRId64 " x %" PRId64 " x %" PRId64
            ", on %d of the threads",
            self->tiling.is_direct           ? "direct sums"
            : tile_count(self) > f->channels ? "overlap-save"
                                             : "one transform",
            tile_count(self), lengths[PLANES], lengths[ROWS], lengths[ROW], outside);
    gy_runner room = {.scratch = 0};
    gy_reserve(b, &room, (double)self->tile_bytes);
    if (self->tiling.is_direct) {
        plan_direct(b, job, self);
        self->second_scratch = gy_reserve(b, &room, (double)self->plane_bytes);
    } else {
        plan_spectral(b, job, self, outside > 1 ? 1 : threads);
        self->second_scratch =
            gy_reserve(b, &room, (double)(self->tile_bytes + b->tables->complex_size));
        self->program_scratch =
            gy_reserve(b, &room,
                       (double)gy_most((int64_t)gy_program_workspace(self->forward, false),
                                       (int64_t)gy_program_workspace(self->inverse, false)));
    }
    self->crew = gy_hire(b, &self->runner, outside, room.scratch);
    return &self->runner;
}
