/* Intersects and divides boxes. */
#include "box.h"

#include <math.h>

static box or_empty(box b) {
    return b.count[0] > 0 && b.count[1] > 0 && b.count[2] > 0 ? b : (box){{0}, {0}};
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
static double badness(const box *whole, unsigned divided, grid g) {
    double largest = 1;
    double parts = 0;
    for (int axis = 0; axis < AXES; axis++) {
        if (g.parts[axis] > 1 && !has_axis(divided, axis)) {
            return INFINITY;
        }
        largest *= ceil((double)whole->count[axis] / g.parts[axis]);
        parts += g.parts[axis];
    }
    return largest * (1 + log2(parts) / 32);
}

grid even_grid(const box *whole, unsigned divided, int processes) {
    enum { MOST_DIVISORS = 1600 }; /* of an int */
    int divisors[MOST_DIVISORS + 1];
    int count = 0;
    for (int d = 1; d <= processes / d; d++) {
        if (processes % d == 0) {
            divisors[count++] = d;
            divisors[count] = processes / d;
            count += d < processes / d;
        }
    }
    grid best = {{1, 1, 1}};
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            const int rest = processes / divisors[i];
            const grid g = {{rest / divisors[j], divisors[j], divisors[i]}};
            const double own = rest % divisors[j] ? INFINITY : badness(whole, divided, g);
            if (own < least) {
                least = own;
                best = g;
            }
        }
    }
    return best;
}

box box_in_grid(box whole, grid g, int process) {
    for (int axis = LAST_AXIS; axis >= 0; axis--) {
        whole = box_part(whole, axis, process % g.parts[axis], g.parts[axis]);
        process /= g.parts[axis];
    }
    return whole;
}
