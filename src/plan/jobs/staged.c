/* Positions, and the division of a staged problem into two of lower rank. */
#include "plan/jobs/staged.h"

#include <stdlib.h>

#include "base/memory.h"

gy_reach gy_reach_of(int64_t extent, int64_t count, int64_t start, bool is_halved) {
    gy_reach reach = {.extent = extent, .count = count, .ranges = {{.count = count}}};
    if (start != GYRE_FFT_ORDER) {
        const int64_t first = (start % extent + extent) % extent;
        const int64_t before_wrap = count < extent - first ? count : extent - first;
        reach.ranges[0] = (gy_range){.number = first, .count = before_wrap};
        reach.ranges[1] = (gy_range){.element = before_wrap, .count = count - before_wrap};
    } else if (!is_halved && count < extent) {
        const int64_t negative = count / 2;
        reach.ranges[0].count = count - negative;
        reach.ranges[1] = (gy_range){count - negative, extent - negative, negative};
    }
    return reach;
}

bool gy_side_is_plain(const gy_staged *problem, gy_side side) {
    const gy_stages *stages = &problem->sides[side];
    bool is_plain = gy_is_native(&stages->format) && !stages->factor_type &&
                    stages->format.is_complex == gy_side_is_complex(problem->kind, side) &&
                    (side == GY_INPUT || (!problem->output && !problem->bands.count));
    for (int d = 0; d < problem->rank; d++) {
        is_plain &= gy_is_whole(&problem->axes[d].sides[side]);
    }
    return is_plain;
}

ptrdiff_t gy_pack_output(gy_staged *problem, int64_t row) {
    gy_format *format = &problem->sides[GY_OUTPUT].format;
    *format = gy_native_format(problem->precision, format->is_complex);
    problem->sides[GY_OUTPUT].is_scratch = problem->sides[GY_OUTPUT].is_cached = true;
    ptrdiff_t bytes = gy_unit_bytes(format);
    for (int d = problem->rank - 1; d >= 0; d--) {
        problem->axes[d].sides[GY_OUTPUT].strides.array = bytes;
        bytes *= d == problem->rank - 1 ? row : gy_stored_count(problem, d);
    }
    return bytes;
}

/* The order of the axes, by falling stride on a side. Those of one element come first. */
static void sort_axes(const gy_staged *problem, gy_side side, int order[GYRE_MAX_RANK]) {
    uint64_t keys[GYRE_MAX_RANK];
    for (int d = 0; d < problem->rank; d++) {
        keys[d] = (uint64_t)llabs(problem->axes[d].sides[side].strides.array) - 1;
        int at = d;
        for (; at > 0 && keys[order[at - 1]] < keys[d]; at--) {
            order[at] = order[at - 1];
        }
        order[at] = d;
    }
}

static int outermost_axis(const gy_staged *problem, gy_side side) {
    int order[GYRE_MAX_RANK] = {0};
    sort_axes(problem, side, order);
    const bool is_real = problem->kind == GYRE_R2C || problem->kind == GYRE_C2R;
    return order[is_real && order[0] == problem->rank - 1];
}

/* The outer half has the caller's array on `side`, and the inner half on the other. The work array
 * follows that order, so that the outer half's loops merge. Returns the bytes of one transform. */
static ptrdiff_t lay_out_work(const gy_staged *problem, int outer, gy_side side,
                              ptrdiff_t strides[GYRE_MAX_RANK]) {
    enum { CACHE_WAY_BYTES = 4096 };
    int order[GYRE_MAX_RANK] = {0};
    sort_axes(problem, side, order);
    const gy_format format = gy_native_format(problem->precision, problem->kind != GYRE_R2R);
    ptrdiff_t bytes = gy_unit_bytes(&format);
    for (int i = problem->rank - 1; i >= 0; i--) {
        if (order[i] != outer) {
            strides[order[i]] = bytes;
            bytes *= problem->axes[order[i]].sides[side].count;
        }
    }
    strides[outer] = bytes + (bytes % CACHE_WAY_BYTES ? 0 : GY_ALIGNMENT);
    return strides[outer] * problem->axes[outer].sides[!side].count;
}

/* Keeps the axes that `is_mine` marks, and loops over the others. `side` is the caller's array. */
static void make_half(const gy_staged *problem, const bool *is_mine, gy_side side,
                      const ptrdiff_t *work_strides, ptrdiff_t work_bytes, gy_staged *half) {
    const gy_side work = !side;
    *half = *problem;
    half->sides[work].format = gy_native_format(problem->precision, problem->kind != GYRE_R2R);
    half->sides[GY_OUTPUT].is_scratch = false;
    /* Separable factors go with their axis, and all others with the caller's array. */
    const bool keeps_factors = half->sides[work].separable;
    half->sides[work].factor_type = keeps_factors ? half->sides[work].factor_type : GYRE_NO_FACTORS;
    if (side == GY_INPUT) {
        half->output = GYRE_VALUES;
    } else {
        half->scale = 1;
    }
    for (int i = problem->loop_rank - 1; i >= 0; i--) {
        gy_strides *strides = &half->loops[i].strides[work];
        *strides = (gy_strides){work_bytes, keeps_factors * strides->factors};
        work_bytes *= problem->loops[i].count;
    }
    half->rank = 0;
    for (int d = 0; d < problem->rank; d++) {
        const gy_reach *reach = &problem->axes[d].sides[side];
        if (is_mine[d]) {
            half->axes[half->rank] = problem->axes[d];
            gy_strides *strides = &half->axes[half->rank++].sides[work].strides;
            *strides = (gy_strides){work_strides[d], keeps_factors * strides->factors};
        } else {
            gy_staged_loop loop = {.count = reach->count};
            loop.strides[work].array = work_strides[d];
            loop.strides[side].array = reach->strides.array;
            loop.strides[side].factors = half->sides[side].separable ? 0 : reach->strides.factors;
            half->loops[half->loop_rank++] = loop;
        }
    }
    if (!is_mine[problem->rank - 1] && problem->kind != GYRE_R2R) {
        half->kind = GYRE_C2C;
    }
}

int64_t gy_halve_staged(const gy_staged *problem, gy_staged halves[2]) {
    /* The real axis of C2R must come last, so there the outer half is the first. */
    const gy_side outer_side = problem->kind == GYRE_C2R ? GY_INPUT : GY_OUTPUT;
    const int outer = outermost_axis(problem, !outer_side);
    ptrdiff_t strides[GYRE_MAX_RANK] = {0};
    int64_t bytes = lay_out_work(problem, outer, outer_side, strides);
    int longest = 0;
    for (int d = 0; d < problem->rank; d++) {
        longest = problem->axes[d].n > problem->axes[longest].n ? d : longest;
    }
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        bool is_mine[GYRE_MAX_RANK] = {false};
        for (int d = 0; d < problem->rank; d++) {
            is_mine[d] = (d == outer) == (side == outer_side);
        }
        make_half(problem, is_mine, side, strides, bytes, &halves[side]);
        if (problem->algorithm >= GYRE_ALGORITHM_BLUESTEIN && !is_mine[longest]) {
            halves[side].algorithm = GYRE_ALGORITHM_AUTO;
        }
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        bytes *= problem->loops[i].count;
    }
    return bytes;
}
