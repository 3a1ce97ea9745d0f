/* Expresses each transform from real to real as a forward Fourier transform between two ports.
 * None uses a recurrence, so all are as accurate as that transform.
 *
 * With w = exp(-2 pi i / 8n), v the input with its even elements rising and its odd ones falling
 * from the end, and V the real transform of v:
 *   DCT2          y[k] - i y[n-k] = 2 w^(2k) V[k], and DCT3 is its transpose.
 *   DCT4, odd n   y[h+k] - i y[h-k] = 2 w^(n+2k) V[k] with h = (n-1)/2, once x[j] is negated where
 *                 j is 1 or 2 modulo 4.
 *   DCT4, even n  y[2k] - i y[n-1-2k] = 2 w^(4k) Z[k], Z being the complex transform of the n/2
 *                 numbers w^(4j+1) (x[2j] + i x[n-1-2j]).
 *   DCT1, DST1    The input is the real or the imaginary part of half a spectrum, and the output
 *                 is half of a period. The way through half that length needs a running sum.
 * The other sines are cosines with the odd elements of one side negated, and the other reversed. */
#include "plan/r2r.h"

#include <math.h>

typedef struct rewriting {
    gy_tables *tables;
    gy_step *step;
    int64_t n;
    bool is_sine, is_orthogonal;
} rewriting;

static const gy_walk ALL = {0, 1};
static const gy_walk FROM_ONE = {1, 1};
static const gy_factors ONE = {.constant = {1, 0}};
static const gy_factors ROOT_TWO = {.constant = {1, 0}, .has_root_two = true};
static const gy_factors HALF_ROOT_TWO = {.constant = {0.5, 0}, .has_root_two = true};

static bool is_sine(gyre_r2r_kind kind) {
    return kind >= GYRE_DST1 && kind <= GYRE_DST4;
}

static gy_factors powers_of_w(const rewriting *r, double constant, int64_t first, int64_t step) {
    return (gy_factors){
        .constant = {constant, 0}, .sign = -1, .order = 8 * r->n, .power = {first, step}};
}

static void use(const rewriting *r, gyre_kind kind, int64_t n) {
    r->step->transform = gy_transform_of(kind, n, -1);
}

/* One element, as a real number or as a real part. */
static gy_segment single(int64_t element, int64_t number, gy_factors factors) {
    return (gy_segment){
        .count = 1, .array = {{element, 1}}, .numbers = {{number, 1}}, .factors = factors};
}

/* Adds a segment of the side that a sine reverses. The parts then change places, so that the real
 * ones still rise: b + i a = i conj(a + i b). */
static void add_reversible(const rewriting *r, gy_port *port, gy_segment s) {
    if (r->is_sine && s.array[1].step) {
        const gy_walk re = s.array[0];
        const gy_walk im = s.array[1];
        const double turn = s.conjugates == (port == &r->step->store) ? 1 : -1;
        s.array[0] = (gy_walk){r->n - 1 - im.first, -im.step};
        s.array[1] = (gy_walk){r->n - 1 - re.first, -re.step};
        s.factors.constant = gy_product(s.factors.constant, (gy_complex){0, turn});
        s.conjugates = !s.conjugates;
    } else if (r->is_sine) {
        s.array[0].first = r->n - 1 - s.array[0].first;
    }
    gy_add_segment(r->tables, port, s);
}

/* The bins of a real transform: real parts at k, and imaginary parts at n - k. */
static void add_bins(const rewriting *r, gy_port *port, gy_factors dc, gy_factors others,
                     gy_factors nyquist, bool conjugates) {
    add_reversible(r, port, single(0, 0, dc));
    add_reversible(r, port,
                   (gy_segment){.count = (r->n - 1) / 2,
                                .array = {FROM_ONE, {r->n - 1, -1}},
                                .numbers = {FROM_ONE, FROM_ONE},
                                .factors = others,
                                .conjugates = conjugates});
    if (r->n % 2 == 0) {
        add_reversible(r, port, single(r->n / 2, r->n / 2, nyquist));
    }
}

/* The sequence v. If it alternates, x[j] is negated where j is 1 or 2 modulo 4. */
static void add_folded(const rewriting *r, gy_port *port, bool alternates) {
    const int64_t half = r->n / 2;
    const gy_factors signs = {.sign = 1, .order = 2, .power = ALL};
    const gy_factors last = {.constant = {alternates && half % 2 ? -1 : 1, 0}};
    gy_add_segment(r->tables, port,
                   (gy_segment){.count = half,
                                .array = {{0, 2}, {1, 2}},
                                .numbers = {ALL, {r->n - 1, -1}},
                                .factors = alternates ? signs : ONE,
                                .conjugates = r->is_sine != alternates});
    if (r->n % 2) {
        gy_add_segment(r->tables, port, single(r->n - 1, half, last));
    }
}

static void dct_1(const rewriting *r) {
    const int64_t ends = r->is_orthogonal;
    const gy_walk middle = {ends, 1};
    gy_segment reals = {.count = r->n - 2 * ends, .array = {middle}, .numbers = {middle}};
    use(r, GYRE_C2R, 2 * (r->n - 1));
    gy_add_segment(r->tables, &r->step->store, reals);
    reals.numbers[1] = middle;
    gy_add_segment(r->tables, &r->step->load, reals);
    for (int64_t end = 0; end < r->n && ends; end += r->n - 1) {
        gy_add_segment(r->tables, &r->step->load, single(end, end, ROOT_TWO));
        gy_add_segment(r->tables, &r->step->store, single(end, end, HALF_ROOT_TWO));
    }
}

static void dst_1(const rewriting *r) {
    use(r, GYRE_C2R, 2 * (r->n + 1));
    gy_add_segment(
        r->tables, &r->step->load,
        (gy_segment){.count = r->n, .array = {[1] = ALL}, .numbers = {FROM_ONE, FROM_ONE}});
    gy_add_segment(r->tables, &r->step->load, (gy_segment){.count = 2, .numbers = {{0, r->n + 1}}});
    gy_add_segment(r->tables, &r->step->store,
                   (gy_segment){.count = r->n, .array = {ALL}, .numbers = {FROM_ONE}});
}

static void type_2(const rewriting *r) {
    const gy_factors dc = r->is_orthogonal ? ROOT_TWO : (gy_factors){.constant = {2, 0}};
    use(r, GYRE_R2C, r->n);
    add_folded(r, &r->step->load, false);
    add_bins(r, &r->step->store, dc, powers_of_w(r, 2, 2, 2), ROOT_TWO, true);
}

static void type_3(const rewriting *r) {
    use(r, GYRE_C2R, r->n);
    add_bins(r, &r->step->load, r->is_orthogonal ? ROOT_TWO : ONE, powers_of_w(r, 1, 2, 2),
             ROOT_TWO, false);
    add_folded(r, &r->step->store, false);
}

static void type_4(const rewriting *r) {
    const int64_t half = r->n / 2;
    gy_segment pairs = {.count = half,
                        .array = {{0, 2}, {r->n - 1, -2}},
                        .numbers = {ALL, ALL},
                        .factors = powers_of_w(r, 1, 1, 4),
                        .conjugates = r->is_sine};
    if (r->n % 2) {
        use(r, GYRE_R2C, r->n);
        add_folded(r, &r->step->load, true);
        add_reversible(r, &r->step->store, single(half, 0, ROOT_TWO));
        pairs = (gy_segment){.count = half,
                             .array = {{half + 1, 1}, {half - 1, -1}},
                             .numbers = {FROM_ONE, FROM_ONE},
                             .factors = powers_of_w(r, 2, r->n + 2, 2)};
    } else {
        use(r, GYRE_C2C, half);
        gy_add_segment(r->tables, &r->step->load, pairs);
        pairs.factors = powers_of_w(r, 2, 0, 4);
    }
    pairs.conjugates = true;
    add_reversible(r, &r->step->store, pairs);
}

static void to_halfcomplex(const rewriting *r) {
    use(r, GYRE_R2C, r->n);
    add_bins(r, &r->step->store, ONE, ONE, ONE, false);
}

static void from_halfcomplex(const rewriting *r) {
    use(r, GYRE_C2R, r->n);
    add_bins(r, &r->step->load, ONE, ONE, ONE, true);
}

/* y[k] + i y[n-k] = (1 + i) X[k]. */
static void hartley(const rewriting *r) {
    use(r, GYRE_R2C, r->n);
    add_bins(r, &r->step->store, ONE, (gy_factors){.constant = {1, 1}}, ONE, false);
}

/* `offsets` is how far the first input and output lie from the centre of symmetry, in half steps.
 */
static const struct {
    void (*rewrite)(const rewriting *r);
    int offsets[2];
} KINDS[] = {[GYRE_DCT1] = {dct_1, {0, 0}},
             [GYRE_DCT2] = {type_2, {1, 0}},
             [GYRE_DCT3] = {type_3, {0, 1}},
             [GYRE_DCT4] = {type_4, {1, 1}},
             [GYRE_DST1] = {dst_1, {2, 2}},
             [GYRE_DST2] = {type_2, {1, 2}},
             [GYRE_DST3] = {type_3, {2, 1}},
             [GYRE_DST4] = {type_4, {1, 1}},
             [GYRE_TO_HALFCOMPLEX] = {.rewrite = to_halfcomplex},
             [GYRE_FROM_HALFCOMPLEX] = {.rewrite = from_halfcomplex},
             [GYRE_HARTLEY] = {.rewrite = hartley}};

static double fourier_entry(gy_tables *tables, const gy_step *step, int64_t k, int64_t j) {
    const gyre_r2r_kind kind = step->r2r.kind;
    const int64_t n = step->whole.n;
    const gy_complex w = gy_root(gy_roots_of(tables, n), j * k % n, 1);
    if (kind == GYRE_HARTLEY) {
        return w.re + w.im;
    }
    const int64_t bin = kind == GYRE_TO_HALFCOMPLEX ? k : j;
    const bool is_doubled = kind == GYRE_FROM_HALFCOMPLEX && 2 * bin % n != 0;
    return (is_doubled ? 2 : 1) * (2 * bin <= n ? w.re : w.im);
}

/* From the definition, since a product of the ports' factors would round more often. */
static double trigonometric_entry(gy_tables *tables, const gy_step *step, int64_t k, int64_t j) {
    const gyre_r2r_kind kind = step->r2r.kind;
    const int64_t period = gy_r2r_period(kind, step->whole.n);
    const int64_t from = 2 * j + KINDS[kind].offsets[GY_INPUT];
    const int64_t to = 2 * k + KINDS[kind].offsets[GY_OUTPUT];
    const gy_complex w = gy_root(gy_roots_of(tables, 4 * period), from * to % (4 * period), 1);
    const double weight = step->r2r.orthogonal ? M_SQRT2 : 1;
    return (is_sine(kind) ? w.im : w.re) * (from % period ? 2 : weight) *
           (to % period ? 1 : 1 / weight);
}

gy_step gy_r2r_step(gy_tables *tables, gy_transform whole, gy_r2r r2r) {
    gy_step step = gy_begin_rewrite(tables, gy_r2r_name(r2r.kind), whole, whole);
    step.r2r = r2r;
    step.entry = r2r.kind > GYRE_DST4 ? fourier_entry : trigonometric_entry;
    KINDS[r2r.kind].rewrite(&(rewriting){.tables = tables,
                                         .step = &step,
                                         .n = whole.n,
                                         .is_sine = is_sine(r2r.kind),
                                         .is_orthogonal = r2r.orthogonal});
    return step;
}
