/* Lays out a batch's sweeps: one, or one for each level of its length.
 *
 * Of several, the first reads the caller's array and writes the workspace, with its output digit
 * innermost. Later sweeps have that digit as their fastest line dimension and work in place, so
 * every access is coalesced with no transposition in between. A convolution goes down the levels,
 * has its product in the last, and comes back up, so two levels make three sweeps. */
#include "gpu/plan/sweeps.h"

#include "gpu/plan/shape.h"
#include "math/integers.h"

enum { LONGEST_PIECE = 32 }; /* of a copy */

/* A sweep from end to end, as yet without a shape or lines. */
static gy_gpu_sweep begin_sweep(const gy_batch *b) {
    return (gy_gpu_sweep){
        .nest = &b->nest,
        .sides = {{.is_end = true, .stride = 1, .across = gy_lies_across(b, GY_INPUT)},
                  {.is_end = true, .stride = 1, .across = gy_lies_across(b, GY_OUTPUT)}},
        .spectrum_stride = 1};
}

static void add_loops(const gy_batch *b, gy_gpu_sweep *sweep, int first, int end) {
    for (int i = first; i < end; i++) {
        sweep->dims[sweep->dim_count++] = b->loops[i];
    }
}

bool gy_gpu_add_one_sweep(const gy_batch *b) {
    const gy_step *step = gy_innermost(&b->nest);
    gy_gpu_sweep sweep = begin_sweep(b);
    if (!gy_gpu_find_shape(b, b->nest.rows, step->transform.n, gy_has_columns(b), &sweep.shape)) {
        return false;
    }
    sweep.wanted = sweep.shape.length;
    sweep.has_product = gy_convolves(&b->nest);
    /* A real row that is alone in its group shares no table, and also reads the halving's. In f64
     * the products would spill. */
    const bool is_lone_real_row = sweep.shape.lines == 1 && b->nest.steps->whole.kind == GYRE_R2C &&
                                  b->emitter->tables.host->precision == GYRE_F32;
    /* A forced convolution may have to meet the tighter bound of a smooth length. */
    sweep.multiplies_twiddles =
        (sweep.has_product || is_lone_real_row) && b->algorithm == GYRE_ALGORITHM_AUTO;
    add_loops(b, &sweep, 0, b->loop_count);
    gy_emit_launch(b->emitter, &sweep);
    return true;
}

typedef struct layout {
    const int64_t *lengths;
    int64_t n, start;
    int inner_loops;      /* a loop that is innermost in the caller's arrays is so here too */
    int64_t first_digits; /* of the first level's outputs, those that are kept */
    int64_t unit;         /* between them in the workspace */
} layout;

/* The sweep of one level, from the workspace to the workspace. */
static gy_gpu_sweep sweep_of(const gy_batch *b, const layout *w, int level) {
    const int64_t all_digits = w->unit * w->first_digits;
    gy_gpu_sweep sweep = begin_sweep(b);
    gy_gpu_find_shape(b, 1, w->lengths[level], true, &sweep.shape);
    sweep.work_offset = w->start;
    sweep.wanted = level ? w->lengths[level] : w->first_digits;
    add_loops(b, &sweep, 0, w->inner_loops);
    int64_t before = 1;
    for (int i = 0; i < level; i++) {
        const int64_t after = w->n / before / w->lengths[i];
        sweep.dims[sweep.dim_count++] =
            (gy_line_dim){.count = i ? w->lengths[i] : w->first_digits,
                          .work_stride = i ? all_digits * after : w->unit,
                          .indices[GY_OUTPUT] = before};
        before *= w->lengths[i];
    }
    const int64_t after = w->n / before / w->lengths[level];
    if (after > 1) {
        sweep.dims[sweep.dim_count++] = (gy_line_dim){.count = after,
                                                      .work_stride = all_digits,
                                                      .indices = {1, level == 0},
                                                      .twiddle_index = 1};
    }
    add_loops(b, &sweep, w->inner_loops, b->loop_count);
    sweep.sides[GY_INPUT] = sweep.sides[GY_OUTPUT] = (gy_access){
        .stride = level ? all_digits * after : w->unit, .across = level || w->inner_loops};
    sweep.twiddle_order = w->n / before;
    sweep.spectrum_stride = before;
    return sweep;
}

static gy_access at_end(int64_t stride) {
    return (gy_access){.is_end = true, .stride = stride, .across = true};
}

/* For two levels or more. */
static int64_t add_levels(gy_batch *b, const gy_levels *levels, int64_t start) {
    const gy_step *step = gy_innermost(&b->nest);
    const bool convolves = gy_convolves(&b->nest);
    const bool is_pruned = gy_is_hermitian(&b->nest, GY_OUTPUT) && !convolves;
    const int64_t first = levels->lengths[0];
    const layout w = {.lengths = levels->lengths,
                      .n = step->transform.n,
                      .start = start,
                      .inner_loops = gy_has_columns(b),
                      .first_digits = is_pruned ? first / 2 + 1 : first,
                      .unit = gy_has_columns(b) ? 2 * b->loops->count : 2};
    int64_t reals = w.unit * w.first_digits * (w.n / first);
    b->loops->work_stride = 2;
    for (int i = w.inner_loops; i < b->loop_count; i++) {
        b->loops[i].work_stride = reals;
        reals *= b->loops[i].count;
    }
    const int last = levels->count - 1;
    for (int level = 0; level <= last; level++) {
        gy_gpu_sweep sweep = sweep_of(b, &w, level);
        sweep.sides[GY_OUTPUT].twiddled = level < last;
        sweep.has_product = convolves && level == last;
        if (level == 0) {
            sweep.sides[GY_INPUT] = at_end(w.n / first);
        } else if (level == last && !convolves) {
            sweep.sides[GY_OUTPUT] = at_end(sweep.spectrum_stride);
            sweep.mirrored_digit = is_pruned ? first : 0;
        }
        gy_emit_launch(b->emitter, &sweep);
    }
    for (int level = last - 1; convolves && level >= 0; level--) {
        gy_gpu_sweep sweep = sweep_of(b, &w, level);
        sweep.sides[GY_INPUT].twiddled = true;
        if (level == 0) {
            sweep.sides[GY_OUTPUT] = at_end(w.n / first);
        }
        gy_emit_launch(b->emitter, &sweep);
    }
    return start + reals;
}

int64_t gy_gpu_add_sweeps(gy_batch *b, int64_t start) {
    const gy_levels levels = gy_gpu_choose(b);
    return gy_gpu_add_one_sweep(b) ? start : add_levels(b, &levels, start);
}

/* Threads share a line's terms until those are few, or all threads are busy without that. */
void gy_gpu_add_sums(const gy_batch *b) {
    enum { THREADS = 256, FEW_TERMS = 16, SECTOR_LINES = 8, BUSY_THREADS = 1 << 16 };
    gy_gpu_sweep sweep = begin_sweep(b);
    add_loops(b, &sweep, 0, b->loop_count);
    int threads = THREADS;
    while (threads > b->emitter->limits.max_threads) {
        threads /= 2;
    }
    int64_t lines = 1;
    for (int i = 0; i < b->loop_count; i++) {
        lines *= b->loops[i].count;
    }
    const gy_terms *terms = &b->nest.terms;
    const int64_t most =
        terms->hop ? gy_least(terms->count, terms->span / terms->hop) : terms->count;
    const bool across = sweep.sides[GY_INPUT].across;
    int shares = 1;
    while (shares * FEW_TERMS < most && shares < (across ? threads / SECTOR_LINES : threads) &&
           (lines * shares < BUSY_THREADS || (!across && shares < SECTOR_LINES))) {
        shares *= 2;
    }
    sweep.shape = (gy_gpu_shape){
        .length = shares, .rows = 1, .lines = threads / shares, .threads = threads, .resident = 2};
    gy_emit_launch(b->emitter, &sweep);
}

/* A copy has no passes, and its lines are pieces of the loop along which the output is densest.
 * The tile makes it a transposition if the input is densest along another. */
void gy_gpu_add_copy(gy_batch *b) {
    gy_line_dim *loops = b->loops;
    gy_line_dim along = {.count = 1};
    if (b->loop_count) {
        along = loops[0];
        loops[0] = loops[--b->loop_count];
    }
    for (int i = 1; i < b->loop_count; i++) {
        if (llabs(loops[i].strides[GY_INPUT]) < llabs(loops[0].strides[GY_INPUT])) {
            const gy_line_dim denser = loops[i];
            loops[i] = loops[0];
            loops[0] = denser;
        }
    }
    gy_step *step = b->nest.steps;
    step->transform.n = step->load.length = step->store.length = along.count;
    for (int side = 0; side < 2; side++) {
        b->nest.ends[side].stride = along.strides[side];
        b->nest.ends[side].is_short = true;
    }
    int64_t piece = 1;
    while (piece < along.count && piece < LONGEST_PIECE) {
        piece *= 2;
    }
    gy_gpu_sweep sweep = begin_sweep(b);
    gy_gpu_find_shape(b, 1, piece, false, &sweep.shape);
    sweep.shape.pass_count = sweep.shape.row_passes = 0;
    sweep.wanted = piece;
    add_loops(b, &sweep, 0, sweep.sides[GY_INPUT].across);
    sweep.dims[sweep.dim_count++] =
        (gy_line_dim){.count = (along.count + piece - 1) / piece, .indices = {piece, piece}};
    add_loops(b, &sweep, sweep.sides[GY_INPUT].across, b->loop_count);
    gy_emit_launch(b->emitter, &sweep);
}
