/* Draws sizes and layouts. */
#include "draws.h"

#include <math.h>

int64_t draw_size(rng *r, int64_t low, int64_t high) {
    double ratio = (double)(high + 1) / (double)low;
    return min64(high, (int64_t)((double)low * pow(ratio, to_unit(draw_bits(r)))));
}

int64_t draw_length_near(rng *r, int64_t n) {
    int family = draw(r, 0, 5);
    while ((family == 0 && (n & (n - 1))) || (family <= 2 && largest_prime_factor(n) > 13) ||
           (family == 3 && largest_prime_factor(n) != n))
        n = family == 0 ? n & (n - 1) : n - 1;
    return n;
}

void shuffle(rng *r, int *order, int count) {
    for (int i = count - 1; i > 0; i--) {
        int j = draw(r, 0, i), kept = order[i];
        order[i] = order[j];
        order[j] = kept;
    }
}

void draw_nested_strides(rng *r, int axes, const int *order, const int64_t *counts,
                         int64_t *strides) {
    bool gaps = one_in(r, 3), backwards = one_in(r, 4);
    int64_t stride = gaps && one_in(r, 2) ? draw(r, 2, 3) : 1;
    for (int i = axes - 1; i >= 0; i--) {
        strides[order[i]] = backwards && one_in(r, 2) ? -stride : stride;
        stride *= counts[order[i]];
        if (gaps && one_in(r, axes > 4 ? axes : 2))
            stride += draw(r, 1, 9);
    }
}

void draw_threads(test_case *c, rng *r) {
    c->options.threads = one_in(r, 8) ? GYRE_ALL_CORES : draw(r, 1, 5);
    c->options.parallel_for = one_in(r, 4) ? backwards_for : NULL;
}

void draw_execution(test_case *c, rng *r) {
    enum { THREADED_POINTS = 30000 };
    case_draw_memory(c, r);
    if (one_in(r, 2))
        draw_threads(c, r);
    c->run_twice = one_in(r, 3) || case_length(c) * case_batch(c) > THREADED_POINTS;
    c->poisoned_count = one_in(r, 5);
}

void draw_in_storage(rng *r, gyre_storage *storage, double *bias) {
    *storage = (gyre_storage)draw(r, GYRE_STORAGE_NATIVE, GYRE_STORAGE_BF16);
    if (*storage == GYRE_STORAGE_U8)
        *bias = one_in(r, 8) ? 0 : -127.5;
    else
        *bias = one_in(r, 3) ? draw(r, -4, 4) / 8.0 : 0;
}

gyre_storage draw_out_storage(rng *r) {
    return one_in(r, 6) ? (gyre_storage)draw(r, GYRE_STORAGE_F16, GYRE_STORAGE_BF16)
                        : GYRE_STORAGE_NATIVE;
}

int64_t draw_start(rng *r, int64_t extent) {
    switch (draw(r, 0, 5)) {
    case 0:
        return 0;
    case 1:
        return -(extent / 2);
    case 2:
    case 3:
        return GYRE_FFT_ORDER;
    default:
        return draw(r, (int)(-2 * extent), (int)(2 * extent));
    }
}

void submit_drawn(test_case (*draw_case)(rng *r), void (*submit)(const test_case *c)) {
    for (int64_t i = 0; i < max64(settings.count, settings.only_case + 1); i++) {
        rng r = {.seed = mix(settings.seed, (uint64_t)i)};
        test_case c = draw_case(&r);
        submit(&c);
    }
}
