/* Functions in pairs of doubles. Of a series, only the first terms need more than one double. */
#include "math/extended.h"

#include <math.h>
#include <stdbool.h>

static const gy_extended EIGHTH_TURN = {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55};
static const gy_extended OVER_3 = {0x1.5555555555555p-3, 0x1.5555555555555p-57}; /* 1 / 3! */
static const gy_extended OVER_4 = {0x1.5555555555555p-5, 0x1.5555555555555p-59};
static const gy_extended OVER_5 = {0x1.1111111111111p-7, 0x1.1111111111111p-63};

/* log((1 + s) / (1 - s)) = 2 (s + s^3 / 3 + s^5 / 5 + ...), and |s| stays under 0.18. */
gy_extended gy_logarithm(double x) {
    static const gy_extended LOG_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
    static const gy_extended THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
    int exponent = 0;
    double near_one = frexp(x, &exponent);
    if (near_one < M_SQRT1_2) {
        near_one *= 2;
        exponent--;
    }
    const gy_extended s =
        gy_over(gy_extend(near_one - 1), gy_plus(gy_extend(near_one), gy_extend(1)));
    const gy_extended square = gy_times(s, s);
    double rest = 0;
    for (int power = 27; power > 3; power -= 2) {
        rest = (rest + 1.0 / power) * square.high;
    }
    const gy_extended half =
        gy_plus(s, gy_times(gy_times(s, square), gy_plus(THIRD, gy_extend(rest))));
    return gy_plus(gy_times(LOG_2, gy_extend(exponent)), gy_plus(half, half));
}

gy_extended gy_square_root(double x) {
    const gy_extended root = gy_extend(sqrt(x));
    const double excess = gy_plus(gy_times(root, root), gy_extend(-x)).high;
    return gy_renormalized(root.high, -excess / (2 * root.high));
}

gy_extended gy_octant_step(int64_t order) {
    return gy_over(EIGHTH_TURN, gy_extend((double)order));
}

gy_extended_complex gy_step_from_one(gy_extended angle) {
#define FACTORS(j)                                                                                 \
    { -1.0 / ((j) * ((j)-1)), -1.0 / ((j) * ((j) + 1)) }
    static const double TERMS[][2] = {FACTORS(20), FACTORS(18), FACTORS(16), FACTORS(14),
                                      FACTORS(12), FACTORS(10), FACTORS(8)};
    enum { COUNT = sizeof TERMS / sizeof *TERMS, FOR_SMALL_ANGLES = 3 };
    const gy_extended square = gy_times(angle, angle);
    double rests[2] = {1, 1};
    for (int i = angle.high < 0.1 ? COUNT - FOR_SMALL_ANGLES : 0; i < COUNT; i++) {
        rests[0] = 1 + square.high * TERMS[i][0] * rests[0];
        rests[1] = 1 + square.high * TERMS[i][1] * rests[1];
    }
    gy_extended cosine = gy_plus(OVER_4, gy_extend(square.high * (-1.0 / 720) * rests[0]));
    gy_extended sine = gy_plus(OVER_5, gy_extend(square.high * (-1.0 / 5040) * rests[1]));
    cosine = gy_plus(gy_extend(-0.5), gy_times(square, cosine));
    sine = gy_plus(gy_negated(OVER_3), gy_times(square, sine));
    return (gy_extended_complex){.re = gy_times(square, cosine),
                                 .im = gy_plus(angle, gy_times(gy_times(angle, square), sine))};
}

gy_extended_complex gy_extended_root(int64_t k, int64_t order) {
    const int64_t quadrant = 4 * (k % order) / order;
    const int64_t steps = 8 * (k % order) - 2 * quadrant * order;
    const bool is_steep = steps > order;
    gy_extended_complex w = gy_step_from_one(
        gy_times(gy_octant_step(order), gy_extend((double)(is_steep ? 2 * order - steps : steps))));
    w.re = gy_plus(gy_extend(1), w.re);
    w = is_steep ? (gy_extended_complex){.re = w.im, .im = w.re} : w;
    for (int i = 0; i < quadrant; i++) {
        w = (gy_extended_complex){.re = gy_negated(w.im), .im = w.re};
    }
    return w;
}
