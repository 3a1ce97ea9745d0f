/* A sum's pieces form blocks of a size that the problem alone decides. Each block is summed from
 * zero, and the blocks' sums are added in order, so it changes no bit which thread took which. */
#include "cpu/jobs/totals.h"

#include <inttypes.h>

#include "cpu/jobs/tasks.h"
#include "cpu/jobs/terms.h"

enum {
    /* A block's pieces outweigh adding its sum, but large ones must still keep threads busy. */
    MOST_PIECES = 16,
    BLOCK_POINTS = 1 << 17,
    /* Blocks that a thread sums before all wait for each other; each needs room for a sum. */
    BLOCKS_PER_ROUND = 4
};

typedef struct totals {
    gy_runner runner;
    gy_terms terms;
    bool squares;  /* the terms are complex, and their powers are summed */
    int64_t reals; /* in a sum */
    ptrdiff_t sum_bytes;
    int64_t block, blocks; /* the pieces in one, and how many a sum has */
    int64_t round;         /* blocks that threads sum at once; 0 if they take whole sums */
    gy_crew crew;
} totals;

/* Scratch holds the total and its excess, and then the blocks' sums. That of a block's task holds
 * the block's excess, the terms, and the nest's. */
enum { TOTAL_SUMS = 2 };

typedef struct totals_call {
    const totals *self;
    const gy_place *places;
    int64_t sum, first_block;
    char *block_sums;
} totals_call;

static void clear(const totals *self, char *sum) {
    self->terms.kernels->storage->zero((gy_block){sum, 0}, (gy_size){1, self->reals});
}

static void sum_blocks(const void *argument, int64_t first, int64_t end, char *scratch) {
    const totals_call *call = argument;
    const totals *self = call->self;
    const gy_terms *terms = &self->terms;
    const gy_block piece = {scratch + self->sum_bytes, terms->pitch};
    char *excess = terms->nest.piece > GY_PLAIN_TERMS ? scratch : NULL;
    int64_t done = (call->first_block + first) * self->block;
    gy_walker walker;
    gy_start_walk(&walker, &terms->nest, call->places, call->sum * terms->pieces + done,
                  piece.at + terms->nest_scratch);
    for (int64_t block = first; block < end; block++) {
        char *sum = call->block_sums + block * self->sum_bytes;
        clear(self, sum);
        if (excess) {
            clear(self, excess);
        }
        for (const int64_t stop = gy_least(done + self->block, terms->pieces); done < stop;
             done++) {
            const int64_t count = gy_run_next_piece(&walker, piece.at);
            terms->kernels->sums->accumulate[self->squares](sum, excess, piece,
                                                            (gy_size){count, self->reals});
        }
    }
}

static void take_sums(const void *argument, int64_t first, int64_t end, char *scratch) {
    totals_call call = *(const totals_call *)argument;
    const totals *self = call.self;
    const gy_terms *terms = &self->terms;
    const bool is_one_block = self->blocks == 1;
    char *total = scratch;
    char *excess = scratch + self->sum_bytes;
    call.block_sums = is_one_block ? total : scratch + TOTAL_SUMS * self->sum_bytes;
    const int64_t round = gy_most(self->round, 1);
    for (call.sum = first; call.sum < end; call.sum++) {
        if (!is_one_block) {
            clear(self, total);
            clear(self, excess);
        }
        for (call.first_block = 0; call.first_block < self->blocks; call.first_block += round) {
            const int64_t count = gy_least(round, self->blocks - call.first_block);
            if (self->round) {
                gy_run_tasks(&self->crew, sum_blocks, &call, count, scratch);
            } else {
                sum_blocks(&call, 0, 1, call.block_sums + self->sum_bytes);
            }
            for (int64_t i = 0; i < count && !is_one_block; i++) {
                terms->kernels->sums->accumulate[false](
                    total, excess, (gy_block){call.block_sums + i * self->sum_bytes, 0},
                    (gy_size){1, self->reals});
            }
        }
        gy_walker walker;
        gy_start_walk(&walker, &terms->nest, call.places, call.sum * terms->pieces, scratch);
        gy_write_sums(terms, gy_walker_place(&walker, GY_OUTPUT), total, 0, terms->extents[0]);
    }
}

static void run(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const totals *self = (const totals *)runner;
    const totals_call call = {.self = self, .places = places};
    if (self->round) {
        take_sums(&call, 0, self->terms.sums, scratch);
    } else {
        gy_run_tasks(&self->crew, take_sums, &call, self->terms.sums, scratch);
    }
}

const gy_runner *gy_plan_totals(gy_job_builder *b, gy_staged *problem, int threads) {
    totals *self = gy_keep_zeroed(b, sizeof *self);
    self->runner.run = run;
    gy_terms *terms = &self->terms;
    const int64_t piece = gy_piece_size(b, problem);
    gy_count_terms(b, problem, piece, terms);
    self->squares = problem->output == GYRE_POWER && !problem->bands.count &&
                    gy_side_is_complex(problem->kind, GY_OUTPUT);
    if (self->squares) {
        problem->output = GYRE_VALUES;
        problem->sides[GY_OUTPUT].format.is_complex = true;
    }
    self->reals = terms->extents[0] * terms->packed[0] / terms->real_bytes;
    self->sum_bytes = gy_aligned_size(b->tables, self->reals * terms->real_bytes);
    self->block = gy_least(gy_most(2, (int64_t)(BLOCK_POINTS / terms->piece_points)), MOST_PIECES);
    self->blocks = gy_divide_up(terms->pieces, self->block);

    const int all = gy_threads_for_tasks(threads, terms->sums * terms->pieces, terms->piece_points);
    const bool takes_blocks =
        terms->sums < BLOCKS_PER_ROUND * (int64_t)all && self->blocks > terms->sums;
    const int outside = (int)gy_least(all, takes_blocks ? self->blocks : terms->sums);
    self->round = takes_blocks && outside > 1 ? BLOCKS_PER_ROUND * outside : 0;
    gy_note(b, "%" PRId64 " sums of %" PRId64 " pieces of %" PRId64 ", on %d of the threads",
            terms->sums, terms->pieces, piece, outside);
    gy_plan_terms(b, problem, piece, outside > 1 ? 1 : threads, terms);
    const int64_t sums = self->blocks == 1 ? 1 : TOTAL_SUMS + gy_most(self->round, 1);
    const ptrdiff_t block_scratch = self->sum_bytes + terms->scratch;
    if (self->round) {
        gy_reserve(b, &self->runner, (double)(sums * self->sum_bytes));
    }
    self->crew = gy_hire(b, &self->runner, outside,
                         block_scratch + (self->round ? 0 : sums * self->sum_bytes));
    return &self->runner;
}
