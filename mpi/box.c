/* Intersects and divides boxes. */
#include "box.h"

#include <math.h>

static box or_empty(box b) {
    for (int axis = 0; axis < AXES; axis++) {
        if (b.count[axis] <= 0) {
            return (box){{0}, {0}};
        }
    }
    return b;
}

box box_intersection(const box *a, const box *b) {
    box both;
    for (int axis = 0; axis < AXES; axis++) {
        const int64_t a_end = a->start[axis] + a->count[axis];
        const int64_t b_end = b->start[axis] + b->count[axis];
        both.start[axis] = a->start[axis] > b->start[axis] ? a->start[axis] : b->start[axis];
        both.count[axis] = (a_end < b_end ? a_end : b_end) - both.start[axis];
    }
    return or_empty(both);
}

/* The first parts get what is left over, so that each axis is cut alike in every layout. */
box box_part(box whole, int axis, int part, int parts) {
    const int64_t least = whole.count[axis] / parts;
    const int64_t longer = whole.count[axis] % parts;
    whole.start[axis] += part * least + (part < longer ? part : longer);
    whole.count[axis] = least + (part < longer);
    return or_empty(whole);
}

/* A grid with fewer parts along its axes needs fewer messages, which is worth a slightly larger
 * box. */
static double badness(const box *whole, grid g) {
    double largest = 1;
    double parts = 3;
    for (int axis = 0; axis < AXES; axis++) {
        largest *= ceil((double)whole->count[axis] / g.parts[axis]);
        parts += g.parts[axis] - 1;
    }
    return largest * (1 + log2(parts) / 32);
}

enum { MOST_DIVISORS = 1600 }; /* of an int */

typedef struct grid_search {
    const box *whole;
    unsigned divided;
    int count;
    int divisors[MOST_DIVISORS + 1]; /* of the number of processes, 1 first */
    grid now, best;
    double least;
} grid_search;

/* Tries each way to share out `parts` among the axes up to `axis`. */
static void try_grids(grid_search *s, int axis, int parts) {
    if (axis < 0) {
        const double own = parts == 1 ? badness(s->whole, s->now) : INFINITY;
        if (own < s->least) {
            s->least = own;
            s->best = s->now;
        }
        return;
    }
    for (int i = 0; i < (has_axis(s->divided, axis) ? s->count : 1); i++) {
        if (parts % s->divisors[i] == 0) {
            s->now.parts[axis] = s->divisors[i];
            try_grids(s, axis - 1, parts / s->divisors[i]);
        }
    }
}

grid even_grid(const box *whole, unsigned divided, int processes) {
    grid_search s = {.whole = whole, .divided = divided, .divisors = {1}, .least = INFINITY};
    for (int d = 1; d <= processes / d; d++) {
        if (processes % d == 0) {
            s.divisors[s.count++] = d;
            s.divisors[s.count] = processes / d;
            s.count += d < processes / d;
        }
    }
    try_grids(&s, LAST_AXIS, processes);
    return s.best;
}

box box_in_grid(box whole, grid g, int process) {
    for (int axis = LAST_AXIS; axis >= 0; axis--) {
        whole = box_part(whole, axis, process % g.parts[axis], g.parts[axis]);
        process /= g.parts[axis];
    }
    return whole;
}
