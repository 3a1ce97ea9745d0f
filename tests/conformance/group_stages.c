/* Seeded random problems with stages, on random layouts. */
#include <inttypes.h>
#include <math.h>

#include "case_job.h"
#include "check.h"
#include "check_job.h"
#include "draws.h"
#include "storage.h"

/* The axes of an array: the dimensions, then the loops. */
typedef struct layout {
    int axes, order[MAX_AXES];
    int64_t counts[MAX_AXES], strides[MAX_AXES];
} layout;

/* For each loop that overlaps and adds, along which dimension. */
typedef struct overlaps {
    int dimensions[GYRE_MAX_RANK];
    int64_t hops[GYRE_MAX_RANK];
} overlaps;

/* Most problems are small. One in 10 has several pieces, and one in 40 is worth threads. */
static void draw_lengths(gyre_problem *p, rng *r) {
    static const int ranks[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4};
    p->rank = ranks[draw(r, 0, COUNT(ranks) - 1)];
    p->loop_rank = ranks[draw(r, 0, COUNT(ranks) - 1)];
    int axes = p->rank + p->loop_rank, order[MAX_AXES];
    for (int a = 0; a < MAX_AXES; a++)
        order[a] = a;
    shuffle(r, order, axes);
    int scale = draw(r, 1, 40);
    int64_t budget = scale == 1   ? draw_size(r, 60000, 250000)
                     : scale <= 5 ? draw_size(r, 3000, 20000)
                                  : draw_size(r, 100, 3000);
    for (int i = 0; i < axes; i++) {
        int64_t fair = (int64_t)ceil(pow((double)budget, 1.0 / (axes - i)));
        int64_t least = i == axes - 1 ? divide_up(budget, 2) : min64(2, budget);
        int64_t n = one_in(r, 12) ? 1 : draw_size(r, least, min64(budget, fair * fair));
        if (order[i] < p->rank)
            n = p->dims[order[i]].n = draw_length_near(r, n);
        else
            p->loops[order[i] - p->rank].n = n;
        budget = max64(budget / n, 1);
    }
}

static void draw_positions(test_case *c, side which, rng *r) {
    gyre_problem *p = &c->problem;
    for (int d = 0; d < p->rank; d++) {
        int extent = (int)case_needed(c, which, d);
        int64_t start = draw_start(r, extent);
        bool may_be_longer = which == INPUT && start != GYRE_FFT_ORDER && one_in(r, 6);
        (which == INPUT ? p->in_starts : p->out_starts)[d] = start;
        if (one_in(r, 2))
            (which == INPUT ? p->in_lengths : p->out_lengths)[d] =
                may_be_longer ? extent + draw(r, 1, 3) : draw(r, 1, extent);
    }
}

static int64_t stored_count(const test_case *c, int d) {
    const gyre_problem *p = &c->problem;
    return d == p->rank - 1 && p->bands.count ? p->bands.count : case_used(c, OUTPUT, d);
}

static overlaps draw_sums(test_case *c, rng *r) {
    gyre_problem *p = &c->problem;
    overlaps o = {{0}, {0}};
    unsigned taken = 0;
    for (int i = 0; i < p->loop_rank; i++) {
        if (one_in(r, 3))
            continue;
        p->summed_loops |= 1U << i;
        int d = draw(r, 0, p->rank - 1);
        if (p->rank == 0 || taken >> d & 1 || one_in(r, 3))
            continue;
        taken |= 1U << d;
        int64_t count = stored_count(c, d);
        o.dimensions[i] = d;
        /* At times the outputs just touch, or leave gaps that must stay unwritten. */
        o.hops[i] = one_in(r, 6) ? count + draw(r, 0, 2) : draw_size(r, 1, count);
    }
    return o;
}

static layout draw_order(const gyre_problem *p, rng *r) {
    layout l = {.axes = p->rank + p->loop_rank};
    for (int i = 0; i < l.axes; i++)
        l.order[i] = (i + p->rank) % l.axes; /* row-major, with the loops outermost */
    if (one_in(r, 2))
        shuffle(r, l.order, l.axes);
    return l;
}

static void nest(layout *l, rng *r) {
    draw_nested_strides(r, l->axes, l->order, l->counts, l->strides);
}

static int64_t element_bytes(const test_case *c, side which) {
    const gyre_problem *p = &c->problem;
    bool is_pair = case_is_complex(c, which) && c->options.layout == GYRE_INTERLEAVED &&
                   (which == INPUT || !p->output);
    format f = {p->precision, which == INPUT ? p->in_storage : p->out_storage};
    return (int64_t)number_size(f) << is_pair;
}

/* Both sides' rows start at the same addresses, as they mostly do in place. */
static void share_layout(const test_case *c, layout sides[2], rng *r) {
    for (int a = 0; a < sides->axes; a++)
        sides[INPUT].counts[a] = max64(sides[INPUT].counts[a], sides[OUTPUT].counts[a]);
    nest(&sides[INPUT], r);
    sides[OUTPUT] = sides[INPUT];
    int64_t widest = max64(element_bytes(c, INPUT), element_bytes(c, OUTPUT));
    for (side which = INPUT; which <= OUTPUT; which++)
        for (int a = 0; a < sides->axes; a++)
            if (imaxabs(sides[which].strides[a]) > 1)
                sides[which].strides[a] *= widest / element_bytes(c, which);
}

static void draw_layouts(test_case *c, const overlaps *o, rng *r) {
    gyre_problem *p = &c->problem;
    layout sides[2] = {draw_order(p, r)};
    sides[OUTPUT] = one_in(r, 3) ? draw_order(p, r) : sides[INPUT];
    layout *in = &sides[INPUT], *out = &sides[OUTPUT];
    for (int a = 0; a < in->axes; a++) {
        in->counts[a] = case_held(c, INPUT, a);
        out->counts[a] = a < p->rank ? stored_count(c, a) : in->counts[a];
    }
    for (int i = 0; i < p->loop_rank; i++)
        if (p->summed_loops >> i & 1) {
            out->counts[o->dimensions[i]] += (p->loops[i].n - 1) * o->hops[i];
            out->counts[p->rank + i] = 1;
        }
    if (c->in_place && !p->summed_loops && !one_in(r, 3)) {
        share_layout(c, sides, r);
    } else {
        nest(in, r);
        nest(out, r);
    }
    for (int i = 0; i < p->loop_rank; i++)
        if (p->summed_loops >> i & 1)
            out->strides[p->rank + i] = o->hops[i] * out->strides[o->dimensions[i]];
    if (in->axes > 0 && one_in(r, 8)) {
        int a = draw(r, 0, in->axes - 1);
        bool is_framed = a >= p->rank && p->rank > 0 && one_in(r, 2);
        in->strides[a] =
            is_framed ? draw(r, 1, (int)in->counts[p->rank - 1]) * in->strides[p->rank - 1] : 0;
    }
    for (side which = INPUT; which <= OUTPUT; which++)
        for (int a = 0; a < in->axes; a++)
            *case_stride(c, which, a) = sides[which].strides[a];
}

/* A window, a mask, or anything between: each axis may repeat the factors. */
static void draw_factors(test_case *c, side which, rng *r) {
    gyre_problem *p = &c->problem;
    gyre_factors *f = which == INPUT ? &p->in_factors : &p->out_factors;
    f->type = case_is_complex(c, which) && one_in(r, 2) ? GYRE_COMPLEX_FACTORS : GYRE_REAL_FACTORS;
    f->separable = one_in(r, 3);
    c->job.call_brings_factors[which] = one_in(r, 3);
    layout l = draw_order(p, r);
    int64_t run = f->separable && p->rank > 0 ? 0 : 1;
    for (int a = 0; a < l.axes; a++) {
        bool is_loop = a >= p->rank;
        l.counts[a] = is_loop ? p->loops[a - p->rank].n : case_used(c, which, a);
        run += f->separable && !is_loop ? l.counts[a] : 0;
        if (is_loop ? !one_in(r, 3) : f->separable || one_in(r, 5))
            l.counts[a] = 1;
    }
    nest(&l, r);
    for (int a = 0; a < l.axes; a++)
        *(a < p->rank ? &f->strides[a] : &f->loop_strides[a - p->rank]) =
            l.counts[a] > 1 ? run * l.strides[a] : 0;
}

static void draw_reductions(test_case *c, rng *r) {
    gyre_problem *p = &c->problem;
    if (one_in(r, 3))
        p->output = one_in(r, 3) ? GYRE_MAGNITUDE : GYRE_POWER;
    if (p->rank > 0 && (p->output || !case_is_complex(c, OUTPUT)) && one_in(r, 4)) {
        int64_t outputs = case_used(c, OUTPUT, p->rank - 1);
        p->bands.count = draw_size(r, 1, min64(2 * outputs, outputs > 4096 ? 4 : 40));
    }
    p->out_storage = draw_out_storage(r);
}

static test_case draw_case(rng *r) {
    test_case c = case_packed(draw(r, 0, VARIANTS_WITH_R2R - 1), (shape){0});
    gyre_problem *p = &c.problem;
    c.job.type = JOB_STAGES;
    draw_lengths(p, r);
    case_draw_r2r_kinds(&c, r);
    c.in_place = one_in(r, 4);
    if (one_in(r, 3))
        draw_in_storage(r, &p->in_storage, &p->in_bias);
    for (side which = INPUT; which <= OUTPUT; which++) {
        if (one_in(r, 3))
            draw_positions(&c, which, r);
        if (one_in(r, 3))
            draw_factors(&c, which, r);
    }
    draw_reductions(&c, r);
    if (one_in(r, 5)) {
        c.options.layout = GYRE_SPLIT;
        c.crossed = c.in_place && case_is_complex(&c, OUTPUT) && !p->output && one_in(r, 4);
    }
    overlaps o = one_in(r, 3) ? draw_sums(&c, r) : (overlaps){{0}, {0}};
    draw_layouts(&c, &o, r);
    if (p->loop_rank > 0 && one_in(r, 100))
        p->loops[draw(r, 0, p->loop_rank - 1)].n = 0;
    draw_execution(&c, r);
    /* The squares of 32-bit integers, scaled up and summed, would pass the range of f32. */
    if (one_in(r, 2) && p->in_storage != GYRE_STORAGE_I32)
        case_draw_scaling(&c, r);
    if (one_in(r, 8)) {
        c.options.algorithm = (gyre_algorithm)draw(r, 1, GYRE_ALGORITHM_RADER);
        if (!is_servable(&c))
            c.options.algorithm = GYRE_ALGORITHM_AUTO;
    }
    return c;
}

void group_stages(void) {
    submit_drawn(draw_case, submit_job);
}
