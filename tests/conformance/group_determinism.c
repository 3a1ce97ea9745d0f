/* The same bits whatever the threads, the alignment and the other rows of the batch. */
#include "check.h"
#include "same_bits.h"

/* One direction of each kind and precision, in place or not. */
static void for_variants(shape s, gyre_algorithm algorithm, rng *r,
                         void (*submit)(const test_case *)) {
    for (int variant = 0; variant < VARIANTS_WITH_R2R; variant += 2) {
        test_case c = case_packed(variant + draw(r, 0, 1), s);
        case_draw_r2r_kinds(&c, r);
        c.options.algorithm = algorithm;
        while (!is_servable(&c))
            case_draw_r2r_kinds(&c, r);
        c.in_place = one_in(r, 2);
        c.options.layout = one_in(r, 5) ? GYRE_SPLIT : GYRE_INTERLEAVED;
        if (one_in(r, 2))
            case_draw_scaling(&c, r);
        submit(&c);
    }
}

void group_determinism(void) {
    rng r = {.seed = settings.seed};
    /* Each is over 1 MiB even as f32 reals, so that threads are worth using. */
    static const shape threaded[] = {{1, {1 << 19}, 1}, {1, {273375}, 1},    {1, {262147}, 1},
                                     {5, {65536}, 1},   {301, {1024}, 1},    {1201, {255}, 1},
                                     {1301, {211}, 1},  {40001, {7}, 1},     {1, {512}, 601},
                                     {1, {100000}, 3},  {7, {67}, 600},      {1, {512, 600}, 1},
                                     {70, {64, 64}, 1}, {1, {64, 64, 72}, 1}};
    for (int i = 0; i < COUNT(threaded); i++)
        for_variants(threaded[i], GYRE_ALGORITHM_AUTO, &r, submit_same_bits);

    static const int64_t lengths[] = {1,  2,   3,   4,   8,   15,   16,   17,   30,   64,
                                      97, 128, 211, 255, 422, 1000, 1024, 1155, 4096, 10007};
    for (int i = 0; i < COUNT(lengths); i++) {
        int64_t n = lengths[i];
        shape shapes[] = {{18, {n}, 1}, {5, {n}, 1}, {1, {n}, 4}, {1, {n}, 19}, {6, {3, n}, 1}};
        for_variants((shape){1, {n}, 1}, GYRE_ALGORITHM_AUTO, &r, submit_same_bits);
        for (int s = 0; s < COUNT(shapes); s++) {
            for_variants(shapes[s], GYRE_ALGORITHM_AUTO, &r, submit_poisoned_rows);
            if (n <= 1024)
                for_variants(shapes[s], GYRE_ALGORITHM_AUTO, &r, submit_same_bits);
        }
    }
    for (int forced = GYRE_ALGORITHM_BUTTERFLIES; forced <= GYRE_ALGORITHM_RADER; forced++) {
        for_variants((shape){21001, {13}, 1}, (gyre_algorithm)forced, &r, submit_same_bits);
        for_variants((shape){18, {13}, 1}, (gyre_algorithm)forced, &r, submit_poisoned_rows);
    }
    /* One long tile, whose passes the threads share in uneven pieces. */
    static const int64_t long_columns[] = {14850, 2 * 15015, 19683, 2 * 10007};
    for (int i = 0; i < COUNT(long_columns); i++)
        for (int64_t columns = 2; columns <= 8; columns *= 2)
            for_variants((shape){1, {long_columns[i]}, columns}, GYRE_ALGORITHM_AUTO, &r,
                         submit_same_bits);
    for_variants((shape){5, {65536}, 1}, GYRE_ALGORITHM_AUTO, &r, submit_poisoned_rows);
}
