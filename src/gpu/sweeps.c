/* Divides one step into sweeps over memory, each a kernel.
 *
 * A length that no group can hold is a product of factors that groups can. The first sweep reads
 * the caller's array and writes the workspace, with its output digit innermost. Later sweeps have
 * that digit as their fastest line dimension and work in place, so every access is coalesced with
 * no transposition in between. A convolution goes down the factors, turns in the last, and comes
 * back up, so two factors make three sweeps. */
#include <math.h>
#include <stdlib.h>

#include "core/factor.h"
#include "gpu/kernel.h"

enum { MAX_FACTORS = 7, COPY_PIECE = 32, CONVOLUTION_CANDIDATES = 32 };

typedef struct transform {
    gy_gpu_builder *g;
    gy_end ends[2];
    double scale;
    int batch_count;
    gy_line_dim batches[GY_MAX_DIMS]; /* the fastest first */
    int64_t length;                   /* of the complex transform, or of its convolution */
    int64_t spectrum;
    int factor_count;
    int64_t factors[MAX_FACTORS];
} transform;

gy_gpu_array gy_reserve_workspace(gy_gpu_builder *g, int64_t reals) {
    const int64_t unit = GY_GPU_WORKSPACE_ALIGNMENT / g->host.real_size;
    const gy_gpu_array array = {GY_GPU_WORKSPACE, GY_GPU_WORKSPACE, g->workspace};
    g->workspace += (reals + unit - 1) / unit * unit;
    g->workspace_peak = g->workspace > g->workspace_peak ? g->workspace : g->workspace_peak;
    return array;
}

static bool lies_across(const transform *t, int side) {
    const int64_t stride = side ? t->batches[0].out_stride : t->batches[0].in_stride;
    return t->batch_count > 0 && stride != 0 && llabs(stride) < llabs(t->ends[side].stride);
}

static bool fits_one_sweep(const transform *t, int64_t length, gy_shape *shape) {
    const bool across = (lies_across(t, 0) || lies_across(t, 1)) && t->batches[0].count > 2;
    return gy_find_shape(t->g, t->ends[0].rows, length, across, shape);
}

/* Splits `n` into `count` factors, as evenly as groups allow. */
static bool split(const gy_gpu_builder *g, int64_t n, int count, int64_t *factors) {
    gy_shape shape;
    if (count == 1) {
        factors[0] = n;
        return gy_find_shape(g, 1, n, true, &shape);
    }
    const double even = pow((double)n, 1.0 / count);
    const int64_t largest = g->limits.shared_bytes / g->host.complex_size;
    for (int64_t factor = (int64_t)ceil(even - 1e-6); factor <= largest && factor < n; factor++) {
        if (n % factor == 0 && gy_find_shape(g, 1, factor, true, &shape) &&
            split(g, n / factor, count - 1, factors + 1)) {
            factors[0] = factor;
            return true;
        }
    }
    return false;
}

/* The fewest sweeps for a length, or 0 if passes cannot serve it. */
static int factor(const transform *t, int64_t length, int64_t factors[MAX_FACTORS]) {
    gy_shape shape;
    factors[0] = length;
    if (fits_one_sweep(t, length, &shape)) {
        return 1;
    }
    for (int count = 2; count <= MAX_FACTORS && gy_has_passes(t->g, length); count++) {
        if (split(t->g, length, count, factors)) {
            return count;
        }
    }
    return 0;
}

/* The fewest sweeps, and among those the least work in the passes. */
static int64_t convolution_length(const transform *t, int64_t least) {
    int64_t best = 0;
    double best_cost = INFINITY;
    int64_t length = gy_next_smooth(least);
    for (int tried = 0; tried < CONVOLUTION_CANDIDATES && length < 2 * least;
         length = gy_next_smooth(length + 1)) {
        if (length > 256 && length % 16) {
            continue;
        }
        tried++;
        int64_t factors[MAX_FACTORS];
        const int count = factor(t, length, factors);
        double passes = 0;
        for (int i = 0; i < count; i++) {
            gy_shape shape = {0};
            gy_find_shape(t->g, 1, factors[i], false, &shape);
            passes += shape.pass_count + 4;
        }
        if (count && passes * (double)length < best_cost) {
            best_cost = passes * (double)length;
            best = length;
        }
    }
    return best;
}

/* Sets the length, its factors, and the convolution if it takes one. `outputs` of them matter. */
static void choose(transform *t, int64_t outputs) {
    const gyre_algorithm algorithm = t->g->algorithm;
    const int64_t n = t->ends[0].n;
    const bool forced =
        n > 2 && (algorithm == GYRE_ALGORITHM_BLUESTEIN || algorithm == GYRE_ALGORITHM_RADER);
    t->length = n;
    t->ends[0].convolution = t->ends[1].convolution = GY_NO_CONVOLUTION;
    t->factor_count = forced ? 0 : factor(t, n, t->factors);
    if (t->factor_count) {
        return;
    }
    const bool is_rader = algorithm == GYRE_ALGORITHM_RADER;
    t->ends[0].convolution = t->ends[1].convolution = is_rader ? GY_BY_RADER : GY_BY_BLUESTEIN;
    t->length = is_rader && factor(t, n - 1, t->factors)
                    ? n - 1
                    : convolution_length(t, is_rader ? 2 * n - 3 : n + outputs - 1);
    t->factor_count = factor(t, t->length, t->factors);
}

static gy_gpu_kernel kernel_of(const transform *t) {
    gy_gpu_kernel kernel = {.in = {t->ends, 1, lies_across(t, 0), false},
                            .out = {t->ends + 1, 1, lies_across(t, 1), false},
                            .scale = t->scale,
                            .spectrum = t->spectrum,
                            .spectrum_step = 1,
                            .ends = t->ends};
    return kernel;
}

static void add_batches(const transform *t, gy_gpu_kernel *kernel, int first, int end) {
    for (int i = first; i < end; i++) {
        kernel->dims[kernel->dim_count++] = t->batches[i];
    }
}

static void add_one_sweep(const transform *t, const gy_shape *shape) {
    gy_gpu_kernel kernel = kernel_of(t);
    kernel.shape = *shape;
    kernel.wanted = shape->length;
    kernel.turns = t->ends->convolution != GY_NO_CONVOLUTION;
    add_batches(t, &kernel, 0, t->batch_count);
    gy_add_launch(t->g, &kernel);
}

typedef struct sweeps {
    transform *t;
    gy_gpu_array work;
    int inner_batches;    /* a batch that is innermost in the caller's arrays is so here too */
    int64_t first_digits; /* of the first factor's outputs, those that are kept */
    int64_t unit;         /* between them in the workspace */
} sweeps;

static void lay_out_workspace(sweeps *s) {
    transform *t = s->t;
    const bool is_pruned = t->ends[1].form == GY_HERMITIAN && !t->ends->convolution;
    s->first_digits = is_pruned ? t->factors[0] / 2 + 1 : t->factors[0];
    s->inner_batches = (lies_across(t, 0) || lies_across(t, 1)) && t->batches[0].count > 2;
    s->unit = s->inner_batches ? 2 * t->batches[0].count : 2;
    t->batches[0].work_stride = 2;
    int64_t reals = s->unit * s->first_digits * (t->length / t->factors[0]);
    for (int i = s->inner_batches; i < t->batch_count; i++) {
        t->batches[i].work_stride = reals;
        reals *= t->batches[i].count;
    }
    s->work = gy_reserve_workspace(t->g, reals);
}

/* The sweep over one factor, from the workspace to the workspace. */
static gy_gpu_kernel sweep_of(const sweeps *s, int level) {
    const transform *t = s->t;
    const int64_t row = s->unit * s->first_digits;
    gy_gpu_kernel kernel = kernel_of(t);
    gy_find_shape(t->g, 1, t->factors[level], true, &kernel.shape);
    kernel.work = s->work;
    kernel.wanted = level ? t->factors[level] : s->first_digits;
    add_batches(t, &kernel, 0, s->inner_batches);
    int64_t before = 1;
    for (int i = 0; i < level; i++) {
        const int64_t after = t->length / before / t->factors[i];
        kernel.dims[kernel.dim_count++] =
            (gy_line_dim){.count = i ? t->factors[i] : s->first_digits,
                          .work_stride = i ? row * after : s->unit,
                          .out_index = before};
        before *= t->factors[i];
    }
    const int64_t after = t->length / before / t->factors[level];
    if (after > 1) {
        kernel.dims[kernel.dim_count++] = (gy_line_dim){.count = after,
                                                        .work_stride = row,
                                                        .in_index = 1,
                                                        .out_index = level == 0,
                                                        .twiddle_index = 1};
        kernel.roots = gy_add_root_tables(t->g, t->length / before, false);
    }
    add_batches(t, &kernel, s->inner_batches, t->batch_count);
    kernel.in = kernel.out =
        (gy_port){NULL, level ? row * after : s->unit, level > 0 || s->inner_batches, false};
    kernel.spectrum_step = before;
    return kernel;
}

static void add_sweeps(transform *t) {
    const int64_t workspace = t->g->workspace;
    const int last = t->factor_count - 1;
    const int64_t rest = t->length / t->factors[0];
    const bool convolves = t->ends->convolution != GY_NO_CONVOLUTION;
    sweeps s = {.t = t};
    lay_out_workspace(&s);
    for (int level = 0; level <= last; level++) {
        gy_gpu_kernel kernel = sweep_of(&s, level);
        kernel.out.twiddled = level < last;
        kernel.turns = convolves && level == last;
        if (level == 0) {
            kernel.in = (gy_port){t->ends, rest, true, false};
        } else if (level == last && !convolves) {
            kernel.out = (gy_port){t->ends + 1, kernel.spectrum_step, true, false};
            kernel.mirrored_digit = t->ends[1].form == GY_HERMITIAN ? t->factors[0] : 0;
        }
        gy_add_launch(t->g, &kernel);
    }
    for (int level = last - 1; convolves && level >= 0; level--) {
        gy_gpu_kernel kernel = sweep_of(&s, level);
        kernel.in.twiddled = true;
        if (level == 0) {
            kernel.out = (gy_port){t->ends + 1, rest, true, false};
        }
        gy_add_launch(t->g, &kernel);
    }
    t->g->workspace = workspace;
}

static transform transform_of(gy_gpu_builder *g, const gy_step *step, int dim_count, int sign,
                              const gy_gpu_array arrays[GY_BUFFERS]) {
    transform t = {.g = g, .scale = step->scale};
    gyre_dim loops[GY_MAX_DIMS];
    t.batch_count = gy_step_loops(step, dim_count, loops);
    for (int i = 0; i < t.batch_count; i++) {
        const gyre_dim loop = loops[t.batch_count - 1 - i];
        t.batches[i] = (gy_line_dim){loop.n, loop.in_stride, loop.out_stride, 0, 0, 0, 0};
    }
    const gyre_dim axis = step->axis < 0 ? (gyre_dim){1, 0, 0} : step->dims[step->axis];
    const gyre_kind kind = step->kind;
    const gy_form other = kind == GYRE_C2C ? GY_COMPLEX : kind == GYRE_R2R ? GY_REAL : GY_HERMITIAN;
    for (int side = 0; side < 2; side++) {
        t.ends[side] = (gy_end){
            .array = arrays[side ? step->dst : step->src],
            .form = gy_side_is_complex(kind, side ? GY_OUTPUT : GY_INPUT) ? other : GY_REAL,
            .n = axis.n,
            .count = kind == GYRE_R2C ? axis.n / 2 + 1 : axis.n,
            .stride = side ? axis.out_stride : axis.in_stride,
            .rows = 1,
            .row_count = 1,
            .conjugates = sign > 0 && step->axis >= 0};
    }
    t.ends[0].count = step->axis < 0 ? 1 : step->in_length;
    return t;
}

/* A copy is a kernel with no passes, on pieces of the dimension along which the output is densest.
 * Shared memory makes it a transposition if the input is densest along another. */
static void add_copy(transform *t) {
    gy_line_dim run = {.count = 1};
    if (t->batch_count) {
        run = t->batches[0];
        t->batches[0] = t->batches[--t->batch_count];
    }
    for (int i = 1; i < t->batch_count; i++) {
        if (llabs(t->batches[i].in_stride) < llabs(t->batches[0].in_stride)) {
            const gy_line_dim denser = t->batches[i];
            t->batches[i] = t->batches[0];
            t->batches[0] = denser;
        }
    }
    for (int side = 0; side < 2; side++) {
        t->ends[side].n = t->ends[side].count = run.count;
        t->ends[side].stride = side ? run.out_stride : run.in_stride;
        t->ends[side].may_end_early = true;
    }
    gy_gpu_kernel kernel = kernel_of(t);
    int64_t piece = 1;
    while (piece < run.count && piece < COPY_PIECE) {
        piece *= 2;
    }
    gy_find_shape(t->g, 1, piece, false, &kernel.shape);
    kernel.shape.pass_count = kernel.shape.row_passes = 0;
    kernel.wanted = piece;
    add_batches(t, &kernel, 0, kernel.in.across);
    kernel.dims[kernel.dim_count++] =
        (gy_line_dim){(run.count + piece - 1) / piece, 0, 0, 0, piece, piece, 0};
    add_batches(t, &kernel, kernel.in.across, t->batch_count);
    gy_add_launch(t->g, &kernel);
}

/* An even real transform is a complex one of half the length. Tangling happens as numbers are
 * read, but untangling needs a whole transform in one group. */
static bool halve(transform *t, gyre_kind kind) {
    const int64_t n = t->ends->n;
    if (kind == GYRE_C2C || n % 2) {
        return false;
    }
    transform half = *t;
    gy_end *bins = &half.ends[kind == GYRE_R2C];
    half.ends[0].n = half.ends[1].n = n / 2;
    half.ends[kind == GYRE_C2R].form = GY_PAIRED;
    bins->form = GY_TANGLED;
    choose(&half, n / 2);
    if (kind == GYRE_R2C && half.factor_count > 1) {
        return false;
    }
    bins->tangle_roots = gy_add_root_tables(t->g, n, n <= GY_ONE_ROOT_TABLE);
    *t = half;
    return true;
}

static void add_transform(transform *t, gyre_kind kind) {
    int64_t outputs = t->ends[1].count;
    if (halve(t, kind)) {
        outputs = t->ends->n;
    } else {
        choose(t, outputs);
    }
    if (t->ends->convolution) {
        t->spectrum = gy_add_convolution_tables(t->g, t->ends, t->length, t->ends->n + outputs - 1);
    }
    gy_shape shape;
    if (t->factor_count == 1 && fits_one_sweep(t, t->length, &shape)) {
        add_one_sweep(t, &shape);
    } else {
        add_sweeps(t);
    }
}

void gy_add_step(gy_gpu_builder *g, const gy_step *step, int dim_count, int sign,
                 const gy_gpu_array arrays[GY_BUFFERS]) {
    gy_real_map maps[2] = {0};
    const gy_step fourier = step->r2r.kind ? gy_r2r_as_fourier(g, step, maps) : *step;
    transform t = transform_of(g, &fourier, dim_count, sign, arrays);
    t.ends[0].map = maps[0];
    t.ends[1].map = maps[1];
    const gyre_algorithm algorithm = g->algorithm;
    g->algorithm = gy_step_algorithm(step, algorithm);
    if (step->action == GY_COPY) {
        add_copy(&t);
    } else {
        add_transform(&t, fourier.kind);
    }
    g->algorithm = algorithm;
}

bool gy_add_plane(gy_gpu_builder *g, const gy_step steps[2], int dim_count, int sign,
                  const gy_gpu_array arrays[GY_BUFFERS]) {
    if (steps[0].action != GY_TRANSFORM || steps[1].action != GY_TRANSFORM || steps->r2r.kind ||
        g->algorithm == GYRE_ALGORITHM_BLUESTEIN || g->algorithm == GYRE_ALGORITHM_RADER) {
        return false;
    }
    /* The rows run along the real axis, or else along the first one. */
    const int along = steps[1].kind == GYRE_C2R;
    const gy_step *outer = &steps[!along];
    gy_step both = steps[along];
    both.src = steps[0].src;
    both.dst = steps[1].dst;
    both.scale = steps[0].scale * steps[1].scale;
    for (int d = 0; d < dim_count; d++) {
        both.dims[d].in_stride = steps[0].dims[d].in_stride;
        both.dims[d].out_stride = steps[1].dims[d].out_stride;
    }
    const gyre_dim rows = both.dims[outer->axis];
    both.dims[outer->axis].n = 1;
    transform t = transform_of(g, &both, dim_count, sign, arrays);
    for (int side = 0; side < 2; side++) {
        t.ends[side].rows = outer->dims[outer->axis].n;
        t.ends[side].row_count = side ? t.ends[side].rows : outer->in_length;
        t.ends[side].row_stride = side ? rows.out_stride : rows.in_stride;
    }
    gy_shape shape;
    if (!fits_one_sweep(&t, t.ends->n, &shape)) {
        return false;
    }
    add_one_sweep(&t, &shape);
    return true;
}
