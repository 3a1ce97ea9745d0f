/* Real transforms by way of others. */
#include "plan/real.h"

static const gy_walk ALL = {0, 1};
static const gy_walk FROM_ONE = {1, 1};

/* With w as the root of order n, the factor is -i w^k / 2 on the way to the bins. On the way back
 * it is +i w^k / 2, which leaves half of the right value. */
static gy_step halved(gy_tables *tables, gy_transform whole, int64_t length) {
    (void)length;
    const bool to_real = whole.kind == GYRE_C2R;
    const int64_t half = whole.n / 2;
    gy_step step = gy_begin_rewrite(tables, gy_halving.name, whole,
                                    gy_transform_of(GYRE_C2C, half, whole.sign));
    gy_add_segment(tables, to_real ? &step.store : &step.load,
                   (gy_segment){.count = half, .array = {{0, 2}, {1, 2}}, .numbers = {ALL, ALL}});
    gy_add_segment(tables, to_real ? &step.load : &step.store,
                   (gy_segment){.count = half,
                                .array = {ALL, ALL},
                                .numbers = {ALL, ALL},
                                .factors = {.constant = {0, to_real ? 0.5 : -0.5},
                                            .sign = whole.sign,
                                            .order = whole.n,
                                            .power = ALL},
                                .mirrors = true});
    step.load.scale = to_real ? 2 : 1;
    return step;
}

/* C2R is twice the real part of the transform of its bins, with DC halved and zeros above. */
static gy_step widened(gy_tables *tables, gy_transform whole, int64_t length) {
    (void)length;
    gy_transform wide = whole;
    wide.kind = GYRE_C2C;
    gy_step step = gy_begin_rewrite(tables, gy_widening.name, whole, wide);
    gy_segment reals = {.count = whole.inputs, .array = {ALL}, .numbers = {ALL, ALL}};
    gy_segment dc = {.count = 1, .array = {ALL, ALL}, .numbers = {ALL}};
    gy_segment bins = {
        .count = whole.outputs - 1, .array = {FROM_ONE, FROM_ONE}, .numbers = {FROM_ONE, FROM_ONE}};
    const bool to_real = whole.kind == GYRE_C2R;
    if (to_real) {
        dc = reals;
        dc.count = 1;
        dc.factors.constant.re = 0.5;
        reals.count = whole.n;
        bins.count = whole.inputs - 1;
        step.store.scale = 2;
    }
    gy_add_segment(tables, to_real ? &step.store : &step.load, reals);
    gy_add_segment(tables, to_real ? &step.load : &step.store, dc);
    gy_add_segment(tables, to_real ? &step.load : &step.store, bins);
    return step;
}

/* The inverse transform of reals is the conjugate of the forward one. C2R goes through Hartley's
 * transform, which is its own inverse: for the bins a + i b, let R be the forward transform of the
 * reals that are a - sign b at k and a + sign b at n - k. Then x[k] + i x[n-k] = (1 + i) R[k]. */
static gy_step as_forward_r2c(gy_tables *tables, gy_transform whole, int64_t length) {
    (void)length;
    const gy_walk falling = {whole.n - 1, -1};
    gy_step step = gy_begin_rewrite(tables, gy_forward_r2c.name, whole,
                                    gy_transform_of(GYRE_R2C, whole.n, -1));
    if (whole.kind == GYRE_R2C) {
        gy_add_segment(tables, &step.store,
                       (gy_segment){.count = whole.n / 2 + 1,
                                    .array = {ALL, ALL},
                                    .numbers = {ALL, ALL},
                                    .conjugates = whole.sign > 0});
        return step;
    }
    const gy_segment dc = {.count = 1, .array = {ALL}, .numbers = {ALL}};
    gy_add_segment(tables, &step.load, dc);
    gy_add_segment(tables, &step.load,
                   (gy_segment){.count = whole.n / 2,
                                .array = {FROM_ONE, FROM_ONE},
                                .numbers = {FROM_ONE, falling},
                                .factors = {.constant = {1, 1}},
                                .conjugates = whole.sign < 0});
    gy_add_segment(tables, &step.store, dc);
    gy_add_segment(tables, &step.store,
                   (gy_segment){.count = whole.n / 2,
                                .array = {FROM_ONE, falling},
                                .numbers = {FROM_ONE, FROM_ONE},
                                .factors = {.constant = {1, 1}}});
    return step;
}

const gy_rewrite gy_halving = {.name = "halved", .apply = halved};
const gy_rewrite gy_widening = {.name = "widened", .apply = widened};
const gy_rewrite gy_forward_r2c = {.name = "odd real", .apply = as_forward_r2c};
