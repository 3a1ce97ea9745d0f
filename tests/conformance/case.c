/* Building, measuring and printing test cases. */
#include "case.h"

#include <inttypes.h>

#include "reference_r2r.h"

bool case_is_complex(const test_case *c, side which) {
    gyre_kind kind = c->problem.kind;
    return kind == GYRE_C2C || kind == (which == INPUT ? GYRE_C2R : GYRE_R2C);
}

bool case_is_halved(const test_case *c) {
    return c->problem.kind == GYRE_R2C || c->problem.kind == GYRE_C2R;
}

static int64_t product(const gyre_dim *dims, int count) {
    int64_t result = 1;
    for (int d = 0; d < count; d++)
        result *= dims[d].n;
    return result;
}

int64_t case_length(const test_case *c) {
    return product(c->problem.dims, c->problem.rank);
}

int64_t case_batch(const test_case *c) {
    return product(c->problem.loops, c->problem.loop_rank);
}

static const gyre_dim *axis_of(const test_case *c, int axis) {
    const gyre_problem *p = &c->problem;
    return axis < p->rank ? &p->dims[axis] : &p->loops[axis - p->rank];
}

int64_t *case_stride(test_case *c, side which, int axis) {
    gyre_dim *dim = (gyre_dim *)axis_of(c, axis);
    return which == INPUT ? &dim->in_stride : &dim->out_stride;
}

bool case_halves(const test_case *c, side which, int axis) {
    return axis == c->problem.rank - 1 && case_is_halved(c) && case_is_complex(c, which);
}

int64_t case_needed(const test_case *c, side which, int axis) {
    return case_halves(c, which, axis) ? axis_of(c, axis)->n / 2 + 1 : axis_of(c, axis)->n;
}

int64_t case_held(const test_case *c, side which, int axis) {
    bool given = which == INPUT && axis < c->problem.rank && c->problem.in_lengths[axis];
    return given ? c->problem.in_lengths[axis] : case_needed(c, which, axis);
}

/* False only if each axis steps over all that the axes of smaller stride cover. */
static bool may_overlap(const int64_t *n, const int64_t *steps, int count) {
    for (int a = 0; a < count; a++) {
        int64_t covered = 0;
        for (int b = 0; b < count; b++)
            if (b != a && steps[b] <= steps[a])
                covered += (n[b] - 1) * steps[b];
        if (n[a] > 1 && steps[a] <= covered)
            return true;
    }
    return false;
}

footprint case_footprint(const test_case *c, side which) {
    footprint f = {.rows.count = 1, .elements.count = 1, .is_complex = case_is_complex(c, which)};
    int reals = f.is_complex && c->options.layout == GYRE_INTERLEAVED ? 2 : 1;
    int axes = c->problem.rank + c->problem.loop_rank;
    int64_t n[2 * GYRE_MAX_RANK], steps[2 * GYRE_MAX_RANK];
    f.high = reals;
    for (int a = 0; a < axes; a++) {
        const gyre_dim *dim = axis_of(c, a);
        int64_t stride = reals * (which == INPUT ? dim->in_stride : dim->out_stride);
        n[a] = min64(case_needed(c, which, a), case_held(c, which, a));
        steps[a] = imaxabs(stride);
        *(stride < 0 ? &f.low : &f.high) += (n[a] - 1) * stride;
        grid *g = a < c->problem.rank ? &f.elements : &f.rows;
        g->n[g->rank] = n[a];
        g->stride[g->rank++] = stride;
        g->count *= n[a];
    }
    f.overlaps = may_overlap(n, steps, axes);
    return f;
}

int variant_of(gyre_kind kind, gyre_precision precision, gyre_direction direction) {
    return 4 * (int)kind + 2 * (int)precision + (int)direction;
}

test_case case_packed(int variant, shape s) {
    test_case c = {.problem = {.struct_size = sizeof(gyre_problem),
                               .kind = (gyre_kind)(variant / 4),
                               .precision = (gyre_precision)(variant / 2 % 2),
                               .direction = (gyre_direction)(variant % 2)},
                   .options = {.struct_size = sizeof(gyre_options)}};
    gyre_problem *p = &c.problem;
    for (; p->rank < COUNT(s.lengths) && s.lengths[p->rank]; p->rank++)
        p->dims[p->rank].n = s.lengths[p->rank];
    if (s.rows > 1)
        p->loops[p->loop_rank++].n = s.rows;
    if (s.columns > 1)
        p->loops[p->loop_rank++] = (gyre_dim){s.columns, 1, 1};
    for (side which = INPUT; which <= OUTPUT; which++) {
        int64_t stride = max64(s.columns, 1);
        for (int d = p->rank - 1; d >= 0; d--) {
            *case_stride(&c, which, d) = stride;
            stride *= case_needed(&c, which, d);
        }
        if (s.rows > 1)
            *case_stride(&c, which, p->rank) = stride;
    }
    return c;
}

void case_set_r2r_kind(test_case *c, int dimension, gyre_r2r_kind kind) {
    c->problem.r2r_kinds[dimension] = r2r_directed(kind, c->problem.direction);
}

void case_draw_r2r_kinds(test_case *c, rng *r) {
    if (c->problem.kind != GYRE_R2R)
        return;
    for (int d = 0; d < c->problem.rank; d++) {
        int first = c->problem.dims[d].n > 1 ? GYRE_DCT1 : GYRE_DCT2;
        case_set_r2r_kind(c, d, (gyre_r2r_kind)draw(r, first, GYRE_HARTLEY));
    }
    c->options.orthogonal = one_in(r, 3);
}

void case_pad_real_rows(test_case *c) {
    side complex_side = c->problem.kind == GYRE_R2C ? OUTPUT : INPUT;
    side real_side = complex_side == INPUT ? OUTPUT : INPUT;
    int64_t row_step = imaxabs(*case_stride(c, complex_side, c->problem.rank - 1));
    for (int a = 0; a < c->problem.rank + c->problem.loop_rank; a++) {
        int64_t stride = *case_stride(c, complex_side, a);
        *case_stride(c, real_side, a) = imaxabs(stride) > row_step ? 2 * stride : stride;
    }
}

void case_draw_scaling(test_case *c, rng *r) {
    static const double factors[] = {-1, 0.3, 2, -1234.5, 1e-9};
    c->options.scaling = (gyre_scaling)draw(r, GYRE_SCALE_BY_N, GYRE_SCALE_FACTOR);
    if (c->options.scaling == GYRE_SCALE_FACTOR)
        c->options.scale_factor = factors[draw(r, 0, COUNT(factors) - 1)];
}

void case_draw_memory(test_case *c, rng *r) {
    if (one_in(r, 2))
        c->options.placement = GYRE_PLACE_EITHER;
    else if (c->in_place)
        c->options.placement = GYRE_IN_PLACE;
    else
        c->options.placement = one_in(r, 3) ? GYRE_DESTROY_INPUT : GYRE_OUT_OF_PLACE;
    c->at_end = one_in(r, 2);
    c->shift = one_in(r, 3) ? draw(r, 1, 15) : 0;
    c->workspace = (workspace_source)draw(r, WORKSPACE_OWN, WORKSPACE_PER_CALL);
}

void backwards_for(void *context, gyre_task task, void *argument, int32_t count) {
    (void)context;
    for (int32_t i = count - 1; i >= 0; i--)
        task(argument, i);
}

int64_t largest_prime_factor(int64_t n) {
    for (int64_t p = 2; p * p <= n; p++)
        while (n % p == 0 && n > p)
            n /= p;
    return n;
}

static void print_dims(const char *label, const gyre_dim *dims, int count, FILE *to) {
    fprintf(to, "  %s (n, in stride, out stride):", label);
    for (int d = 0; d < count; d++)
        fprintf(to, " (%" PRId64 ", %" PRId64 ", %" PRId64 ")", dims[d].n, dims[d].in_stride,
                dims[d].out_stride);
    fputs(count ? "\n" : " none\n", to);
}

void case_print(const test_case *c, FILE *to) {
    static const char *const kinds[] = {"C2C", "R2C", "C2R", "R2R"};
    static const char *const r2r_kinds[] = {"",
                                            "DCT1",
                                            "DCT2",
                                            "DCT3",
                                            "DCT4",
                                            "DST1",
                                            "DST2",
                                            "DST3",
                                            "DST4",
                                            "to halfcomplex",
                                            "from halfcomplex",
                                            "Hartley"};
    static const char *const scalings[] = {"none", "1/N", "1/sqrt(N)", "factor"};
    static const char *const placements[] = {"either", "out of place", "in place", "destroy input"};
    static const char *const algorithms[] = {"auto", "butterflies", "matrix", "Bluestein", "Rader"};
    static const char *const workspaces[] = {"the library's", "lent", "per call"};
    static const char *const signals[] = {"random", "product", "tone and impulse"};
    const gyre_problem *p = &c->problem;
    const gyre_options *o = &c->options;
    fprintf(to, "  %s %s %s, %s, %s%s, %s signal\n", kinds[p->kind],
            p->precision == GYRE_F32 ? "f32" : "f64",
            p->direction == GYRE_FORWARD ? "forward" : "inverse",
            o->layout == GYRE_SPLIT ? "split" : "interleaved",
            c->in_place ? "in place" : "out of place", c->crossed ? " with parts swapped" : "",
            signals[c->signal]);
    for (int d = 0; d < p->rank && p->kind == GYRE_R2R; d++)
        fprintf(to, "  r2r_kinds[%d] = %s%s\n", d, r2r_kinds[p->r2r_kinds[d]],
                o->orthogonal ? ", orthogonal" : "");
    print_dims("dims", p->dims, p->rank, to);
    print_dims("loops", p->loops, p->loop_rank, to);
    for (int d = 0; d < p->rank; d++)
        if (p->in_lengths[d])
            fprintf(to, "  in_lengths[%d] = %" PRId64 "\n", d, p->in_lengths[d]);
    case_print_job(c, to);
    fprintf(to, "  algorithm %s, placement %s, threads %d%s, scaling %s", algorithms[o->algorithm],
            placements[o->placement], o->threads, o->parallel_for ? " (the caller's)" : "",
            scalings[o->scaling]);
    if (o->scaling == GYRE_SCALE_FACTOR)
        fprintf(to, " %g", o->scale_factor);
    fprintf(to, "\n  workspace %s, arrays %d reals %s a guard page\n", workspaces[c->workspace],
            c->shift, c->at_end ? "before" : "after");
}
