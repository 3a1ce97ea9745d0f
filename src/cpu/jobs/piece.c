/* A plain side is left to the program. Any other has packed scratch in the order of its array, so
 * that stages run along whole vectors of both, and is moved as one box for each choice of ranges.
 */
#include "cpu/jobs/piece.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/jobs/mover.h"

enum { MOST_LEVELS = GYRE_MAX_RANK + 1 };

typedef struct level {
    int64_t count;
    gy_strides outer;
    ptrdiff_t inner; /* in the scratch */
} level;

/* Its levels go outwards: a row, the rows of a block, and loops over blocks. */
typedef struct box {
    gy_strides outer_start;
    ptrdiff_t inner_start;
    int rank;
    level levels[MOST_LEVELS];
} box;

typedef struct piece_side {
    gy_mover mover;
    ptrdiff_t scratch;
    int box_count; /* 0 for a plain side */
    box *boxes;
} piece_side;

/* Padding, in the input's scratch. */
typedef struct gap {
    ptrdiff_t start, pitch;
    gy_size reals;
} gap;

typedef struct piece {
    gy_runner runner;
    const gy_program *program;
    ptrdiff_t program_scratch;
    bool is_in_place;
    /* While it transforms, it may fetch the next input, and the next factors or output. */
    ptrdiff_t fetched_bytes, next_input, next_factors, next_output;
    piece_side sides[2];
    gap gaps[2];
} piece;

/* ---- Running ---- */

static void move_box(const piece_side *side, bool loads, const level *levels, int rank,
                     gy_place place, char *scratch) {
    if (rank > 2) {
        const level *loop = &levels[rank - 1];
        for (int64_t i = 0; i < loop->count; i++) {
            move_box(side, loads, levels, rank - 1, gy_moved(place, loop->outer, i),
                     scratch + i * loop->inner);
        }
        return;
    }
    const gy_outer_block outer = {place, levels[0].outer, levels[1].outer};
    (loads ? gy_load_block : gy_store_block)(&side->mover, &outer,
                                             (gy_block){scratch, levels[1].inner},
                                             (gy_size){levels[1].count, levels[0].count});
}

static void move_side(const piece_side *side, bool loads, gy_place place, char *scratch) {
    for (const box *it = side->boxes; it < side->boxes + side->box_count; it++) {
        move_box(side, loads, it->levels, it->rank, gy_moved(place, it->outer_start, 1),
                 scratch + it->inner_start);
    }
}

static void run(const gy_runner *runner, const gy_place places[2], char *scratch) {
    const piece *self = (const piece *)runner;
    const piece_side *in = &self->sides[GY_INPUT];
    const piece_side *out = &self->sides[GY_OUTPUT];
    char *to = out->box_count ? scratch + out->scratch : places[GY_OUTPUT].re;
    char *from = self->is_in_place ? to
                 : in->box_count   ? scratch + in->scratch
                                   : places[GY_INPUT].re;
    if (in->box_count) {
        move_side(in, true, places[GY_INPUT], from);
    }
    for (const gap *it = self->gaps; it < self->gaps + 2; it++) {
        if (it->reals.count) {
            in->mover.kernels->storage->zero((gy_block){from + it->start, it->pitch}, it->reals);
        }
    }
    if (self->fetched_bytes) {
        const uintptr_t wanted[] = {
            (uintptr_t)places[GY_INPUT].re + (uintptr_t)self->next_input,
            self->next_factors ? (uintptr_t)places[GY_INPUT].factors + (uintptr_t)self->next_factors
                               : (uintptr_t)places[GY_OUTPUT].re + (uintptr_t)self->next_output};
        gy_program_run_and_fetch(self->program, from, to, scratch + self->program_scratch, wanted,
                                 self->fetched_bytes);
    } else {
        gy_run_transform(self->program, from, to, scratch + self->program_scratch);
    }
    if (out->box_count) {
        move_side(out, false, places[GY_OUTPUT], to);
    }
}

/* ---- Planning ---- */

static bool is_column_side(const gy_staged *problem, const gy_staged_loop *loop, gy_side side) {
    const ptrdiff_t unit = gy_unit_bytes(&problem->sides[side].format);
    bool is_column = loop->strides[side].array == unit && !problem->removes_mean;
    for (int d = 0; d < problem->rank; d++) {
        const gy_reach *reach = &problem->axes[d].sides[side];
        is_column &= reach->strides.array != unit || reach->count == 1;
    }
    return is_column;
}

bool gy_makes_columns(const gy_staged *problem, const gy_staged_loop *loop) {
    return is_column_side(problem, loop, GY_INPUT) || is_column_side(problem, loop, GY_OUTPUT);
}

/* A side's axes and then its loop, each as if it were an axis. */
typedef struct layout {
    int rank;
    gy_reach reaches[MOST_LEVELS];
    int order[MOST_LEVELS]; /* from the innermost */
    ptrdiff_t strides[MOST_LEVELS];
    ptrdiff_t element_bytes, bytes;
} layout;

static void order_levels(const gy_staged *problem, gy_side side, layout *l) {
    uint64_t keys[MOST_LEVELS];
    for (int d = 0; d < l->rank; d++) {
        const gy_reach *reach = &l->reaches[d];
        const bool is_loop = d == problem->rank;
        const bool stays_outside = is_loop ? !is_column_side(problem, problem->loops, side)
                                           : reach->count == 1 && !problem->removes_mean;
        keys[d] = (uint64_t)llabs(reach->strides.array) + ((uint64_t)stays_outside << 62) +
                  ((uint64_t)(reach->count < GY_SHORT_RUN) << 61);
        int at = d;
        for (; at > 0 && keys[l->order[at - 1]] >= keys[d]; at--) {
            l->order[at] = l->order[at - 1];
        }
        l->order[at] = d;
    }
}

static void lay_out(const gy_staged *problem, gy_side side, layout *l) {
    enum { SHORT_BYTES = 10 * GY_ALIGNMENT }; /* shorter rows stay packed, so that they merge */
    const gy_format format =
        gy_native_format(problem->precision, gy_side_is_complex(problem->kind, side));
    *l = (layout){.rank = problem->rank + 1, .element_bytes = gy_unit_bytes(&format)};
    for (int d = 0; d < problem->rank; d++) {
        l->reaches[d] = problem->axes[d].sides[side];
    }
    const int64_t lines = problem->loops->count;
    l->reaches[problem->rank] = gy_reach_of(lines, lines, 0, false);
    l->reaches[problem->rank].strides = problem->loops->strides[side];
    order_levels(problem, side, l);
    l->bytes = l->element_bytes;
    for (int i = 0; i < l->rank; i++) {
        l->strides[l->order[i]] = l->bytes;
        l->bytes *= l->reaches[l->order[i]].extent;
        l->bytes = l->bytes < SHORT_BYTES ? l->bytes : (ptrdiff_t)gy_aligned((size_t)l->bytes);
    }
}

static bool continues(const level *inner, const level *outer) {
    return outer->inner == inner->count * inner->inner &&
           outer->outer.array == inner->count * inner->outer.array &&
           outer->outer.factors == inner->count * inner->outer.factors;
}

/* Bit d of `choice` picks a range of axis d. False if one of them is empty. */
static bool make_box(const layout *l, int choice, const gy_mover *mover, box *made) {
    *made = (box){.levels = {{.count = 1}, {.count = 1}}};
    /* A row's mean must be its own. */
    const bool may_merge = !mover->removes_mean;
    for (int i = 0; i < l->rank; i++) {
        const int d = l->order[i];
        const gy_reach *reach = &l->reaches[d];
        const gy_range range = reach->ranges[choice >> d & 1];
        if (range.count == 0) {
            return false;
        }
        made->outer_start.array += range.element * reach->strides.array;
        made->outer_start.factors += range.element * reach->strides.factors + reach->own_factors;
        made->inner_start += range.number * l->strides[d];
        const level next = {range.count, reach->strides, l->strides[d]};
        if (i > 0 && may_merge && continues(&made->levels[made->rank - 1], &next)) {
            made->levels[made->rank - 1].count *= range.count;
        } else if (i == 0 || range.count > 1) {
            made->levels[made->rank++] = next;
        }
    }
    return true;
}

/* Only an axis that is the only one is ever padded. */
static void find_gaps(const layout *l, ptrdiff_t real_bytes, gap gaps[2]) {
    const gy_reach *reach = l->reaches;
    const gy_range *ranges = reach->ranges;
    const int last = ranges[1].count > 0;
    const bool wraps = last && ranges[1].number < ranges[0].number;
    const gy_range low = ranges[wraps];
    const gy_range high = ranges[last && !wraps];
    const int64_t after_low = low.number + low.count;
    const gy_range missing[2] = {
        {.count = low.number},
        {.number = after_low, .count = (last ? high.number : reach->extent) - after_low}};
    const int64_t reals = l->element_bytes / real_bytes;
    const int64_t lines = l->reaches[1].count;
    for (int i = 0; i < 2 && reach->count < reach->extent; i++) {
        const int64_t count = missing[i].count;
        gaps[i] = (gap){.start = missing[i].number * l->strides[0],
                        .pitch = l->strides[l->order[1]],
                        .reals = l->order[0] == 0 ? (gy_size){lines, count * reals}
                                                  : (gy_size){count, lines * reals}};
    }
}

static void plan_side(gy_job_builder *b, piece *self, const gy_staged *problem, gy_side side,
                      const layout *l) {
    piece_side *made = &self->sides[side];
    made->mover = gy_mover_of(b->kernels, problem, side);
    if (side == GY_OUTPUT || !self->is_in_place) {
        made->scratch = gy_reserve(b, &self->runner, (double)l->bytes);
    }
    size_t most = 1;
    for (int d = 0; d < problem->rank; d++) {
        most *= l->reaches[d].ranges[1].count ? 2 : 1;
    }
    made->boxes = gy_keep(b->tables, most * sizeof(box));
    for (int choice = 0; choice < 1 << problem->rank; choice++) {
        box next;
        if (make_box(l, choice, &made->mover, &next)) {
            made->boxes[made->box_count++] = next;
        }
    }
    if (side == GY_INPUT && problem->rank == 1) {
        find_gaps(l, b->tables->real_size, self->gaps);
    }
}

static void set_stride(gyre_dim *dim, gy_side side, int64_t stride) {
    *(side == GY_INPUT ? &dim->in_stride : &dim->out_stride) = stride;
}

/* Whether the transform can work in place, which leaves more of the first cache to its tables. The
 * input is then staged where the output will be, and its layout is changed to suit. */
static bool share_scratch(const gy_staged *problem, const bool is_plain[2], layout layouts[2]) {
    layout *in = &layouts[GY_INPUT];
    layout *out = &layouts[GY_OUTPUT];
    if (is_plain[GY_INPUT] || (is_plain[GY_OUTPUT] && !problem->sides[GY_OUTPUT].is_scratch) ||
        memcmp(in->order, out->order, sizeof in->order) != 0) {
        return false;
    }
    const bool is_one_type = in->element_bytes == out->element_bytes;
    if (!is_plain[GY_OUTPUT] && is_one_type) {
        return true;
    }
    if (problem->rank > 1 || in->order[0] != 0 ||
        (is_plain[GY_OUTPUT] && in->element_bytes > out->element_bytes)) {
        return false;
    }
    const layout *wider = in->element_bytes > out->element_bytes ? in : out;
    in->strides[1] = out->strides[1] =
        is_plain[GY_OUTPUT] ? problem->loops->strides[GY_OUTPUT].array : wider->strides[1];
    in->bytes = out->bytes = wider->bytes;
    return true;
}

static void set_strides(const gy_staged *problem, gy_side side, const layout *l, bool is_plain,
                        gyre_problem *plain) {
    for (int d = 0; d < problem->rank; d++) {
        set_stride(&plain->dims[d], side,
                   (is_plain ? l->reaches[d].strides.array : l->strides[d]) / l->element_bytes);
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        const ptrdiff_t stride = problem->loops[i].strides[side].array;
        set_stride(&plain->loops[i], side,
                   (is_plain ? stride : l->strides[problem->rank]) / l->element_bytes);
    }
}

/* Returns whether the program itself meets an array that is in no cache. */
static bool plan_fetching(piece *self, const gy_staged *problem, const bool is_plain[2]) {
    const gy_staged_loop *loop = problem->loops;
    const gy_reach *row = &problem->axes[problem->rank - 1].sides[GY_INPUT];
    const gy_stages *sides = problem->sides;
    const bool is_cold[] = {is_plain[GY_INPUT] && !sides[GY_INPUT].is_cached,
                            is_plain[GY_OUTPUT] && !sides[GY_OUTPUT].is_cached};
    if (!(is_plain[GY_INPUT] && is_plain[GY_OUTPUT]) && !gy_makes_columns(problem, loop)) {
        self->fetched_bytes = loop->count * row->count * gy_unit_bytes(&sides[GY_INPUT].format);
        self->next_input =
            (loop->count - 1) * loop->strides[GY_INPUT].array + row->count * row->strides.array;
        self->next_factors = loop->count * loop->strides[GY_INPUT].factors;
        self->next_output = is_cold[GY_OUTPUT] ? loop->count * loop->strides[GY_OUTPUT].array : 0;
    }
    return is_cold[GY_INPUT] || is_cold[GY_OUTPUT];
}

static gyre_problem plain_problem(const gy_staged *problem) {
    gyre_problem plain = {.kind = problem->kind,
                          .precision = problem->precision,
                          .direction = problem->direction,
                          .rank = problem->rank,
                          .loop_rank = problem->loop_rank};
    for (int d = 0; d < problem->rank; d++) {
        plain.dims[d].n = problem->axes[d].n;
        plain.r2r_kinds[d] = problem->axes[d].r2r;
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        plain.loops[i].n = problem->loops[i].count;
    }
    return plain;
}

const gy_runner *gy_plan_piece(gy_job_builder *b, const gy_staged *problem, int threads) {
    piece *self = gy_keep_zeroed(b, sizeof *self);
    self->runner.run = run;
    gy_transform_request request = {.problem = plain_problem(problem),
                                    .scale = problem->scale,
                                    .algorithm = problem->algorithm,
                                    .threads = threads};
    bool is_plain[2];
    layout layouts[2];
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        is_plain[side] = gy_side_is_plain(problem, side);
        lay_out(problem, side, &layouts[side]);
    }
    self->is_in_place = share_scratch(problem, is_plain, layouts);
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        set_strides(problem, side, &layouts[side], is_plain[side], &request.problem);
        if (!is_plain[side]) {
            plan_side(b, self, problem, side, &layouts[side]);
        }
    }
    if (b->is_cold) {
        request.is_cold = plan_fetching(self, problem, is_plain);
    }
    request.placement = self->is_in_place    ? GYRE_IN_PLACE
                        : is_plain[GY_INPUT] ? GYRE_OUT_OF_PLACE
                                             : GYRE_DESTROY_INPUT;
    gy_note(b,
            "a piece that %s its input and %s its output:", is_plain[GY_INPUT] ? "reads" : "stages",
            is_plain[GY_OUTPUT] ? "writes" : "stages");
    self->program = gy_plan_transform(b, &request);
    self->program_scratch = gy_reserve(
        b, &self->runner, (double)gy_program_workspace(self->program, self->is_in_place));
    return &self->runner;
}
