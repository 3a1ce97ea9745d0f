/* Draws random cases, to show whether the list's results hold off the list. */
#include "random_cases.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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
    bench_case drawn = packed_case;
    drawn.rank = 1;
    drawn.in.columns = drawn.out.columns = from->columns;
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

/* Most problems are small, so that a thousand take minutes. The rest reach past the caches. */
enum { FEWEST_POINTS = 16, MOST_SMALL_POINTS = 1 << 17, MOST_POINTS = 1 << 21 };
static const double large_share = 0.025;

static size_t random_index(uint64_t *state, size_t count) {
    return (size_t)(random_fraction(state) * (double)count);
}

#define PICK(state, choices) ((choices)[random_index(state, COUNT_OF(choices))])

/* In each list of choices, repeats give the weights. */
static void draw_transform(uint64_t *state, bench_case *drawn, int64_t points) {
    static const gyre_kind kinds[] = {GYRE_C2C, GYRE_C2C, GYRE_C2C, GYRE_R2C,
                                      GYRE_R2C, GYRE_C2R, GYRE_C2R, GYRE_R2R};
    static const int ranks[] = {1, 1, 1, 1, 1, 1, 1, 2, 2, 3};
    static const length_class classes[] = {POWER_OF_TWO, POWER_OF_TWO, SMOOTH, SMOOTH, ANY_CLASS};
    drawn->kind = PICK(state, kinds);
    if (drawn->kind == GYRE_R2R)
        drawn->r2r_kind = (gyre_r2r_kind)(GYRE_DCT1 + random_index(state, GYRE_HARTLEY));
    drawn->precision = random_fraction(state) < 0.5 ? GYRE_F32 : GYRE_F64;
    drawn->rank = PICK(state, ranks);
    length_class lengths = PICK(state, classes);
    for (int left = drawn->rank; left > 0; left--) {
        /* Within a factor of two of an equal share, and the last takes what remains. */
        double share = fmax(2, pow((double)points, 1.0 / left));
        double spread = left > 1 ? 2 : 1;
        int64_t n = draw_length(state, lengths, (int64_t)fmax(2, share / spread),
                                (int64_t)(share * spread));
        drawn->shape[drawn->rank - left] = n;
        points /= n;
    }
}

/* Leaves the batch at about the number of `transforms`. */
static const char *draw_layout(uint64_t *state, bench_case *drawn, int64_t transforms) {
    enum { SINGLE, ROWS, COLUMNS, CHANNELS, STRIDED };
    static const int layouts[] = {SINGLE, ROWS, ROWS, COLUMNS, CHANNELS, STRIDED};
    static const int channel_counts[] = {2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8};
    static const int steps[] = {2, 2, 3, 4, -1, -1, -2};
    drawn->batch = transforms;
    switch (PICK(state, layouts)) {
    case SINGLE:
        drawn->batch = 1;
        return "single";
    case ROWS:
        return "rows";
    case COLUMNS:
        drawn->in.columns = drawn->out.columns = true;
        return "columns";
    case CHANNELS: {
        int channels = PICK(state, channel_counts);
        drawn->groups = transforms > channels ? transforms / channels : 1;
        drawn->batch = drawn->groups * channels;
        /* At times the channels are separated or joined on the way. */
        double sides = random_fraction(state);
        drawn->in.columns = sides < 0.9;
        drawn->out.columns = sides > 0.1;
        return "channels";
    }
    default: {
        int step = PICK(state, steps);
        double sides = random_fraction(state);
        drawn->in.step = sides < 0.6 ? step : 1;
        drawn->out.step = sides > 0.4 ? step : 1;
        return "strided";
    }
    }
}

case_list draw_problems(int count, uint64_t seed) {
    case_list list = {0};
    uint64_t state = seed * UINT64_C(0x9E3779B97F4A7C15);
    for (int i = 0; i < count; i++) {
        int64_t points = random_fraction(&state) < large_share
                             ? random_size(&state, MOST_SMALL_POINTS, MOST_POINTS)
                             : random_size(&state, FEWEST_POINTS, MOST_SMALL_POINTS);
        int64_t transforms = random_size(&state, 2, (int64_t)pow((double)points, 0.7));
        bench_case drawn = packed_case;
        const char *layout = draw_layout(&state, &drawn, transforms);
        snprintf(drawn.family, sizeof drawn.family, "%s", layout);
        draw_transform(&state, &drawn, points / drawn.batch);
        append_case(&list, &drawn);
    }
    return list;
}
