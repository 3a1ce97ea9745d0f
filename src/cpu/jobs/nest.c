/* Plans a staged problem as loops over pieces. A piece that has bands, is pruned or is too large
 * for the cache becomes two smaller problems with a work array between them. */
#include "cpu/jobs/nest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cpu/jobs/bands.h"
#include "cpu/jobs/piece.h"
#include "cpu/jobs/tasks.h"

enum {
    /* Of a piece's transforms: rows stay in the first cache with their results and tables. */
    ROW_PIECE_BYTES = GY_L1_BYTES / 2,
    /* Columns want long runs in memory instead, and so do rows that a program puts in lanes. */
    WIDE_PIECE_BYTES = GY_L2_BYTES / 4,
    RUN_BYTES = 1 << 10,
    /* A transform of several axes that is larger is done by halves. */
    WHOLE_BYTES = GY_L2_BYTES / 2
};

/* ---- Walking ---- */

void gy_start_walk(gy_walker *walker, const gy_nest *nest, const gy_place origins[2], int64_t piece,
                   char *scratch) {
    *walker = (gy_walker){.nest = nest, .origins = origins, .scratch = scratch};
    for (int i = nest->loop_rank - 1; i >= 0 && piece > 0; i--) {
        const bool is_last = i == nest->loop_rank - 1;
        const int64_t turns = is_last ? nest->pieces : nest->loops[i].count;
        walker->indices[i] = piece % turns * (is_last ? nest->piece : 1);
        piece /= turns;
    }
}

gy_place gy_walker_place(const gy_walker *walker, gy_side side) {
    gy_place place = walker->origins[side];
    for (int i = 0; i < walker->nest->loop_rank; i++) {
        place = gy_moved(place, walker->nest->loops[i].strides[side], walker->indices[i]);
    }
    return place;
}

int64_t gy_run_next_piece(gy_walker *walker, char *out) {
    const gy_nest *nest = walker->nest;
    int i = nest->loop_rank - 1;
    const int64_t left = nest->loops[i].count - walker->indices[i];
    const int64_t count = gy_least(left, nest->piece);
    gy_place places[2] = {gy_walker_place(walker, GY_INPUT), gy_walker_place(walker, GY_OUTPUT)};
    if (nest->framer.capacity) {
        places[GY_INPUT] = gy_in_scratch(
            places[GY_INPUT], gy_find_frames(&nest->framer, places[GY_INPUT], walker->indices[i],
                                             count, &walker->stretch, walker->scratch));
    }
    if (out) {
        places[GY_OUTPUT] = gy_in_scratch(places[GY_OUTPUT], out);
    }
    const gy_runner *runner = nest->runners[count == left];
    runner->run(runner, places, walker->scratch + nest->runner_scratch);
    walker->indices[i] += count;
    for (; i > 0 && walker->indices[i] == nest->loops[i].count; i--) {
        walker->indices[i] = 0;
        walker->indices[i - 1]++;
    }
    return count;
}

/* ---- Two problems in turn ---- */

typedef struct pair {
    gy_runner runner; /* its scratch starts with the work array */
    const gy_runner *halves[2];
    ptrdiff_t inner_scratch;
} pair;

static void run_pair(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const pair *self = (const pair *)runner;
    const gy_place first[2] = {places[GY_INPUT], gy_in_scratch(places[GY_OUTPUT], scratch)};
    const gy_place second[2] = {gy_in_scratch(places[GY_INPUT], scratch), places[GY_OUTPUT]};
    self->halves[0]->run(self->halves[0], first, scratch + self->inner_scratch);
    self->halves[1]->run(self->halves[1], second, scratch + self->inner_scratch);
}

double gy_point_count(const gy_staged *problem) {
    double points = 1;
    for (int d = 0; d < problem->rank; d++) {
        points *= (double)problem->axes[d].n;
    }
    return points;
}

static int64_t number_bytes(const gy_staged *problem) {
    return (int64_t)gy_real_bytes(problem->precision) << (problem->kind == GYRE_C2C);
}

static bool is_plain(const gy_staged *problem) {
    return gy_side_is_plain(problem, GY_INPUT) && gy_side_is_plain(problem, GY_OUTPUT);
}

static bool wants_halves(const gy_staged *problem) {
    bool wants = gy_point_count(problem) * (double)number_bytes(problem) > WHOLE_BYTES;
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        wants |= problem->sides[side].separable;
        for (int d = 0; d < problem->rank; d++) {
            wants |= problem->axes[d].sides[side].count < problem->axes[d].sides[side].extent;
        }
    }
    return wants && problem->rank > 1 && !is_plain(problem);
}

/* The problem has one loop. */
static const gy_runner *plan_one_piece(gy_job_builder *b, const gy_staged *problem, int threads) {
    if (!problem->bands.count && !wants_halves(problem)) {
        return gy_plan_piece(b, problem, threads);
    }
    pair *self = gy_keep_zeroed(b, sizeof *self);
    gy_staged *halves = gy_temporary(b->tables, 2 * sizeof *halves);
    int64_t work_bytes = 0;
    if (problem->bands.count) {
        self->halves[1] = gy_plan_bands(b, problem, halves, &work_bytes);
        self->halves[0] = plan_one_piece(b, halves, threads);
    } else {
        work_bytes = gy_halve_staged(problem, halves);
        halves[0].sides[GY_OUTPUT].is_cached = halves[1].sides[GY_INPUT].is_cached =
            work_bytes <= GY_L2_BYTES;
        self->halves[0] = gy_plan_staged(b, &halves[0], threads);
        self->halves[1] = gy_plan_staged(b, &halves[1], threads);
    }
    self->runner.run = run_pair;
    gy_reserve(b, &self->runner, (double)work_bytes);
    self->inner_scratch = gy_reserve(
        b, &self->runner, (double)gy_most(self->halves[0]->scratch, self->halves[1]->scratch));
    return &self->runner;
}

/* ---- Loops ---- */

static bool is_ordinary(const gy_staged_loop *loop) {
    return !loop->is_framed && loop->hop == 0;
}

static bool walks_on(gy_strides outer, gy_strides inner, int64_t count) {
    int64_t array = 0;
    int64_t factors = 0;
    return !__builtin_mul_overflow(inner.array, count, &array) && array == outer.array &&
           !__builtin_mul_overflow(inner.factors, count, &factors) && factors == outer.factors;
}

static void remove_loop(gy_staged *problem, int index) {
    for (int i = index + 1; i < problem->loop_rank; i++) {
        problem->loops[i - 1] = problem->loops[i];
    }
    problem->loop_rank--;
}

static bool merge_two_loops(gy_staged *problem) {
    for (int i = 0; i < problem->loop_rank; i++) {
        const gy_staged_loop *outer = &problem->loops[i];
        for (int j = 0; j < problem->loop_rank && is_ordinary(outer); j++) {
            gy_staged_loop *inner = &problem->loops[j];
            const bool merges = j != i && is_ordinary(inner) &&
                                inner->is_summed == outer->is_summed &&
                                walks_on(outer->strides[0], inner->strides[0], inner->count) &&
                                walks_on(outer->strides[1], inner->strides[1], inner->count);
            if (merges || (outer->count == 1 && j != i)) {
                inner->count *= outer->count;
                remove_loop(problem, i);
                return true;
            }
        }
    }
    return false;
}

/* The higher, the further inside. */
static double depth_of(const gy_staged_loop *loop) {
    const double distance =
        (double)llabs(loop->strides[0].array) + (double)llabs(loop->strides[1].array);
    const int class =
        loop->is_summed ? (loop->hop && loop->axis == 0 ? 1 : 2) : 2 * loop->is_framed;
    /* Pieces along a short loop would be small, so long loops come inside it. */
    return 2 * GY_SHORT_RUN * class + (double)gy_least(loop->count, GY_SHORT_RUN) +
           1 / (2 + distance);
}

void gy_order_loops(gy_staged *problem) {
    if (problem->loop_rank == 0) {
        problem->loops[problem->loop_rank++] = (gy_staged_loop){.count = 1};
    }
    while (merge_two_loops(problem)) {
    }
    for (int i = 1; i < problem->loop_rank; i++) {
        const gy_staged_loop loop = problem->loops[i];
        int at = i;
        for (; at > 0 && depth_of(&problem->loops[at - 1]) > depth_of(&loop); at--) {
            problem->loops[at] = problem->loops[at - 1];
        }
        problem->loops[at] = loop;
    }
}

int64_t gy_piece_size(const gy_job_builder *b, const gy_staged *problem) {
    const gy_staged_loop *loop = &problem->loops[problem->loop_rank - 1];
    const int64_t points = (int64_t)gy_point_count(problem);
    const int64_t bytes =
        gy_most(points, problem->bands.count * (points / problem->axes[problem->rank - 1].n)) *
        number_bytes(problem);
    const int64_t lanes = b->kernels->lanes;
    const int64_t fitting = WIDE_PIECE_BYTES / bytes;
    int64_t piece = ROW_PIECE_BYTES / bytes;
    if (gy_makes_columns(problem, loop)) {
        const int64_t line = bytes < 4 * GY_L2_BYTES ? GY_CACHE_LINE / number_bytes(problem) : 1;
        piece = gy_most(gy_most(piece, line), gy_least(fitting, RUN_BYTES / number_bytes(problem)));
    } else if (points & (points - 1) && fitting >= lanes) {
        piece = gy_most(piece, lanes);
    }
    piece = piece > lanes ? piece / lanes * lanes : gy_most(piece, 1);
    return loop->count <= piece + piece / 4 ? loop->count : piece;
}

void gy_plan_nest(gy_job_builder *b, const gy_staged *problem, int64_t piece, int threads,
                  gy_nest *nest) {
    const int last = problem->loop_rank - 1;
    gy_staged *inner = gy_temporary(b->tables, sizeof *inner);
    *inner = *problem;
    *nest = (gy_nest){.loop_rank = problem->loop_rank,
                      .piece = piece,
                      .pieces = gy_divide_up(problem->loops[last].count, piece),
                      .framer = gy_plan_framer(b, inner, piece)};
    for (int i = 0; i <= last; i++) {
        nest->loops[i] = nest->framer.capacity ? problem->loops[i] : inner->loops[i];
    }
    inner->loop_rank = 1;
    inner->loops[0] = (gy_staged_loop){
        .count = piece, .strides = {inner->loops[last].strides[0], inner->loops[last].strides[1]}};
    nest->runners[0] = nest->runners[1] = plan_one_piece(b, inner, threads);
    inner->loops->count = problem->loops[last].count % piece;
    if (inner->loops->count) {
        nest->runners[1] = plan_one_piece(b, inner, threads);
    }
    gy_runner room = {.scratch = 0};
    gy_reserve(b, &room, (double)(nest->framer.capacity * nest->framer.signal.element_bytes));
    nest->runner_scratch =
        gy_reserve(b, &room, (double)gy_most(nest->runners[0]->scratch, nest->runners[1]->scratch));
    nest->scratch = room.scratch;
}

/* ---- All pieces, with no sums ---- */

typedef struct batch {
    gy_runner runner;
    gy_nest nest;
    int64_t pieces;
    gy_crew crew;
} batch;

typedef struct batch_call {
    const batch *self;
    const gy_place *places;
} batch_call;

static void run_pieces(const void *argument, int64_t first, int64_t end, char *scratch) {
    const batch_call *call = argument;
    gy_walker walker;
    gy_start_walk(&walker, &call->self->nest, call->places, first, scratch);
    for (int64_t i = first; i < end; i++) {
        gy_run_next_piece(&walker, NULL);
    }
}

static void run_batch(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const batch *self = (const batch *)runner;
    gy_run_tasks(&self->crew, run_pieces, &(batch_call){self, places}, self->pieces, scratch);
}

const gy_runner *gy_plan_staged(gy_job_builder *b, const gy_staged *problem, int threads) {
    gy_staged *ordered = gy_temporary(b->tables, sizeof *ordered);
    *ordered = *problem;
    gy_order_loops(ordered);
    if (is_plain(ordered) && ordered->loop_rank <= GYRE_MAX_RANK) {
        return gy_plan_piece(b, ordered, threads);
    }
    const int64_t piece = gy_piece_size(b, ordered);
    batch *self = gy_keep_zeroed(b, sizeof *self);
    self->runner.run = run_batch;
    self->pieces = gy_divide_up(ordered->loops[ordered->loop_rank - 1].count, piece);
    for (int i = 0; i < ordered->loop_rank - 1; i++) {
        self->pieces *= ordered->loops[i].count;
    }
    const int outside =
        gy_threads_for_tasks(threads, self->pieces, (double)piece * gy_point_count(ordered));
    gy_note(b, "%" PRId64 " pieces of %" PRId64 ", on %d of the threads", self->pieces, piece,
            outside);
    gy_plan_nest(b, ordered, piece, outside > 1 ? 1 : threads, &self->nest);
    if (self->pieces == 1 && !self->nest.framer.capacity) {
        return self->nest.runners[0];
    }
    self->crew = gy_hire(b, &self->runner, outside, self->nest.scratch);
    return &self->runner;
}
