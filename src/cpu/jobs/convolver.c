/* The first taps are summed directly, so that nothing is delayed. The others lie in levels of equal
 * partitions, each level's longer than the last one's, and are applied by overlap-save.
 *
 * Levels work at ticks, which come every TICK samples. The first has partitions of one tick, and
 * must finish at once. A later one starts two of its partitions into the filter, so it has the time
 * of a whole partition for its work: a transform at one tick, some of the bins at each of the next,
 * and the inverse at another. No two of those levels transform at the same tick. */
#include "cpu/jobs/convolver.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cpu/isa/select.h"
#include "cpu/jobs/runner.h"
#include "plan/backend.h"
#include "plan/jobs/convolution.h"

enum {
    TICK = 64,
    GROWTH = 8, /* at most, from one level to the next: less takes more transforms, more takes more
                   products */
    MOST_PARTITIONS = 24, /* in the last level */
    MOST_LEVELS = 10,
    RING_PARTITIONS = 4 /* of the longest, in the rings of samples */
};

typedef struct level {
    int64_t size, count; /* of the partitions */
    int64_t first_tap;
    int64_t margin; /* the ticks before its forward transform, and after its inverse */
    const gy_program *forward, *inverse;
    int64_t bins; /* with zeros, up to whole cache lines */
    ptrdiff_t row_bytes;
    char *filters;   /* for each filter its spectra, the last partition's first */
    ptrdiff_t state; /* in a channel's: a ring of the signal's spectra, and their sum of products */
} level;

struct gy_convolver {
    const gy_kernels *kernels;
    gy_format format;
    ptrdiff_t element_bytes;
    int64_t channels, filters;
    int64_t strides[2][2];

    int64_t head; /* the taps that are summed directly */
    char *head_taps;
    ptrdiff_t head_offsets[TICK];
    int level_count;
    level levels[MOST_LEVELS];

    /* A channel's state starts with the last `ring` samples twice over, so that any stretch of them
     * is in one piece. Then come as many sums, of what the levels add to the next outputs. */
    int64_t ring;
    char *states;
    ptrdiff_t state_bytes;
    int64_t time; /* in samples since the last reset */
    char *block, *room;

    gy_arena memory;
    gy_part *parts;
};

/* ---- Running ---- */

static char *history(const gy_convolver *self, char *state, int64_t time) {
    return state + (time & (self->ring - 1)) * self->element_bytes;
}

static char *pending(const gy_convolver *self, char *state, int64_t time) {
    return history(self, state, time) + 2 * self->ring * self->element_bytes;
}

/* Bins from `first` to before `end`. The oldest spectrum is the one after the newest. */
static void sum_partitions(const gy_convolver *self, const level *l, char *spectra, char *filter,
                           int64_t newest, gy_range bins) {
    const ptrdiff_t offset = bins.number * 2 * self->format.number_bytes;
    const int64_t older = l->count - 1 - newest;
    char *sum = spectra + l->count * l->row_bytes + offset;
    if (older) {
        self->kernels->sums->sum_products(
            sum, (gy_block){spectra + (newest + 1) * l->row_bytes + offset, l->row_bytes},
            (gy_block){filter + offset, l->row_bytes}, (gy_size){older, bins.count}, false);
    }
    self->kernels->sums->sum_products(
        sum, (gy_block){spectra + offset, l->row_bytes},
        (gy_block){filter + older * l->row_bytes + offset, l->row_bytes},
        (gy_size){newest + 1, bins.count}, older > 0);
}

static void work_on_level(const gy_convolver *self, const level *l, int64_t channel, int64_t time) {
    enum { SLICE = 16 };                   /* bins go together, so that no vector is cut */
    const int64_t start = time & -l->size; /* the end of the partition of input in hand */
    const int64_t tick = (time - start) / TICK - l->margin;
    const int64_t last = l->size / TICK - 1 - 2 * l->margin;
    if (tick < 0 || tick > last) {
        return;
    }
    char *state = self->states + channel * self->state_bytes;
    char *spectra = state + l->state;
    const int64_t newest = (start >> __builtin_ctzll((uint64_t)l->size)) % l->count;
    if (tick == 0) {
        gy_run_transform(l->forward, history(self, state, start - 2 * l->size),
                         spectra + newest * l->row_bytes, self->room);
    }
    /* The two ticks with a transform are spared, where there are others. */
    const int64_t spared = last > 1;
    const int64_t turn = tick - spared;
    const int64_t turns = last + 1 - 2 * spared;
    if (turn >= 0 && turn < turns) {
        const int64_t slices = gy_divide_up(l->bins, SLICE);
        const int64_t first = slices * turn / turns * SLICE;
        const int64_t end = gy_least(slices * (turn + 1) / turns * SLICE, l->bins);
        char *filter = l->filters + (self->filters > 1 ? channel * l->count * l->row_bytes : 0);
        sum_partitions(self, l, spectra, filter, newest, (gy_range){0, first, end - first});
    }
    if (tick == last) {
        gy_run_transform(l->inverse, spectra + l->count * l->row_bytes, self->block, self->room);
        self->kernels->sums->add(
            (gy_block){pending(self, state, start + l->first_tap - l->size), 0},
            (gy_block){self->block + l->size * self->element_bytes, 0},
            (gy_size){1, l->size << self->format.is_complex});
    }
}

/* The samples do not pass a tick. */
static void filter_samples(const gy_convolver *self, int64_t channel, const gy_strided *in,
                           const gy_strided *out, int64_t count) {
    const gy_kernels *k = self->kernels;
    char *state = self->states + channel * self->state_bytes;
    const gy_block newest = {history(self, state, self->time), self->ring * self->element_bytes};
    const gy_block result = {self->block, 0};
    const gy_block sums = {pending(self, state, self->time), 0};
    const gy_size size = {1, count};
    const gy_size reals = {1, count << self->format.is_complex};
    k->storage->read(newest, in, (gy_size){2, count}, &self->format);
    const gy_taps head = {self->head, self->head_offsets,
                          self->head_taps +
                              (self->filters > 1 ? channel : 0) * self->head * self->element_bytes};
    k->sums->filter[self->format.is_complex](
        result, (gy_block){history(self, state, self->time - self->head + 1), 0}, &head, size);
    k->sums->add(result, sums, reals);
    k->storage->zero(sums, reals);
    k->storage->write(out, result, size, &self->format);
}

static gy_strided find_samples(const gy_convolver *self, gy_side side, const void *array,
                               int64_t samples, int64_t channel, int64_t first) {
    const int64_t *given = self->strides[side];
    const bool is_packed = !given[0] && !given[1];
    /* The stride of a single sample is not checked, and may be anything. */
    const int64_t stride = is_packed || samples == 1 ? 1 : given[1];
    char *at = (char *)array +
               (channel * (is_packed ? samples : given[0]) + first * stride) * self->element_bytes;
    return (gy_strided){at, at, stride * self->element_bytes, 0};
}

void gy_convolver_run(gy_convolver *convolver, const void *in, void *out, int64_t samples) {
    gy_convolver *self = convolver;
    for (int64_t done = 0; done < samples;) {
        const int64_t count = gy_least(samples - done, TICK - self->time % TICK);
        const int64_t then = self->time + count;
        for (int64_t channel = 0; channel < self->channels; channel++) {
            const gy_strided from = find_samples(self, GY_INPUT, in, samples, channel, done);
            const gy_strided to = find_samples(self, GY_OUTPUT, out, samples, channel, done);
            filter_samples(self, channel, &from, &to, count);
            for (int i = 0; i < self->level_count && then % TICK == 0; i++) {
                work_on_level(self, &self->levels[i], channel, then);
            }
        }
        self->time = then;
        done += count;
    }
}

void gy_convolver_reset(gy_convolver *convolver) {
    memset(convolver->states, 0, (size_t)(convolver->channels * convolver->state_bytes));
    convolver->time = 0;
}

/* ---- Planning ---- */

static void choose_levels(gy_convolver *self, int64_t taps) {
    int64_t size = TICK;
    for (int64_t first = TICK; first < taps;) {
        int64_t next = size;
        while (next < GROWTH * size && gy_divide_up(taps, next) > MOST_PARTITIONS) {
            next *= 2;
        }
        const int64_t end = next > size ? 2 * next : taps;
        const int index = self->level_count++;
        self->levels[index] = (level){.size = size,
                                      .count = gy_divide_up(end - first, size),
                                      .first_tap = first,
                                      .margin = index > 1 ? gy_least(index, size / TICK / 4) : 0};
        first = end;
        size = next;
    }
    self->ring = RING_PARTITIONS * size;
}

static void plan_level(gy_job_builder *b, gy_convolver *self, level *l) {
    const int64_t length = 2 * l->size;
    const bool is_complex = self->format.is_complex;
    l->forward = gy_plan_packed(b, is_complex ? GYRE_C2C : GYRE_R2C, GYRE_FORWARD, 1, &length, 1);
    l->inverse = gy_plan_packed(b, is_complex ? GYRE_C2C : GYRE_C2R, GYRE_INVERSE, 1, &length, 1);
    /* One line more also keeps the rows of a complex signal in different cache sets. */
    l->row_bytes = gy_checked_size(b->tables, length * self->element_bytes + GY_ALIGNMENT);
    l->bins = is_complex ? length : l->row_bytes / b->tables->complex_size;
    l->filters = gy_keep_zeroed(b, self->filters * l->count * l->row_bytes);
    l->state = self->state_bytes;
    self->state_bytes = gy_checked_size(b->tables, l->state + (l->count + 1) * l->row_bytes);
}

static void transform_filters(const gy_job *job, const gy_convolver *self, const level *l) {
    const int64_t taps = gy_tap_count(&job->filtering);
    for (int64_t row = 0; row < self->filters * l->count; row++) {
        const int64_t first = l->first_tap + (l->count - 1 - row % l->count) * l->size;
        memset(self->block, 0, (size_t)(2 * l->size * self->element_bytes));
        gy_copy_taps(job, row / l->count, first, gy_least(l->size, taps - first),
                     0.5 / (double)l->size, self->block);
        gy_run_transform(l->forward, self->block, l->filters + row * l->row_bytes, self->room);
    }
}

typedef struct building {
    gy_convolver *self;
    const gy_job *job;
} building;

static void build(gy_tables *tables, void *argument) {
    gy_convolver *self = ((building *)argument)->self;
    const gy_job *job = ((building *)argument)->job;
    const gyre_options options = {.threads = 1};
    gy_job_builder b = {
        .tables = tables, .kernels = self->kernels, .options = &options, .last_part = &self->parts};
    const int64_t taps = gy_tap_count(&job->filtering);
    self->head = gy_least(taps, TICK);
    self->head_taps = gy_keep(tables, self->filters * self->head * self->element_bytes);
    for (int64_t filter = 0; filter < self->filters; filter++) {
        gy_copy_taps(job, filter, 0, self->head, 1,
                     self->head_taps + filter * self->head * self->element_bytes);
    }
    for (int64_t t = 0; t < self->head; t++) {
        self->head_offsets[t] = (self->head - 1 - t) * self->element_bytes;
    }
    choose_levels(self, taps);
    self->state_bytes = gy_checked_size(tables, 3 * self->ring * self->element_bytes);
    int64_t room = 0;
    for (level *l = self->levels; l < self->levels + self->level_count; l++) {
        plan_level(&b, self, l);
        room = gy_most(room, gy_most((int64_t)gy_program_workspace(l->forward, false),
                                     (int64_t)gy_program_workspace(l->inverse, false)));
    }
    /* All is written once here, so that no call meets a page for the first time. */
    self->room = gy_keep_zeroed(&b, (size_t)room);
    self->block = gy_keep_zeroed(&b, self->ring / 2 * self->element_bytes);
    self->states = gy_keep_zeroed(&b, self->channels * self->state_bytes);
    for (int i = 0; i < self->level_count; i++) {
        transform_filters(job, self, &self->levels[i]);
    }
}

gyre_status gy_convolver_create(const gy_job *job, const int64_t in_strides[2],
                                const int64_t out_strides[2], gy_convolver **convolver) {
    const gy_kernels *widths[GY_MAX_WIDTHS];
    int width_count = 0;
    GY_TRY(gy_select_kernels(job->precision, widths, &width_count));
    gy_convolver *self = malloc(sizeof *self);
    if (!self) {
        return gy_out_of_memory("a convolver", sizeof *self);
    }
    const gy_format format = job->shape.sides[GY_INPUT].format;
    *self = (gy_convolver){
        .kernels = widths[0],
        .format = format,
        .element_bytes = gy_unit_bytes(&format),
        .channels = job->filtering.channels,
        .filters = job->filtering.filters,
        .strides = {{in_strides[0], in_strides[1]}, {out_strides[0], out_strides[1]}}};
    const gyre_status status = gy_make_tables(job->precision, gy_cpu_host_transform, build,
                                              &(building){self, job}, &self->memory);
    if (status != GYRE_OK) {
        gy_convolver_destroy(self);
        return status;
    }
    *convolver = self;
    return GYRE_OK;
}

void gy_convolver_destroy(gy_convolver *convolver) {
    gy_free_parts(convolver->parts);
    gy_arena_free(convolver->memory);
    free(convolver);
}
