/* Draws cases of each family, to show whether the list's results hold off the list. */
#include <stdio.h>
#include <string.h>

#include "cases.h"

typedef enum length_class { POWER_OF_TWO, SMOOTH, ROUGH, ANY_CLASS } length_class;

typedef struct family {
    const char *name;
    length_class lengths; /* of three cases in four */
    length_class other_lengths;
    int64_t shortest, longest; /* in points of one transform */
    int64_t smallest_batch, largest_batch;
    double real_share;
    int highest_rank;
    bool columns;
} family;

static const family families[] = {
    {"single", POWER_OF_TWO, SMOOTH, 16, 32768, 1, 1, 0, 1, false},
    {"batched", POWER_OF_TWO, SMOOTH, 8, 32768, 4, 2048, 0, 1, false},
    {"large", SMOOTH, POWER_OF_TWO, 65536, 4194304, 1, 2, 0, 1, false},
    {"mixed", SMOOTH, SMOOTH, 60, 131072, 1, 32, 0, 1, false},
    {"prime", ROUGH, ROUGH, 17, 100000, 1, 256, 0, 1, false},
    {"real", SMOOTH, ANY_CLASS, 64, 262144, 1, 512, 1, 1, false},
    {"columns", SMOOTH, POWER_OF_TWO, 32, 4096, 16, 512, 0.3, 1, true},
    {"multidim", SMOOTH, POWER_OF_TWO, 2048, 4194304, 1, 3, 0.5, 3, false},
};

enum { BATCH_POINTS_LIMIT = 1 << 21 };

static int64_t draw_length(uint64_t *state, length_class wanted, int64_t low, int64_t high) {
    for (int64_t n = random_size(state, low, high);; n--) {
        if (wanted == POWER_OF_TWO && (n & (n - 1)) != 0)
            continue;
        int64_t factor = largest_prime_factor(n);
        if ((wanted != SMOOTH || factor <= 7) && (wanted != ROUGH || factor > 13))
            return n;
    }
}

/* Draws the batch last, so that it can keep the arrays small. */
static bench_case draw_case(uint64_t *state, const family *from) {
    bench_case drawn = {.rank = 1, .columns = from->columns};
    snprintf(drawn.family, sizeof drawn.family, "%s", from->name);
    if (random_fraction(state) < from->real_share)
        drawn.kind = random_fraction(state) < 0.6 ? GYRE_R2C : GYRE_C2R;
    drawn.precision = random_fraction(state) < 0.6 ? GYRE_F32 : GYRE_F64;
    length_class lengths = random_fraction(state) < 0.75 ? from->lengths : from->other_lengths;
    if (from->highest_rank > 1)
        drawn.rank = (int)random_size(state, 2, from->highest_rank);

    int64_t points = 0;
    while (points < from->shortest || points > from->longest) {
        points = 1;
        for (int d = 0; d < drawn.rank; d++) {
            drawn.shape[d] = drawn.rank == 1
                                 ? draw_length(state, lengths, from->shortest, from->longest)
                                 : draw_length(state, lengths, 16, drawn.rank == 2 ? 4096 : 256);
            points *= drawn.shape[d];
        }
    }
    drawn.batch = random_size(state, from->smallest_batch, from->largest_batch);
    while (drawn.batch > from->smallest_batch && drawn.batch * points > BATCH_POINTS_LIMIT)
        drawn.batch /= 2;
    return drawn;
}

static bool contains(const case_list *list, const bench_case *subject) {
    case_label label = label_case(subject, ' ');
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(label_case(&list->cases[i], ' ').text, label.text) == 0)
            return true;
    return false;
}

case_list draw_cases(const case_list *listed, int count, uint64_t seed) {
    case_list drawn = {0};
    for (size_t f = 0; f < COUNT_OF(families); f++) {
        /* A sequence for each family, so that a larger count keeps the earlier cases. */
        uint64_t state = (seed * COUNT_OF(families) + f) * UINT64_C(0x9E3779B97F4A7C15);
        for (int found = 0; found < count;) {
            bench_case subject = draw_case(&state, &families[f]);
            if (contains(listed, &subject) || contains(&drawn, &subject))
                continue;
            append_case(&drawn, &subject);
            found++;
        }
    }
    return drawn;
}
