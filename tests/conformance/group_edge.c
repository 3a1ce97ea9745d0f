/* Inputs that have broken other FFT libraries. */
#include <inttypes.h>
#include <math.h>

#include "arrays.h"
#include "check.h"
#include "same_bits.h"

/* A transform with a known answer. Arrays list reals in memory order, and go on with zeros. */
typedef struct known_answer {
    gyre_kind kind;
    gyre_direction direction;
    shape shape;
    double input[24];
    double output[8];
    int first_output; /* the reals that `output` skips */
    int in_length;
    gyre_scaling scaling;
    bool constant; /* every output equals the first */
} known_answer;

#define HALF_ROOT_2 0.70710678118654752
#define LOW (HALF_ROOT_2 - 0.5)
#define HIGH (HALF_ROOT_2 + 0.5)

// clang-format off
static const known_answer known_answers[] = {
    {GYRE_R2C, GYRE_FORWARD, {1, {4}, 1}, {1, 2, 3, 4}, .output = {10, 0, -2, 2, -2, 0}},
    {GYRE_R2C, GYRE_INVERSE, {1, {4}, 1}, {1, 2, 3, 4}, .output = {10, 0, -2, -2, -2, 0}},
    {GYRE_C2R, GYRE_INVERSE, {1, {4}, 1}, {10, 0, -2, 2, -2, 0}, .output = {4, 8, 12, 16}},
    {GYRE_C2R, GYRE_FORWARD, {1, {4}, 1}, {10, 0, -2, 2, -2, 0}, .output = {4, 16, 12, 8}},
    {GYRE_C2R, GYRE_INVERSE, {1, {8}, 1}, {0, 0, 0, 1, 0, 2, 0, 3, 0, 4},
     .output = {0, -HIGH, 0.5, -LOW, 0, LOW, -0.5, HIGH}, .scaling = GYRE_SCALE_BY_N},
    {GYRE_C2R, GYRE_INVERSE, {1, {8192}, 1}, {1, 100}, .output = {1}, .constant = true},
    {GYRE_C2R, GYRE_INVERSE, {1, {4, 4}, 1},
     {0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8, 0, 9, 0, 0, 0, 1, 0},
     .output = {-24, -8, 0, 8}, .first_output = 4},
    {GYRE_R2C, GYRE_FORWARD, {1, {4}, 1}, {0, 1, 2, 3, 4, 5, 6, 7},
     .output = {6, 0, -2, 2, -2, 0}, .in_length = 8},
    {GYRE_C2R, GYRE_FORWARD, {1, {1}, 1},
     {0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8, 0, 9, 0}, .output = {0}, .in_length = 10},
};
// clang-format on

static verdict compare_with_answer(const arrays *a, const known_answer *known) {
    double tolerance = a->precision == GYRE_F32 ? 2e-6 : 4e-15;
    /* Of a plane, only one row is known. */
    int64_t count = known->shape.lengths[1] ? known->shape.lengths[1] : a->sides[OUTPUT].high;
    for (int64_t i = 0; i < count; i++) {
        int64_t at = known->first_output + i;
        double got = load_real(arrays_at(a, OUTPUT, 0, at), a->precision);
        double expected = known->output[known->constant ? 0 : i];
        if (!(fabs(got - expected) <= tolerance * fmax(1, fabs(expected))))
            return suite_fail("real %" PRId64 " of the output is %.17g, not %.17g", at, got,
                              expected);
    }
    return arrays_check_gaps(a);
}

static verdict check_known_answer(const test_case *c, const void *context) {
    const known_answer *known = context;
    arrays a;
    verdict result = arrays_open(&a, c);
    if (result == PASSED) {
        arrays_blank(&a);
        for (int64_t i = 0; i < a.sides[INPUT].high; i++)
            store_real(arrays_at(&a, INPUT, 0, i), a.precision,
                       i < COUNT(known->input) ? known->input[i] : 0);
        result = arrays_execute(&a);
    }
    if (result == PASSED)
        result = compare_with_answer(&a, known);
    arrays_close(&a);
    return result;
}

static void known_values(gyre_precision precision) {
    for (int i = 0; i < COUNT(known_answers); i++) {
        const known_answer *known = &known_answers[i];
        test_case c =
            case_packed(variant_of(known->kind, precision, known->direction), known->shape);
        c.problem.in_lengths[0] = known->in_length;
        c.options.scaling = known->scaling;
        c.workspace = WORKSPACE_LENT;
        c.at_end = true;
        suite_submit(&c, check_known_answer, known);
    }
}

/* Out of place, every case has its input in read-only pages. */
static void read_only_input(gyre_precision precision) {
    int c2r = variant_of(GYRE_C2R, precision, GYRE_INVERSE);
    test_case cases[] = {
        case_packed(c2r, (shape){1, {2, 2}, 1}), case_packed(c2r, (shape){1, {4, 4, 4}, 1}),
        case_packed(variant_of(GYRE_C2C, precision, GYRE_FORWARD), (shape){1, {32768}, 1})};
    for (int i = 0; i < COUNT(cases); i++) {
        submit_case(&cases[i]);
        cases[i].options.placement = GYRE_OUT_OF_PLACE;
        submit_case(&cases[i]);
    }
}

/* The square of an index outgrows 31 bits at 46341, and 32 bits at 65536. */
static void large_primes(void) {
    static const int64_t primes[] = {211, 46349, 65537, 1000003};
    for (int i = 0; i < COUNT(primes); i++)
        for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
            test_case c = case_packed(variant_of(GYRE_C2C, precision, GYRE_FORWARD),
                                      (shape){1, {primes[i]}, 1});
            submit_case(&c);
            c.options.algorithm = GYRE_ALGORITHM_BLUESTEIN;
            c.run_twice = true;
            submit_case(&c);
        }
}

/* `kind` is 0 unless the variant is one of R2R. */
static test_case packed_line(int variant, gyre_r2r_kind kind, shape s) {
    test_case c = case_packed(variant, s);
    case_set_r2r_kind(&c, 0, kind);
    return c;
}

static void odd_input_strides(int variant, gyre_r2r_kind kind) {
    static const int64_t lengths[] = {5, 16, 60, 211, 1024};
    for (int i = 0; i < COUNT(lengths); i++)
        for (int stride = -1; stride <= 0; stride++)
            for (int axis = 0; axis < 2; axis++) {
                test_case c = packed_line(variant, kind, (shape){3, {lengths[i]}, 1});
                *case_stride(&c, INPUT, axis) *= stride;
                submit_case(&c);
            }
}

static void poisoned_neighbours(int variant, gyre_r2r_kind kind) {
    for (int64_t n = 255; n <= 256; n++) {
        test_case c = packed_line(variant, kind, (shape){18, {n}, 1});
        submit_poisoned_rows(&c);
    }
}

/* Only the CPU has guard pages, so elsewhere a few of these cases serve, as tests of tails. */
static void at_unmapped_page(int variant, gyre_r2r_kind kind, int64_t n, int64_t batch) {
    static int64_t count;
    /* Of the two directions, one runs on rows and one on columns. */
    bool rows = (n + variant) % 2 || batch == 1;
    test_case c = packed_line(variant, kind, (shape){rows ? batch : 1, {n}, rows ? 1 : batch});
    c.at_end = true;
    c.workspace = WORKSPACE_LENT;
    if (count++ % (settings.device.type == GYRE_CPU ? 1 : 101) == 0)
        submit_case(&c);
}

static void arrays_at_unmapped_pages(void) {
    for (int64_t n = 1; n <= 70; n++)
        for (int variant = 0; variant < VARIANTS; variant++)
            for (int64_t batch = 1; batch <= 19; batch++)
                at_unmapped_page(variant, 0, n, batch);
}

/* The kinds share the variants and the batches among them, so as not to outnumber all else. */
static void r2r_edges(gyre_r2r_kind kind) {
    rng r = {.seed = mix(settings.seed, kind)};
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        int variant = variant_of(GYRE_R2R, precision, (gyre_direction)draw(&r, 0, 1));
        test_case read_only = packed_line(variant, kind, (shape){1, {32768}, 1});
        read_only.options.placement = GYRE_OUT_OF_PLACE;
        submit_case(&read_only);
        poisoned_neighbours(variant, kind);
    }
    odd_input_strides(draw(&r, VARIANTS, VARIANTS_WITH_R2R - 1), kind);
    for (int64_t n = kind == GYRE_DCT1 ? 2 : 1; n <= 70; n++)
        for (int64_t batch = 1; batch <= 19; batch++)
            at_unmapped_page(draw(&r, VARIANTS, VARIANTS_WITH_R2R - 1), kind, n, batch);
}

static void overlapping_frames(int64_t count) {
    test_case c =
        case_packed(variant_of(GYRE_R2C, GYRE_F32, GYRE_FORWARD), (shape){count, {800}, 1});
    c.problem.loops[0].in_stride = 4;
    c.input_period = 251;
    c.options.placement = GYRE_OUT_OF_PLACE;
    submit_case(&c);
}

void group_edge(void) {
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        known_values(precision);
        read_only_input(precision);
    }
    for (int variant = 0; variant < VARIANTS; variant++) {
        odd_input_strides(variant, 0);
        poisoned_neighbours(variant, 0);
    }
    test_case cube =
        case_packed(variant_of(GYRE_R2C, GYRE_F64, GYRE_FORWARD), (shape){1, {35, 35, 35}, 1});
    cube.shift = 1;
    submit_case(&cube);
    large_primes();
    overlapping_frames(1000);
    arrays_at_unmapped_pages();
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++)
        r2r_edges(kind);
}

void group_large_edge(void) {
    test_case longest =
        case_packed(variant_of(GYRE_R2C, GYRE_F64, GYRE_FORWARD), (shape){1, {1 << 27}, 1});
    longest.signal = SIGNAL_TONE;
    submit_case(&longest);

    overlapping_frames(5524996); /* over 2^32 elements, and 16.5 GiB of output */
}
