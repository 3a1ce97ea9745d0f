/* Looks for index differences d, not all 0, with |d[i]| < count[i] and sum d[i] stride[i] = 0.
 *
 * The search fixes d from the largest stride down. It tries only values which leave a remainder
 * that the smaller strides can reach, and that their greatest common divisor divides. */
#include "plan/overlap.h"

#include <stdbool.h>

/* Trades the layouts that can be decided against the time to give up, a few milliseconds. */
enum { SEARCH_BUDGET = 1 << 18 };

typedef struct level {
    gy_extent extent;
    int64_t reach;   /* the largest sum of the later levels */
    int64_t divisor; /* of this stride and all later ones */
    int64_t period;  /* of the values of d that leave a multiple of the next level's divisor */
    int64_t inverse; /* of stride / divisor, modulo the period */
} level;

typedef struct search {
    level levels[GY_MAX_AXES];
    int rank;
    int budget;
} search;

/* Returns g = gcd(a, b), and x with a x = g modulo b. */
static int64_t extended_gcd(int64_t a, int64_t b, int64_t *x) {
    int64_t next_x = 0;
    *x = 1;
    while (b != 0) {
        int64_t remainder = a % b;
        int64_t later_x = *x - a / b * next_x;
        a = b;
        b = remainder;
        *x = next_x;
        next_x = later_x;
    }
    return a;
}

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

/* a b modulo m, with a sign, for an m below 2^62. */
static int64_t product_modulo(int64_t a, int64_t b, int64_t m) {
    int64_t product = 0;
    if (!__builtin_mul_overflow(a, b, &product)) {
        return product % m;
    }
    product = 0;
    for (a %= m; b != 0; b /= 2, a = 2 * a % m) {
        product = (product + b % 2 * a) % m;
    }
    return product;
}

/* Whether the levels from `depth` on can sum to `target`, a multiple of their divisor, with a
 * first difference of at least `least`. */
static bool can_reach(search *state, int depth, int64_t target, int64_t least) {
    const level *here = &state->levels[depth];
    int64_t low = -floor_divide(here->reach - target, here->extent.stride);
    int64_t high = floor_divide(here->reach + target, here->extent.stride);
    low = low > least ? low : least;
    high = high < here->extent.count ? high : here->extent.count - 1;
    if (low > high || depth == state->rank - 1) {
        return low <= high;
    }
    int64_t skip =
        (product_modulo(target / here->divisor, here->inverse, here->period) - low) % here->period;
    low += skip < 0 ? skip + here->period : skip;
    for (int64_t d = low; d <= high && --state->budget > 0; d += here->period) {
        if (can_reach(state, depth + 1, target - d * here->extent.stride,
                      1 - here[1].extent.count)) {
            return true;
        }
    }
    return false;
}

static void sort_by_falling_stride(gy_extent *extents, int rank) {
    for (int i = 1; i < rank; i++) {
        gy_extent extent = extents[i];
        int at = i;
        for (; at > 0 && extents[at - 1].stride < extent.stride; at--) {
            extents[at] = extents[at - 1];
        }
        extents[at] = extent;
    }
}

gy_overlap gy_find_overlap(gy_extent *extents, int rank) {
    sort_by_falling_stride(extents, rank);
    search state;
    state.rank = rank;
    state.budget = SEARCH_BUDGET;

    bool nested = true;
    int64_t reach = 0;
    for (int i = rank - 1; i >= 0; i--) {
        if (extents[i].stride == 0) {
            return GY_OVERLAPPING;
        }
        state.levels[i] = (level){.extent = extents[i], .reach = reach};
        nested = nested && extents[i].stride > reach;
        reach += (extents[i].count - 1) * extents[i].stride;
    }
    if (nested) {
        return GY_DISJOINT;
    }

    /* Level i holds the first difference that is not 0, which by symmetry is positive. */
    int64_t later_divisor = 0;
    for (int i = rank - 1; i >= 0; i--) {
        level *here = &state.levels[i];
        here->divisor = extended_gcd(here->extent.stride, later_divisor, &here->inverse);
        here->period = later_divisor / here->divisor;
        later_divisor = here->divisor;
        if (can_reach(&state, i, 0, 1)) {
            return GY_OVERLAPPING;
        }
    }
    return state.budget > 0 ? GY_DISJOINT : GY_UNDECIDED;
}
