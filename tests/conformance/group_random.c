/* Seeded random problems over all that gyre_plan_general accepts. */
#include <math.h>

#include "check.h"
#include "draws.h"
#include "reference_r2r.h"

enum { LONGEST_AXIS = 300000 };

static int draw_rank(rng *r) {
    static const int usual[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 3};
    return one_in(r, 10) ? draw(r, 0, GYRE_MAX_RANK) : usual[draw(r, 0, COUNT(usual) - 1)];
}

/* Shares a budget of elements among the axes, in random order. Most problems are small; one in 100
 * has a long axis, and one in 100 large planes. */
static void draw_lengths(gyre_problem *p, rng *r) {
    p->rank = draw_rank(r);
    p->loop_rank = draw_rank(r);
    int axes = p->rank + p->loop_rank, order[MAX_AXES];
    for (int a = 0; a < MAX_AXES; a++)
        order[a] = a;
    int scale = draw(r, 1, 100);
    bool long_axis = scale == 1 && p->rank > 0, large = scale == 2;
    int64_t budget = draw_size(r, 16, axes > 6 ? 30000 : 8000);
    if (long_axis || large)
        budget = draw_size(r, 60000, 2 * LONGEST_AXIS);
    shuffle(r, order, long_axis ? p->rank : axes);
    for (int i = 0; i < axes; i++) {
        int64_t fair = (int64_t)ceil(pow((double)budget, 1.0 / (axes - i)));
        int64_t n =
            large ? draw_size(r, divide_up(fair, 2), min64(budget, 2 * fair))
                  : draw_size(r, one_in(r, 8) ? 1 : min64(2, budget), min64(budget, fair * fair));
        if (long_axis && i == 0)
            n = draw_size(r, 4096, min64(budget, LONGEST_AXIS));
        if (order[i] < p->rank)
            n = p->dims[order[i]].n = draw_length_near(r, n);
        else
            p->loops[order[i] - p->rank].n = n;
        budget = max64(budget / max64(n, 1), 1);
    }
}

static void draw_in_lengths(test_case *c, rng *r) {
    for (int d = 0; d < c->problem.rank; d++) {
        int needed = (int)case_needed(c, INPUT, d);
        if (!one_in(r, 3))
            c->problem.in_lengths[d] =
                draw(r, 1, needed + (c->problem.rank <= 3 ? needed / 2 : 0) + 1);
    }
}

static void draw_strides(test_case *c, side which, const int *order, rng *r) {
    int axes = c->problem.rank + c->problem.loop_rank;
    int64_t counts[MAX_AXES], strides[MAX_AXES];
    for (int a = 0; a < axes; a++)
        counts[a] = case_held(c, which, a);
    draw_nested_strides(r, axes, order, counts, strides);
    for (int a = 0; a < axes; a++)
        *case_stride(c, which, a) = strides[a];
}

/* A zero stride, or the short hop of overlapping frames. */
static void overlap_input(test_case *c, rng *r) {
    const gyre_problem *p = &c->problem;
    if (p->rank > 0 && p->loop_rank > 0 && one_in(r, 2)) {
        int hop = draw(r, 1, (int)case_held(c, INPUT, p->rank - 1));
        *case_stride(c, INPUT, p->rank + p->loop_rank - 1) = hop * p->dims[p->rank - 1].in_stride;
    } else if (p->rank + p->loop_rank > 0) {
        *case_stride(c, INPUT, draw(r, 0, p->rank + p->loop_rank - 1)) = 0;
    }
}

static void draw_layout(test_case *c, rng *r) {
    const gyre_problem *p = &c->problem;
    int axes = p->rank + p->loop_rank, order[MAX_AXES] = {0};
    for (int i = 0; i < axes; i++)
        order[i] = (i + p->rank) % axes; /* row-major, with the loops outermost */
    if (one_in(r, 2))
        shuffle(r, order, axes);
    bool resized = one_in(r, 4);
    bool real_rows = p->rank > 0 && case_is_halved(c);
    bool same_layout = one_in(r, c->in_place ? 2 : 8);
    if (resized && !same_layout)
        draw_in_lengths(c, r);
    draw_strides(c, OUTPUT, order, r);
    if (!same_layout && one_in(r, 3))
        shuffle(r, order, axes);
    draw_strides(c, INPUT, order, r);
    if (!same_layout) {
        if (one_in(r, 6))
            overlap_input(c, r);
        return;
    }
    if (real_rows)
        case_pad_real_rows(c);
    else
        for (int a = 0; a < axes; a++)
            *case_stride(c, INPUT, a) = *case_stride(c, OUTPUT, a);
    if (resized)
        draw_in_lengths(c, r);
}

static test_case draw_case(rng *r) {
    test_case c = case_packed(draw(r, 0, VARIANTS_WITH_R2R - 1), (shape){0});
    draw_lengths(&c.problem, r);
    case_draw_r2r_kinds(&c, r);
    /* The length that was drawn from a family is to be the one that decides the algorithm. */
    for (int d = 0; d < c.problem.rank; d++)
        c.problem.dims[d].n = max64(c.problem.dims[d].n + r2r_excess(c.problem.r2r_kinds[d]), 1);
    c.in_place = one_in(r, 3);
    if (one_in(r, 4)) {
        c.options.layout = GYRE_SPLIT;
        c.crossed = c.in_place && case_is_complex(&c, OUTPUT) && one_in(r, 4);
    }
    draw_layout(&c, r);
    case_draw_memory(&c, r);
    if (one_in(r, 2))
        case_draw_scaling(&c, r);
    if (one_in(r, 2))
        draw_threads(&c, r);
    if (one_in(r, 4)) {
        c.options.algorithm = (gyre_algorithm)draw(r, 1, GYRE_ALGORITHM_RADER);
        if (!is_servable(&c) && !one_in(r, 8))
            c.options.algorithm = GYRE_ALGORITHM_AUTO;
    }
    return c;
}

void group_random(void) {
    submit_drawn(draw_case, submit_case);
}
