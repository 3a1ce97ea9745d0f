/* What sets the kinds of real transform apart, as a table. */
#include "plan/r2r_kind.h"

static const struct {
    const char *name;
    gyre_r2r_kind inverse;
    bool has_weights;
    int period_factor, period_offset;
    int energy_of_one[2]; /* plain and orthogonal */
} KINDS[] = {
    [0] = {"", 0, false, 1, 0, {1, 1}},
    [GYRE_DCT1] = {"dct1", GYRE_DCT1, true, 2, -2, {0, 0}},
    [GYRE_DCT2] = {"dct2", GYRE_DCT3, true, 2, 0, {4, 2}},
    [GYRE_DCT3] = {"dct3", GYRE_DCT2, true, 2, 0, {1, 2}},
    [GYRE_DCT4] = {"dct4", GYRE_DCT4, false, 2, 0, {2, 2}},
    [GYRE_DST1] = {"dst1", GYRE_DST1, false, 2, 2, {4, 4}},
    [GYRE_DST2] = {"dst2", GYRE_DST3, true, 2, 0, {4, 2}},
    [GYRE_DST3] = {"dst3", GYRE_DST2, true, 2, 0, {1, 2}},
    [GYRE_DST4] = {"dst4", GYRE_DST4, false, 2, 0, {2, 2}},
    [GYRE_TO_HALFCOMPLEX] = {"r2hc", GYRE_FROM_HALFCOMPLEX, false, 1, 0, {1, 1}},
    [GYRE_FROM_HALFCOMPLEX] = {"hc2r", GYRE_TO_HALFCOMPLEX, false, 1, 0, {1, 1}},
    [GYRE_HARTLEY] = {"dht", GYRE_HARTLEY, false, 1, 0, {1, 1}},
};

gy_r2r gy_r2r_normal(gyre_r2r_kind kind, gyre_direction direction, bool orthogonal) {
    return (gy_r2r){direction == GYRE_FORWARD ? kind : KINDS[kind].inverse,
                    orthogonal && KINDS[kind].has_weights};
}

int64_t gy_r2r_period(gyre_r2r_kind kind, int64_t n) {
    return KINDS[kind].period_factor * n + KINDS[kind].period_offset;
}

int64_t gy_r2r_core_length(gyre_r2r_kind kind, int64_t n) {
    return n + KINDS[kind].period_offset / 2;
}

int gy_r2r_energy_of_one(gy_r2r r2r) {
    return KINDS[r2r.kind].energy_of_one[r2r.orthogonal];
}

const char *gy_r2r_name(gyre_r2r_kind kind) {
    return KINDS[kind].name;
}
