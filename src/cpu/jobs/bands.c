/* Neighbouring bands form a group, which gives one vector of results. Its weights are padded with
 * zeros, so that all of its bands take the same steps. */
#include "cpu/jobs/bands.h"

#include <inttypes.h>
#include <string.h>

#include "cpu/jobs/mover.h"

/* A loop over rows of bins. */
typedef struct level {
    int64_t count;
    ptrdiff_t in, out;
} level;

typedef struct bands {
    gy_runner runner;
    const gy_kernels *kernels;
    const gy_band_group *groups;
    int64_t count, bins, padding; /* a row's, which must be zeros and not stale NaNs */
    gy_format format;
    ptrdiff_t real_bytes, stride;
    bool is_direct;
    int rank;
    level levels[GYRE_MAX_RANK];
} bands;

static void run_level(const bands *self, int d, char *in, gy_place out, char *scratch) {
    const level *loop = &self->levels[d];
    if (d < self->rank - 1) {
        for (int64_t i = 0; i < loop->count; i++) {
            run_level(self, d + 1, in + i * loop->in, gy_moved(out, (gy_strides){loop->out, 0}, i),
                      scratch);
        }
        return;
    }
    const gy_kernels *k = self->kernels;
    if (self->padding) {
        k->storage->zero((gy_block){in + self->bins * self->real_bytes, loop->in},
                         (gy_size){loop->count, self->padding});
    }
    const gy_size size = {loop->count, self->count};
    const gy_block to = self->is_direct ? (gy_block){out.re, loop->out}
                                        : (gy_block){scratch, self->count * self->real_bytes};
    k->sums->bands(to, (gy_block){in, loop->in}, self->groups, size);
    if (!self->is_direct) {
        const gy_strided array = gy_strided_at(out, self->stride, loop->out);
        k->storage->write(&array, to, size, &self->format);
    }
}

static void run(const gy_runner *runner, const gy_place places[2], char *scratch) {
    run_level((const bands *)runner, 0, places[GY_INPUT].re, places[GY_OUTPUT], scratch);
}

/* From the first weight that is not 0 to the last. */
static gy_range run_of(const gy_tables *tables, const char *weights, int64_t bins) {
    static const char zeros[256];
    const int64_t step = (int64_t)sizeof zeros / tables->real_size;
    int64_t first = 0;
    /* Nearly all of a mel filter bank is zeros, which are skipped faster in bulk. */
    while (first + step <= bins &&
           !memcmp(weights + first * tables->real_size, zeros, sizeof zeros)) {
        first += step;
    }
    while (bins - step >= first &&
           !memcmp(weights + (bins - step) * tables->real_size, zeros, sizeof zeros)) {
        bins -= step;
    }
    while (first < bins && gy_read_real(tables->precision, weights, first) == 0) {
        first++;
    }
    while (bins > first && gy_read_real(tables->precision, weights, bins - 1) == 0) {
        bins--;
    }
    return (gy_range){.number = first, .count = bins - first};
}

/* Returns the reals of a row that the group reads. */
static int64_t make_group(gy_job_builder *b, const char *weights, int count, int64_t bins,
                          gy_band_group *group) {
    enum { MOST_NARROW_BINS = 128 }; /* a longer sum in order would add to the error */
    const int lanes = b->kernels->lanes;
    const ptrdiff_t real = b->tables->real_size;
    gy_range runs[GY_MAX_RADIX];
    int64_t vectors = 1;
    int64_t low = bins;
    int64_t high = 0;
    for (int band = 0; band < count; band++) {
        const gy_range run = runs[band] = run_of(b->tables, weights + band * bins * real, bins);
        vectors = gy_most(vectors, gy_divide_up(run.count, lanes));
        low = gy_least(low, run.number);
        high = run.count ? gy_most(high, run.number + run.count) : high;
    }
    const int64_t span = gy_divide_up(gy_most(high - low, 1), GY_BAND_BINS) * GY_BAND_BINS;
    /* Summing the lanes of wide bands takes about as long as two more vectors of each. */
    const bool is_narrow = span <= gy_least(MOST_NARROW_BINS, 2 * (vectors + 2) * lanes);
    const int64_t read = is_narrow ? span : vectors * lanes;
    ptrdiff_t *offsets = gy_keep_zeroed(b, (size_t)lanes * sizeof *offsets);
    char *table = gy_keep_zeroed(b, read * lanes * real);
    for (int band = 0; band < count; band++) {
        const gy_range run = runs[band];
        /* An aligned start is faster, where it takes no further vector. */
        int64_t first = run.number / lanes * lanes;
        first = is_narrow ? low : first + read < run.number + run.count ? run.number : first;
        first = gy_most(0, gy_least(first, bins - read));
        offsets[band] = first * real;
        for (int64_t i = run.number - first; i < run.number + run.count - first; i++) {
            const int64_t at =
                is_narrow ? i * lanes + band : (i / lanes * lanes + band) * lanes + i % lanes;
            memcpy(table + at * real, weights + (band * bins + first + i) * real, (size_t)real);
        }
    }
    *group = (gy_band_group){is_narrow, is_narrow ? span : vectors, offsets, table};
    return read;
}

typedef struct band_table {
    int64_t row; /* the reals that are read of one */
    gy_band_group groups[];
} band_table;

static const band_table *table_of(gy_job_builder *b, gyre_bands given, int64_t bins) {
    static char kind;
    void **known = gy_memo(b->tables, (gy_key){.kind = &kind});
    if (!*known) {
        const int lanes = b->kernels->lanes;
        const int64_t groups = gy_divide_up(given.count, lanes);
        band_table *table =
            gy_keep(b->tables, sizeof *table + (size_t)groups * sizeof(gy_band_group));
        table->row = bins;
        for (int64_t first = 0; first < given.count; first += lanes) {
            const char *weights = (const char *)given.weights + first * bins * b->tables->real_size;
            const int64_t read = make_group(b, weights, (int)gy_least(lanes, given.count - first),
                                            bins, &table->groups[first / lanes]);
            table->row = gy_most(table->row, read);
        }
        *known = table;
        gy_note(b, "%" PRId64 " bands of %" PRId64 " bins", given.count, bins);
    }
    return *known;
}

const gy_runner *gy_plan_bands(gy_job_builder *b, const gy_staged *problem, gy_staged *before,
                               int64_t *work_bytes) {
    const gy_reach *last = &problem->axes[problem->rank - 1].sides[GY_OUTPUT];
    const band_table *table = table_of(b, problem->bands, last->count);
    bands *self = gy_keep(b->tables, sizeof *self);
    *self = (bands){.runner = {.run = run},
                    .kernels = b->kernels,
                    .groups = table->groups,
                    .count = problem->bands.count,
                    .bins = last->count,
                    .padding = table->row - last->count,
                    .format = problem->sides[GY_OUTPUT].format,
                    .real_bytes = b->tables->real_size,
                    .stride = last->strides.array,
                    .rank = problem->rank};
    self->is_direct = gy_is_native(&self->format) && self->stride == self->real_bytes;
    *before = *problem;
    before->bands.count = 0;
    const int lanes = b->kernels->lanes;
    const ptrdiff_t bytes = gy_pack_output(before, gy_divide_up(table->row, lanes) * lanes);
    const int64_t lines = problem->loops->count;
    before->loops->strides[GY_OUTPUT].array = bytes;
    *work_bytes = lines * bytes;
    self->levels[0] = (level){lines, bytes, problem->loops->strides[GY_OUTPUT].array};
    for (int d = 0; d < problem->rank - 1; d++) {
        const gy_reach *reach = &problem->axes[d].sides[GY_OUTPUT];
        self->levels[d + 1] = (level){reach->count, before->axes[d].sides[GY_OUTPUT].strides.array,
                                      reach->strides.array};
    }
    if (!self->is_direct) {
        gy_reserve(b, &self->runner,
                   (double)self->levels[self->rank - 1].count *
                       (double)(self->count * self->real_bytes));
    }
    return &self->runner;
}
