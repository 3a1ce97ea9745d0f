/* Sums gather in a buffer that slides along the first axis. A thread owns a range of the output,
 * and computes the pieces that reach into it from before once more. Each sum thus gets the same
 * terms in the same order, however the work is divided. */
#include "cpu/jobs/overlap_add.h"

#include <inttypes.h>
#include <string.h>

#include "cpu/jobs/tasks.h"
#include "cpu/jobs/terms.h"

enum {
    MOST_PLAIN_TERMS = 32, /* in one sum; more are compensated */
    /* The buffer's room beyond a piece, in terms and at least in bytes. More saves moving it. */
    SPARE_TERMS = 3,
    SPARE_BYTES = 4 << 10,
    LEAST_RANGE = 16 /* a thread's pieces for each that it computes again */
};

typedef struct overlap_add {
    gy_runner runner;
    gy_terms terms;
    /* A group is the pieces that have the same turns of the loop along the first axis. */
    int64_t groups, group_pieces, group_slabs;
    int64_t reach;    /* the slabs from a group's first to its last */
    int64_t range;    /* the groups in a task */
    int64_t ranges;   /* in a sum */
    int64_t capacity; /* in slabs */
    ptrdiff_t buffer_bytes;
    bool is_compensated; /* by a second buffer */
    bool has_window;     /* the terms lack the output's factors, which are one real row */
    gy_crew crew;
} overlap_add;

/* The slabs from `base` on. Only those from `owned` on are written. */
typedef struct buffer {
    const overlap_add *self;
    char *at;
    int64_t base, owned;
    gy_place out;
} buffer;

static void clear(const buffer *sums, int64_t first) {
    const overlap_add *self = sums->self;
    const ptrdiff_t slab = self->terms.packed[0];
    self->terms.kernels->storage->zero(
        (gy_block){sums->at + first * slab, self->buffer_bytes},
        (gy_size){1 + self->is_compensated,
                  (self->capacity - first) * slab / self->terms.real_bytes});
}

/* Writes out the slabs before `base`, which are finished. */
static void slide(buffer *sums, int64_t base) {
    const overlap_add *self = sums->self;
    const ptrdiff_t slab = self->terms.packed[0];
    while (sums->base < base) {
        const int64_t count = gy_least(base - sums->base, self->capacity);
        const int64_t foreign = gy_most(0, gy_least(sums->owned - sums->base, count));
        gy_write_sums(&self->terms, sums->out, sums->at + foreign * slab, sums->base + foreign,
                      count - foreign);
        for (int i = 0; i <= self->is_compensated; i++) {
            char *at = sums->at + i * self->buffer_bytes;
            memmove(at, at + count * slab, (size_t)((self->capacity - count) * slab));
        }
        clear(sums, self->capacity - count);
        sums->base += count;
    }
}

/* Adds the rows of `count` terms that have the same indices along the axes before `d`. */
static void add_terms(const buffer *sums, int d, gy_block to, gy_block from, int64_t count) {
    const overlap_add *self = sums->self;
    const gy_terms *terms = &self->terms;
    const gy_sum_kernels *k = terms->kernels->sums;
    const int64_t reals = terms->counts[d] << terms->format.is_complex;
    if (d < terms->rank - 1) {
        ptrdiff_t stride = terms->packed[terms->rank - 1];
        for (int inner = d + 1; inner < terms->rank; inner++) {
            stride *= terms->counts[inner];
        }
        for (int64_t i = 0; i < terms->counts[d]; i++) {
            add_terms(sums, d + 1, (gy_block){to.at + i * terms->packed[d], to.pitch},
                      (gy_block){from.at + i * stride, from.pitch}, count);
        }
    } else if (self->has_window) {
        k->add_product[terms->format.is_complex](to, from, (gy_block){sums->out.factors, 0},
                                                 (gy_size){count, terms->counts[d]});
    } else if (!self->is_compensated) {
        k->add(to, from, (gy_size){count, reals});
    } else {
        for (int64_t i = 0; i < count; i++) {
            char *sum = to.at + i * to.pitch;
            k->accumulate[false](sum, sum + self->buffer_bytes,
                                 (gy_block){from.at + i * from.pitch, 0}, (gy_size){1, reals});
        }
    }
}

static void add_next_piece(const buffer *sums, gy_walker *walker, char *piece) {
    const gy_terms *terms = &sums->self->terms;
    ptrdiff_t offset = -sums->base * terms->packed[0];
    ptrdiff_t step = 0;
    for (int i = terms->free_loops; i < terms->nest.loop_rank; i++) {
        const gy_staged_loop *loop = &terms->nest.loops[i];
        step = loop->hop * terms->packed[loop->axis];
        offset += walker->indices[i] * step;
    }
    const int64_t count = gy_run_next_piece(walker, piece);
    add_terms(sums, 0, (gy_block){sums->at + offset, step}, (gy_block){piece, terms->pitch}, count);
}

typedef struct overlap_add_call {
    const overlap_add *self;
    const gy_place *places;
} overlap_add_call;

static void run_groups(const overlap_add_call *call, int64_t sum, int64_t first, int64_t end,
                       char *scratch) {
    const overlap_add *self = call->self;
    const gy_terms *terms = &self->terms;
    const int64_t start = gy_most(0, first - (self->reach - 1) / self->group_slabs);
    gy_walker walker;
    gy_start_walk(&walker, &terms->nest, call->places,
                  sum * terms->pieces + start * self->group_pieces, scratch + terms->nest_scratch);
    buffer sums = {.self = self,
                   .at = scratch + terms->scratch,
                   .base = start * self->group_slabs,
                   .owned = first * self->group_slabs,
                   .out = gy_walker_place(&walker, GY_OUTPUT)};
    clear(&sums, 0);
    for (int64_t group = start; group < end; group++) {
        if (group * self->group_slabs + self->reach > sums.base + self->capacity) {
            slide(&sums, group * self->group_slabs);
        }
        for (int64_t i = 0; i < self->group_pieces; i++) {
            add_next_piece(&sums, &walker, scratch);
        }
    }
    slide(&sums,
          end < self->groups ? end * self->group_slabs : terms->finish.skip + terms->finish.length);
}

static void run_ranges(const void *argument, int64_t first, int64_t end, char *scratch) {
    const overlap_add *self = ((const overlap_add_call *)argument)->self;
    while (first < end) {
        const int64_t range = first % self->ranges;
        const int64_t count = gy_least(end - first, self->ranges - range);
        run_groups(argument, first / self->ranges, range * self->range,
                   gy_least((range + count) * self->range, self->groups), scratch);
        first += count;
    }
}

static void run(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const overlap_add *self = (const overlap_add *)runner;
    gy_run_tasks(&self->crew, run_ranges, &(overlap_add_call){self, places},
                 self->terms.sums * self->ranges, scratch);
}

static bool is_window(const gy_staged *problem) {
    bool fits = problem->rank == 1 && problem->sides[GY_OUTPUT].factor_type == GYRE_REAL_FACTORS &&
                !problem->output && !problem->bands.count &&
                problem->axes->sides[GY_OUTPUT].strides.factors ==
                    (ptrdiff_t)gy_real_bytes(problem->precision);
    for (int i = 0; i < problem->loop_rank; i++) {
        fits &= !problem->loops[i].is_summed || !problem->loops[i].strides[GY_OUTPUT].factors;
    }
    return fits;
}

static void find_groups(const gy_staged *problem, int64_t piece, overlap_add *self) {
    const gy_terms *terms = &self->terms;
    const gy_staged_loop *loop = &problem->loops[terms->free_loops];
    const bool slides = loop->hop && loop->axis == 0;
    const int64_t turns = terms->free_loops == problem->loop_rank - 1 ? piece : 1;
    self->groups = slides ? gy_divide_up(loop->count, turns) : 1;
    self->group_pieces = terms->pieces / self->groups;
    self->group_slabs = slides ? turns * loop->hop : terms->counts[0];
    self->reach = (slides ? (turns - 1) * loop->hop : 0) + terms->counts[0];
    self->range = LEAST_RANGE * gy_divide_up(self->reach, self->group_slabs);
    self->ranges = gy_divide_up(self->groups, self->range);
    const int64_t spare = gy_most(SPARE_TERMS * terms->counts[0], SPARE_BYTES / terms->packed[0]);
    self->capacity = self->reach + gy_least(spare, terms->extents[0] - self->reach);
    double most_terms = 1;
    for (; loop < problem->loops + problem->loop_rank; loop++) {
        const int64_t meeting =
            loop->hop ? gy_divide_up(terms->counts[loop->axis], loop->hop) : loop->count;
        most_terms *= (double)gy_least(meeting, loop->count);
    }
    self->is_compensated = most_terms > MOST_PLAIN_TERMS;
}

const gy_runner *gy_plan_overlap_add(gy_job_builder *b, gy_staged *problem, int threads) {
    overlap_add *self = gy_keep_zeroed(b, sizeof *self);
    self->runner.run = run;
    gy_terms *terms = &self->terms;
    const gy_staged_loop *last = &problem->loops[problem->loop_rank - 1];
    /* The gaps between a piece's terms take room in the buffer. */
    const int64_t gaps = last->hop / gy_stored_count(problem, last->axis);
    const int64_t piece = gy_divide_up(gy_piece_size(b, problem), gy_most(gaps, 1));
    gy_count_terms(b, problem, piece, terms);
    find_groups(problem, piece, self);
    self->has_window = !self->is_compensated && is_window(problem);
    if (self->has_window) {
        problem->sides[GY_OUTPUT].factor_type = GYRE_NO_FACTORS;
    }
    const int outside = (int)gy_least(
        gy_threads_for_tasks(threads, terms->sums * terms->pieces, terms->piece_points),
        terms->sums * self->ranges);
    gy_note(b,
            "%" PRId64 " overlap-adds of %" PRId64 " pieces of %" PRId64 ", on %d of the threads",
            terms->sums, terms->pieces, piece, outside);
    gy_plan_terms(b, problem, piece, outside > 1 ? 1 : threads, terms);
    self->buffer_bytes = gy_aligned_size(b->tables, self->capacity * terms->packed[0]);
    self->crew = gy_hire(b, &self->runner, outside,
                         terms->scratch + (int64_t)(1 + self->is_compensated) * self->buffer_bytes);
    return &self->runner;
}
