/* Chooses the two lengths of a folded problem, and restates its boxes. */
#include "fold.h"

#include <inttypes.h>
#include <math.h>

enum { FIRST_AXIS = LAST_AXIS - 1 };

/* The lengths of the first axis and of the last. Both 1: not folded. */
typedef struct shape {
    int64_t rows, columns;
} shape;

static bool lies_in_rows(const problem *p, side which) {
    return (which == INPUT) != p->is_scrambled[which];
}

static int64_t line_of(const problem *p, shape s, side which) {
    return lies_in_rows(p, which) ? s.columns : s.rows;
}

/* The most elements that one process has, in rows or in columns. */
static int64_t largest_share(const problem *p, shape s) {
    const int64_t in_rows = (s.rows + p->processes - 1) / p->processes * s.columns;
    const int64_t in_columns = (s.columns + p->processes - 1) / p->processes * s.rows;
    return in_rows > in_columns ? in_rows : in_columns;
}

/* The most even, and then the squarest, of the shapes whose lines divide `grains`. The inverse
 * direction prefers the transposed shape, so that it reads the lines that the forward one writes.
 */
static shape best_shape(const problem *p, const int64_t grains[SIDES]) {
    const int64_t n = p->lengths[LAST_AXIS];
    shape best = {1, 1};
    int64_t least = n;
    for (int64_t shorter = (int64_t)sqrt((double)n); shorter > 1 && can_fold(p); shorter--) {
        for (int turns = 0; turns < 2 && n % shorter == 0; turns++) {
            const bool is_wide = (p->direction == GYRE_FORWARD) != turns;
            const shape s = {is_wide ? shorter : n / shorter, is_wide ? n / shorter : shorter};
            if (largest_share(p, s) < least && n / shorter <= GYRE_MAX_LENGTH &&
                grains[INPUT] % line_of(p, s, INPUT) == 0 &&
                grains[OUTPUT] % line_of(p, s, OUTPUT) == 0) {
                least = largest_share(p, s);
                best = s;
            }
        }
    }
    return best;
}

static shape suggested_shape(const problem *p) {
    return best_shape(p, (int64_t[SIDES]){0, 0});
}

int64_t suggested_line(const problem *p, side which) {
    return line_of(p, suggested_shape(p), which);
}

/* The greatest common divisor of the places where the boxes are cut; 0 if there is none. */
static int64_t grain_of(const problem *p, const box *boxes) {
    int64_t grain = 0;
    for (const box *b = boxes; b < boxes + p->processes; b++) {
        for (int64_t other = b->start[LAST_AXIS]; other > 0;) {
            const int64_t rest = grain % other;
            grain = other;
            other = rest;
        }
    }
    return grain;
}

static void fold_box(const problem *p, side which, box *b) {
    const int cut = lies_in_rows(p, which) ? FIRST_AXIS : LAST_AXIS;
    const int64_t line = p->lengths[FIRST_AXIS + LAST_AXIS - cut];
    if (box_volume(b)) {
        box folded = whole_array(p, false);
        folded.start[cut] = b->start[LAST_AXIS] / line;
        folded.count[cut] = b->count[LAST_AXIS] / line;
        *b = folded;
    }
}

static void fold_array(const problem *p, side which, array *a) {
    const int outer = lies_in_rows(p, which) ? FIRST_AXIS : LAST_AXIS;
    const int inner = FIRST_AXIS + LAST_AXIS - outer;
    fold_box(p, which, &a->held);
    a->strides[inner] = a->strides[LAST_AXIS];
    a->strides[outer] = a->held.count[outer] > 1 ? a->strides[inner] * p->lengths[inner] : 0;
}

gyre_status fold_problem(problem *p, box *const boxes[SIDES]) {
    if (!can_fold(p)) {
        return GYRE_OK;
    }
    const shape s =
        best_shape(p, (int64_t[SIDES]){grain_of(p, boxes[INPUT]), grain_of(p, boxes[OUTPUT])});
    if ((p->is_scrambled[INPUT] || p->is_scrambled[OUTPUT]) && s.rows != suggested_shape(p).rows) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT,
                    "a scrambled transform needs input boxes that start at multiples of %" PRId64
                    " and output boxes at multiples of %" PRId64 ", as the suggested ones do",
                    suggested_line(p, INPUT), suggested_line(p, OUTPUT));
    }
    if (s.rows == 1) {
        return GYRE_OK;
    }
    p->is_folded = true;
    p->first_axis = FIRST_AXIS;
    p->transformed = all_axes(p);
    p->lengths[FIRST_AXIS] = s.rows;
    p->lengths[LAST_AXIS] = s.columns;
    for (side which = INPUT; which < SIDES; which++) {
        fold_array(p, which, &p->arrays[which]);
        for (int process = 0; process < p->processes; process++) {
            fold_box(p, which, &boxes[which][process]);
        }
    }
    return GYRE_OK;
}
