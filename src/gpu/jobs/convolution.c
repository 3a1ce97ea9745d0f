/* Overlap-save along the outermost axis, between transforms of the whole of the others.
 *
 * A sweep's convolution sums x[j] h[-m-j], so it takes a block last to first, and has tap i at
 * taps - i. Two blocks of a real signal are the two parts of one line. */
#include "gpu/jobs/convolution.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "gpu/jobs/staged.h"
#include "math/factor.h"
#include "math/spectrum.h"
#include "plan/jobs/convolution.h"

enum { SHORTEST_BLOCK = 64 }; /* whose passes reach memory themselves */

typedef struct filtering {
    gy_job_planner *planner;
    const gy_job *job;
    const gy_filter_axis *outer; /* the others follow it */
    int inner_rank;
    int64_t lengths[GY_FILTER_RANK - 1]; /* of their transforms */
    int64_t numbers, bins;               /* of those together, and of their spectrum */
} filtering;

static int64_t extent_of(const filtering *f, int d) {
    const bool is_halved = d == f->inner_rank - 1 && !f->job->filtering.is_complex;
    return is_halved ? f->lengths[d] / 2 + 1 : f->lengths[d];
}

/* What wraps around must not reach the outputs that are kept. */
static void choose_inner_lengths(filtering *f) {
    f->numbers = f->bins = 1;
    for (int d = 0; d < f->inner_rank; d++) {
        const gy_filter_axis *axis = &f->outer[1 + d];
        const int64_t least =
            gy_most(axis->first + axis->outputs, axis->length + axis->taps - 1 - axis->first);
        const int64_t twos = least < 2 ? 1 : least < 256 ? 2 : 16;
        f->lengths[d] = f->job->filtering.is_periodic
                            ? axis->length
                            : twos * gy_next_smooth(gy_divide_up(least, twos));
        if (f->lengths[d] > GYRE_MAX_LENGTH) {
            gy_abandon(f->planner->host,
                       gy_fail(GYRE_ERROR_TOO_LARGE,
                               "lengths[%d] needs a transform of %" PRId64 ", past 2^31", 1 + d,
                               f->lengths[d]));
        }
        f->numbers *= f->lengths[d];
        f->bins *= extent_of(f, d);
    }
}

/* Between the caller's array on `side` and packed spectra at `site`. */
static void add_inner_transforms(const filtering *f, gy_side side, gy_site array, gy_site site) {
    const gy_filtering *job = &f->job->filtering;
    gy_tables *host = f->planner->host;
    const gyre_kind real_kind = side == GY_INPUT ? GYRE_R2C : GYRE_C2R;
    gy_staged *problem = gy_temporary(host, sizeof *problem);
    *problem =
        (gy_staged){.kind = job->is_complex ? GYRE_C2C : real_kind,
                    .precision = host->precision,
                    .direction = side == GY_INPUT ? GYRE_FORWARD : GYRE_INVERSE,
                    .scale = 1,
                    .rank = f->inner_rank,
                    .loop_rank = 2,
                    .loops = {{.count = job->channels},
                              {.count = side == GY_INPUT ? f->outer->length : f->outer->outputs}}};
    problem->sides[side].format = f->job->shape.sides[side].format;
    problem->sides[!side].format = gy_native_format(host->precision, true);
    ptrdiff_t bytes = host->complex_size;
    for (int d = f->inner_rank - 1; d >= 0; d--) {
        const gy_filter_axis *axis = &f->outer[1 + d];
        gy_reach *reaches = problem->axes[d].sides;
        problem->axes[d].n = f->lengths[d];
        reaches[side] = side == GY_INPUT
                            ? gy_reach_of(f->lengths[d], axis->length, 0, false)
                            : gy_reach_of(f->lengths[d], axis->outputs, axis->first, false);
        reaches[side].strides.array = axis->strides[side];
        reaches[!side] = gy_reach_of(extent_of(f, d), extent_of(f, d), 0, false);
        reaches[!side].strides.array = bytes;
        bytes *= extent_of(f, d);
    }
    problem->loops[0].strides[side].array = job->channel_strides[side];
    problem->loops[1].strides[side].array = f->outer->strides[side];
    problem->loops[0].strides[!side].array = bytes * problem->loops[1].count;
    problem->loops[1].strides[!side].array = bytes;
    gy_gpu_add_values(f->planner, problem,
                      side == GY_INPUT ? (gy_site[]){array, site} : (gy_site[]){site, array});
}

/* ---- The filter's spectrum ---- */

/* Transforms the columns of a matrix of complex numbers, which has `n` rows. */
static void transform_columns(gy_tables *host, char *matrix, int64_t n, int64_t columns,
                              char *line) {
    const size_t size = (size_t)host->complex_size;
    for (int64_t column = 0; column < columns && n > 1; column++) {
        for (int64_t row = 0; row < n; row++) {
            memcpy(line + (size_t)row * size, matrix + (size_t)(row * columns + column) * size,
                   size);
        }
        gy_compute_spectrum(host, line, n, 1);
        for (int64_t row = 0; row < n; row++) {
            memcpy(matrix + (size_t)(row * columns + column) * size, line + (size_t)row * size,
                   size);
        }
    }
}

typedef struct scratch {
    char *taps, *plane, *line;
} scratch;

/* Gives the bins of the taps that share their index along the outer axis. */
static void transform_plane(const filtering *f, const char *taps, const scratch *room, char *bins) {
    gy_tables *host = f->planner->host;
    const gyre_precision precision = host->precision;
    const int parts = 1 + f->job->filtering.is_complex;
    const int64_t width = f->inner_rank ? f->lengths[f->inner_rank - 1] : 1;
    const int64_t height = f->numbers / width;
    const int64_t kept = f->bins / height;
    const int64_t tap_width = f->inner_rank ? f->outer[f->inner_rank].taps : 1;
    const int64_t tap_height = f->inner_rank > 1 ? f->outer[1].taps : 1;
    memset(room->plane, 0, (size_t)(f->numbers * host->complex_size));
    for (int64_t i = 0; i < tap_height * tap_width; i++) {
        const int64_t at = 2 * (i / tap_width % height * width + i % tap_width % width);
        for (int part = 0; part < parts; part++) {
            gy_write_real(precision, room->plane, at + part,
                          gy_read_real(precision, room->plane, at + part) +
                              gy_read_real(precision, taps, parts * i + part));
        }
    }
    for (int64_t row = 0; row < gy_least(height, tap_height); row++) {
        char *numbers = room->plane + row * width * host->complex_size;
        transform_columns(host, numbers, width, 1, room->line);
        memcpy(bins + row * kept * host->complex_size, numbers,
               (size_t)(kept * host->complex_size));
    }
    transform_columns(host, bins, height, kept, room->line);
}

static int64_t add_spectra(const filtering *f, int64_t n) {
    gy_tables *host = f->planner->host;
    const gy_filtering *job = &f->job->filtering;
    const int64_t taps = gy_tap_count(job);
    const int64_t row_bytes = f->bins * host->complex_size;
    const int64_t tap_bytes = taps / f->outer->taps * host->real_size << job->is_complex;
    const scratch room = {
        .taps = gy_temporary(host, (size_t)(taps * host->complex_size)),
        .plane = gy_temporary(host, (size_t)(f->numbers * host->complex_size)),
        .line = gy_temporary(host, (size_t)(gy_most(n, f->numbers) * host->complex_size))};
    void *table = NULL;
    const int64_t offset =
        gy_gpu_new_table(&f->planner->emitter->tables, job->filters * n * row_bytes, &table);
    for (int64_t filter = 0; filter < job->filters; filter++) {
        char *spectrum = (char *)table + filter * n * row_bytes;
        gy_copy_taps(f->job, filter, 0, taps, f->job->scale, room.taps);
        for (int64_t i = 0; i < f->outer->taps; i++) {
            transform_plane(f, room.taps + i * tap_bytes, &room,
                            spectrum + (f->outer->taps - i) % n * row_bytes);
        }
        transform_columns(host, spectrum, n, f->bins, room.line);
    }
    return offset;
}

/* ---- The outer axis ---- */

static int64_t line_count(const gy_filter_axis *axis, int64_t n, int blocks_in_line) {
    return gy_divide_up(axis->outputs, (n - axis->taps + 1) * blocks_in_line);
}

static int64_t choose_block(const gy_batch *b, const gy_filter_axis *axis, int blocks_in_line) {
    int64_t best = 0;
    double best_cost = INFINITY;
    const int64_t longest = gy_least(2 * (axis->outputs + axis->taps), GYRE_MAX_LENGTH);
    /* The powers of two, and halfway between them. */
    for (int64_t n = 2; n <= longest; n += n % 3 ? n / 2 : n / 3) {
        if (n >= axis->taps && n >= gy_least(SHORTEST_BLOCK, axis->outputs)) {
            const double cost =
                gy_gpu_convolution_cost(b, n) * (double)line_count(axis, n, blocks_in_line);
            best = cost < best_cost ? n : best;
            best_cost = fmin(cost, best_cost);
        }
    }
    if (best == 0) {
        gy_abandon(b->emitter->tables.host,
                   gy_fail(GYRE_ERROR_TOO_LARGE,
                           "the device has no transform that holds %" PRId64 " taps", axis->taps));
    }
    return best;
}

/* The batch has its ends, and the loop over its channels. */
static void add_blocks(const filtering *f, gy_batch *b) {
    const gy_filtering *job = &f->job->filtering;
    const gy_filter_axis *axis = f->outer;
    const int blocks_in_line = b->nest.steps->load.is_complex ? 1 : 2;
    const ptrdiff_t bytes = f->planner->host->complex_size;
    gy_add_loop(
        b, (gy_line_dim){.count = f->bins, .strides = {bytes, bytes, [GY_SPECTRUM_OFFSET] = 1}});
    gy_batch ordered = *b;
    gy_order_batch(&ordered, 0);
    const int64_t n = choose_block(&ordered, axis, blocks_in_line);
    const int64_t hop = n - axis->taps + 1;
    const int64_t twin = blocks_in_line > 1 ? hop : 0;
    b->nest.steps->whole = b->nest.steps->transform = gy_transform_of(GYRE_C2C, n, -1);
    b->nest.spectrum = (gy_given_spectrum){.table = add_spectra(f, n), .stride = f->bins};
    b->nest.is_long = axis->length + axis->taps + 2 * n > GY_LONGEST_SHORT_INDEX;
    b->nest.ends[GY_INPUT].stages =
        (gy_end_stages){.reach = gy_reach_of(n, n, 0, false),
                        .signal = {.samples = axis->length,
                                   .first = axis->first + hop - 1,
                                   .step = -1,
                                   .edge = job->is_periodic ? GY_PERIODIC : GY_ZEROS,
                                   .twin = -twin}};
    b->nest.ends[GY_OUTPUT].stages =
        (gy_end_stages){.reach = gy_reach_of(n, hop, 0, false),
                        .signal = {.samples = axis->outputs, .step = 1, .twin = twin}};
    b->loops->strides[GY_SPECTRUM_OFFSET] = job->filters > 1 ? n * f->bins : 0;
    gy_order_batch(b, 0);
    /* Blocks follow the loops that lie across them. */
    int at = b->loop_count++;
    for (; at > 0 &&
           llabs(b->loops[at - 1].strides[GY_OUTPUT]) > llabs(b->nest.ends[GY_OUTPUT].stride);
         at--) {
        b->loops[at] = b->loops[at - 1];
    }
    b->loops[at] = (gy_line_dim){.count = line_count(axis, n, blocks_in_line),
                                 .strides = {[GY_SAMPLE_OFFSETS] = hop + twin, hop + twin}};
    gy_add_batch(f->planner, b);
}

void gy_gpu_add_convolution(gy_job_planner *p, const gy_job *job, const gy_site sites[2]) {
    const int rank = job->shape.sides[GY_INPUT].rank;
    filtering f = {.planner = p,
                   .job = job,
                   .outer = job->filtering.axes + GY_FILTER_RANK - rank,
                   .inner_rank = rank - 1};
    choose_inner_lengths(&f);
    gy_batch b = gy_begin_batch(p, gy_plain_step(p->host, gy_transform_of(GYRE_C2C, 1, -1)),
                                GYRE_ALGORITHM_AUTO);
    gy_line_dim channels = {.count = job->filtering.channels};
    gy_site spectra[2];
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        if (f.inner_rank) {
            const gy_format format = gy_native_format(job->precision, true);
            const int64_t row_bytes = f.bins * p->host->complex_size;
            channels.strides[side] =
                row_bytes * (side == GY_INPUT ? f.outer->length : f.outer->outputs);
            spectra[side] = gy_take_work(p, channels.count * channels.strides[side]);
            gy_set_end(&b, side, spectra[side], &format, row_bytes);
        } else {
            channels.strides[side] = job->filtering.channel_strides[side];
            gy_set_end(&b, side, sites[side], &job->shape.sides[side].format,
                       f.outer->strides[side]);
        }
    }
    gy_add_loop(&b, channels);
    if (f.inner_rank) {
        add_inner_transforms(&f, GY_INPUT, sites[GY_INPUT], spectra[GY_INPUT]);
    }
    add_blocks(&f, &b);
    if (f.inner_rank) {
        add_inner_transforms(&f, GY_OUTPUT, sites[GY_OUTPUT], spectra[GY_OUTPUT]);
    }
}
