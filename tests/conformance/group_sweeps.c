/* Packed shapes: every short length, a spread of long ones, planes, forced algorithms, R2R. */
#include "check.h"
#include "reference_r2r.h"

enum {
    LAST_SWEPT_LENGTH = 2048,
    LONGEST_ON_ALL_BINS = 300000, /* for random input; longer lengths take the analytic signals */
    BATCH_ELEMENTS = 1 << 20      /* the most in a batch of long transforms */
};

static rng rng_for(shape s, int salt) {
    uint64_t seed = mix(settings.seed, (uint64_t)salt);
    int64_t fields[] = {s.rows, s.lengths[0], s.lengths[1], s.lengths[2], s.columns};
    for (int i = 0; i < COUNT(fields); i++)
        seed = mix(seed, (uint64_t)fields[i]);
    return (rng){.seed = seed};
}

/* Of a precision's two directions, one runs in place and the other not, and one is scaled. */
static test_case varied_case(int variant, shape s) {
    test_case c = case_packed(variant, s);
    rng both = rng_for(s, VARIANTS + variant / 2), r = rng_for(s, variant);
    c.in_place = one_in(&both, 2) == (variant % 2 == 1);
    if (one_in(&both, 2) == (variant % 2 == 1))
        case_draw_scaling(&c, &r);
    if (c.in_place && case_is_halved(&c) && one_in(&r, 2))
        case_pad_real_rows(&c);
    else if (one_in(&r, 6))
        c.options.layout = GYRE_SPLIT;
    case_draw_memory(&c, &r);
    return c;
}

enum { SINGLE, ROWS, NARROW_COLUMNS, WIDE_COLUMNS, ARRANGEMENTS };

/* Batches fall below, on and past every count of vector lanes, and leave every tail. */
static shape arranged(int arrangement, int64_t n, int salt) {
    shape s = {.lengths = {n}};
    rng r = rng_for(s, salt);
    int most = (int)max64(BATCH_ELEMENTS / n, 2);
    if (arrangement == ROWS)
        s.rows = min64(most, draw(&r, 2, n <= 256 ? 70 : 20));
    else if (arrangement == NARROW_COLUMNS)
        s.columns = min64(most, draw(&r, 2, 7));
    else if (arrangement == WIDE_COLUMNS)
        s.columns = min64(most, draw(&r, 8, n <= 256 ? 80 : 36));
    if (s.columns && n <= 256 && one_in(&r, 3))
        s.rows = draw(&r, 2, 3);
    return s;
}

/* The kind changes slowest, so that one reference serves the cases that follow each other. */
static void sweep_length(int64_t n) {
    for (int variant = 0; variant < VARIANTS; variant++)
        for (int arrangement = 0; arrangement < ARRANGEMENTS; arrangement++) {
            test_case c = varied_case(variant, arranged(arrangement, n, variant / 2));
            submit_case(&c);
        }
}

void group_lengths(void) {
    for (int64_t n = 1; n <= LAST_SWEPT_LENGTH; n++)
        sweep_length(n);
}

/* Gives half of the variants each signal, or with `sparse` one variant of each kind. */
static void sweep_analytic(int64_t n, bool sparse) {
    shape s = {.lengths = {n}};
    rng r = rng_for(s, 0);
    for (int first = 0; first < VARIANTS; first += 4) {
        int flip = draw(&r, 0, 3);
        static const int order[] = {0, 3, 1, 2}; /* each pair has both precisions and directions */
        for (int i = 0; i < 4; i += sparse ? 3 : 1) {
            test_case c = varied_case(first + (order[i] ^ flip), s);
            c.signal = i < 2 ? SIGNAL_PRODUCT : SIGNAL_TONE;
            c.options.threads = draw(&r, 1, 2);
            submit_case(&c);
        }
    }
}

/* A length on random input, alone in each variant, and in one batch for each kind and precision. */
static void sweep_long(int64_t n, gyre_algorithm algorithm) {
    for (int variant = 0; variant < VARIANTS; variant++) {
        rng r = rng_for((shape){.lengths = {n}}, variant);
        test_case alone = varied_case(variant, arranged(SINGLE, n, 0));
        int arrangement = variant % 2 ? ROWS : draw(&r, NARROW_COLUMNS, WIDE_COLUMNS);
        test_case batch =
            varied_case(variant ^ (int)(n % 3 == 0), arranged(arrangement, n, variant));
        alone.options.algorithm = batch.options.algorithm = algorithm;
        submit_case(&alone);
        if (one_in(&r, (int)divide_up(n, 8192)) || one_in(&r, 4))
            submit_case(&batch);
    }
}

void group_spread(void) {
    // clang-format off
    static const int64_t lengths[] = {
        /* powers of two */
        1 << 12, 1 << 13, 1 << 14, 1 << 15, 1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 21,
        1 << 22,
        /* smooth */
        2304, 3000, 6144, 10000, 30030, 44100, 48000, 100000, 248832, 720720, 1000000,
        /* odd and smooth */
        2187, 3125, 15015, 16807, 28561, 59049, 161051, 255255, 531441, 1953125,
        /* primes, with p - 1 smooth and not */
        2053, 4099, 7681, 10007, 12289, 40961, 100003, 131071, 786433, 1048583,
        /* prime squares and cubes */
        47 * 47, 17 * 17 * 17, 101 * 101, 199 * 199, 211 * 211, 1009 * 1009,
        /* a prime times a smooth number */
        2 * 1031, 2 * 10007, 3 * 4099, 17 * 1024, 64 * 257, 2 * 65537, 2 * 500009, 4096 * 251,
        /* two large primes */
        59 * 61, 127 * 131, 211 * 223, 2 * 227 * 229, 1013 * 1019};
    // clang-format on
    for (int i = 0; i < COUNT(lengths); i++)
        if (lengths[i] <= LONGEST_ON_ALL_BINS)
            sweep_long(lengths[i], GYRE_ALGORITHM_AUTO);
        else
            sweep_analytic(lengths[i], false);
}

static void sweep_shape(shape s, gyre_algorithm algorithm) {
    for (int variant = 0; variant < VARIANTS; variant++) {
        test_case c = varied_case(variant, s);
        c.options.algorithm = algorithm;
        submit_case(&c);
    }
}

void group_planes(void) {
    static const int64_t sides[] = {1, 2, 3, 4, 5, 8, 12, 15, 16, 17, 32, 35, 64};
    for (int i = 0; i < COUNT(sides); i++)
        for (int j = 0; j < COUNT(sides); j++) {
            int64_t third = sides[(i + 2 * j) % COUNT(sides)];
            sweep_shape((shape){1, {sides[i], sides[j]}, 1}, GYRE_ALGORITHM_AUTO);
            sweep_shape((shape){2 + i + j, {sides[i], sides[j]}, 1}, GYRE_ALGORITHM_AUTO);
            sweep_shape((shape){1 + j % 2, {sides[i], sides[j], third}, 1}, GYRE_ALGORITHM_AUTO);
        }
    static const shape larger[] = {
        {1, {128, 128}, 1},   {3, {256, 256}, 1},    {1, {1024, 1024}, 1}, {1, {480, 640}, 1},
        {1, {243, 625}, 1},   {2, {211, 223}, 1},    {1, {3, 32768}, 1},   {1, {32768, 3}, 1},
        {1, {10007, 6}, 1},   {1, {100, 120}, 3},    {2, {32, 48}, 19},    {1, {64, 64, 64}, 1},
        {2, {30, 45, 50}, 1}, {1, {4, 256, 512}, 1}, {1, {37, 41, 43}, 1}, {1, {16, 16, 16}, 5}};
    for (int i = 0; i < COUNT(larger); i++)
        sweep_shape(larger[i], GYRE_ALGORITHM_AUTO);
}

enum { LAST_FULLY_FORCED = 256 };

/* Past the short lengths, each algorithm gets one variant of each kind. */
static void force_algorithms(int64_t n) {
    rng r = rng_for((shape){.lengths = {n}}, 0);
    for (int first = 0; first < VARIANTS; first += 4)
        for (int forced = GYRE_ALGORITHM_BUTTERFLIES; forced <= GYRE_ALGORITHM_RADER; forced++) {
            int chosen = draw(&r, 0, 3);
            for (int i = 0; i < 4; i++) {
                int arrangement = (chosen + i + (int)n) % ARRANGEMENTS;
                test_case c = varied_case(first + i, arranged(arrangement, n, first + i));
                c.options.algorithm = (gyre_algorithm)forced;
                if (i == chosen || (n <= LAST_FULLY_FORCED && is_servable(&c)))
                    submit_case(&c);
            }
        }
}

/* The rounding of a constant has the same sign on every axis, so it adds up, while the bound for so
 * few points hardly grows. `kind` is 0 unless the variant is one of R2R. */
static void sweep_equal_axes(int variant, gyre_r2r_kind kind, int64_t n, int rank) {
    test_case c = case_packed(variant, (shape){1, {n}, 1});
    int64_t points = 1;
    c.problem.rank = rank;
    for (int d = 0; d < rank; d++, points *= n) {
        c.problem.dims[d] = (gyre_dim){n, points, points};
        case_set_r2r_kind(&c, d, kind);
    }
    c.problem.loop_rank = 1;
    c.problem.loops[0] = (gyre_dim){1 + 1000 / points, points, points};
    for (int i = 0; i < (kind ? 2 : 1) * (GYRE_ALGORITHM_RADER + 1); i++) {
        c.options.algorithm = (gyre_algorithm)(i % (GYRE_ALGORITHM_RADER + 1));
        c.options.orthogonal = i > GYRE_ALGORITHM_RADER;
        submit_case(&c);
    }
}

static void sweep_many_short_axes(gyre_kind kind, gyre_r2r_kind r2r_kind, int64_t n) {
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        int variant = variant_of(kind, precision, GYRE_FORWARD);
        sweep_equal_axes(variant, r2r_kind, n, 3);
        if (n <= 4)
            sweep_equal_axes(variant, r2r_kind, n, GYRE_MAX_RANK);
    }
}

void group_algorithms(void) {
    for (int64_t n = 1; n <= LAST_SWEPT_LENGTH; n++)
        force_algorithms(n);
    static const int64_t lengths[] = {4096, 15015, 10007, 199 * 199, 65536, 65537, 100000};
    static const shape planes[] = {{2, {16, 12}, 1},   {1, {7, 11, 13}, 1}, {1, {17, 1, 19}, 3},
                                   {1, {199, 26}, 1},  {3, {5, 211}, 1},    {1, {211, 4}, 1},
                                   {1, {2, 3, 2}, 20}, {1, {128, 128}, 1}};
    for (int forced = GYRE_ALGORITHM_BUTTERFLIES; forced <= GYRE_ALGORITHM_RADER; forced++) {
        for (int i = 0; i < COUNT(lengths); i++)
            sweep_long(lengths[i], (gyre_algorithm)forced);
        for (int i = 0; i < COUNT(planes); i++)
            sweep_shape(planes[i], (gyre_algorithm)forced);
    }
    for (int64_t n = 2; n <= 36; n++)
        sweep_many_short_axes(GYRE_C2C, 0, n);
}

/* ---- Real to real ---- */

enum { LAST_SWEPT_R2R = 260, LAST_FORCED_R2R = 40 };

/* The direction is drawn, and the kind named so that `kind` is computed: one reference serves. */
static test_case r2r_line(gyre_r2r_kind kind, gyre_precision precision, int arrangement, int64_t n,
                          rng *r) {
    int variant = variant_of(GYRE_R2R, precision, (gyre_direction)draw(r, 0, 1));
    test_case c = varied_case(variant, arranged(arrangement, n, draw(r, 0, 1 << 20)));
    case_set_r2r_kind(&c, 0, kind);
    return c;
}

static void sweep_short_r2r(gyre_r2r_kind kind, int64_t n, rng *r) {
    int first = draw(r, 0, ARRANGEMENTS - 1);
    for (int i = 0; i < ARRANGEMENTS; i++)
        for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
            test_case c = r2r_line(kind, precision, (first + i) % ARRANGEMENTS, n, r);
            c.options.orthogonal = i >= ARRANGEMENTS / 2;
            submit_case(&c);
        }
    for (int forced = GYRE_ALGORITHM_BUTTERFLIES; forced <= GYRE_ALGORITHM_RADER; forced++) {
        gyre_precision precision = (gyre_precision)draw(r, GYRE_F32, GYRE_F64);
        test_case c = r2r_line(kind, precision, draw(r, 0, ARRANGEMENTS - 1), n, r);
        c.options.algorithm = (gyre_algorithm)forced;
        if (n <= LAST_FORCED_R2R || one_in(r, 8))
            submit_case(&c);
    }
}

/* Alone in both precisions, and in one batch. */
static void sweep_long_r2r(gyre_r2r_kind kind, int64_t n, rng *r) {
    bool orthogonal = one_in(r, 2);
    test_case cases[3];
    cases[0] = r2r_line(kind, GYRE_F32, SINGLE, n, r);
    cases[1] = r2r_line(kind, GYRE_F64, SINGLE, n, r);
    gyre_precision precision = (gyre_precision)draw(r, GYRE_F32, GYRE_F64);
    cases[2] = r2r_line(kind, precision, draw(r, ROWS, WIDE_COLUMNS), n, r);
    for (int i = 0; i < (n <= LONGEST_ON_ALL_BINS ? 3 : 2); i++) {
        cases[i].options.orthogonal = orthogonal;
        cases[i].options.threads = draw(r, 1, 2);
        submit_case(&cases[i]);
    }
}

/* With a kind of 0, each dimension draws its own. */
static void submit_r2r_plane(shape s, gyre_r2r_kind kind, rng *r) {
    test_case c = varied_case(draw(r, VARIANTS, VARIANTS_WITH_R2R - 1), s);
    case_draw_r2r_kinds(&c, r);
    for (int d = 0; d < c.problem.rank && kind; d++)
        case_set_r2r_kind(&c, d, kind);
    submit_case(&c);
}

static void sweep_r2r_planes(rng *r) {
    static const int64_t sides[] = {1, 2, 3, 4, 5, 8, 9, 12, 16, 17, 32, 35};
    for (int i = 0; i < COUNT(sides); i++)
        for (int j = 0; j < COUNT(sides); j++)
            for (int repeat = 0; repeat < 2; repeat++) {
                int64_t third = sides[draw(r, 0, COUNT(sides) - 1)];
                submit_r2r_plane((shape){1, {sides[i], sides[j]}, 1}, 0, r);
                submit_r2r_plane((shape){2 + i + j, {sides[i], sides[j]}, 1}, 0, r);
                submit_r2r_plane((shape){1 + repeat, {sides[i], sides[j], third}, 1}, 0, r);
            }
    /* The blocks of image and video codecs. */
    for (int kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++)
        for (int64_t n = 4; n <= 32; n *= 2)
            for (int repeat = 0; repeat < 6; repeat++)
                submit_r2r_plane((shape){draw(r, 1, 40), {n, n}, 1}, (gyre_r2r_kind)kind, r);
    submit_r2r_plane((shape){1, {512, 512}, 1}, GYRE_DCT2, r);
    submit_r2r_plane((shape){1, {512, 512}, 1}, GYRE_DCT3, r);
    static const shape larger[] = {{3, {128, 128}, 1}, {1, {240, 320}, 1},   {2, {211, 223}, 1},
                                   {1, {3, 32768}, 1}, {1, {32768, 3}, 1},   {1, {10007, 6}, 1},
                                   {1, {100, 120}, 3}, {1, {30, 45, 50}, 1}, {1, {16, 16, 16}, 5}};
    for (int i = 0; i < COUNT(larger); i++)
        for (int repeat = 0; repeat < 2; repeat++)
            submit_r2r_plane(larger[i], 0, r);
}

void group_r2r(void) {
    /* These are the lengths that decide the algorithm: smooth, odd, prime, and mixtures. */
    static const int64_t for_all[] = {512,   1000,  1024,  2048,     4096,    6000,
                                      16384, 65536, 729,   1155,     15015,   509,
                                      1031,  7681,  10007, 2 * 1031, 4 * 257, 47 * 47};
    /* The reference takes a second or so for each of these, so they go to a few kinds each. */
    static const int64_t for_some[] = {1 << 18, 1 << 20, 100000, 248832,
                                       59049,   255255,  65537,  131071};
    rng r = {.seed = settings.seed};
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++) {
        for (int64_t n = kind == GYRE_DCT1 ? 2 : 1; n <= LAST_SWEPT_R2R; n++)
            sweep_short_r2r(kind, n, &r);
        for (int i = 0; i < COUNT(for_all); i++)
            sweep_long_r2r(kind, for_all[i] + r2r_excess(kind), &r);
        for (int i = 0; i < COUNT(for_some); i++)
            if ((settings.seed + kind + (uint64_t)i) % 4 == 0)
                sweep_long_r2r(kind, for_some[i] + r2r_excess(kind), &r);
    }
    sweep_r2r_planes(&r);
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++)
        for (int64_t n = kind == GYRE_DCT1 ? 2 : 1; n <= 12; n++)
            sweep_many_short_axes(GYRE_R2R, kind, n);
}

void group_large(void) {
    // clang-format off
    static const int64_t lengths[] = {
        /* powers of two */
        1 << 23, 1 << 24, 1 << 25, 1 << 26, 1 << 27,
        /* smooth, even and odd */
        10000000, 100000000, 14348907, 48828125,
        /* primes */
        16777259, 67108859,
        /* with large prime factors */
        4099 * 4099, 2 * 8388617, 61 << 20, 4099 * 8209, 11579 * 11587};
    // clang-format on
    for (int i = 0; i < COUNT(lengths); i++)
        sweep_analytic(lengths[i], lengths[i] > 1 << 24);
    sweep_shape((shape){1, {4096, 4096}, 1}, GYRE_ALGORITHM_AUTO);
    sweep_shape((shape){1, {256, 256, 256}, 1}, GYRE_ALGORITHM_AUTO);
}
