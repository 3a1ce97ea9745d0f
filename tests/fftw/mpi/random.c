/* Seeded random problems through FFTW's MPI interface, against the serial result. The layouts are
 * worked out here from FFTW's manual, and FFTW itself passes too, but for the plans that it lacks.
 * Prints the local sizes, which must be the same with both.
 * Usage: fftw_mpi_random FIRST COUNT */
#include <math.h>

#include "common.h"
#include "support/integers.h"
#include "support/memory.h"
#include "support/random.h"

enum { MOST_DIMS = 10, GUARD_BYTES = 64 };
typedef enum sort { C2C, R2C, C2R, R2R, TRANSPOSITION } sort;

/* Lengths count the side's elements, of `parts` reals each. */
typedef struct side {
    int parts, divided;
    bool is_swapped; /* the first two dimensions, in memory */
    ptrdiff_t block, start, count;
    ptrdiff_t lengths[MOST_DIMS], stored[MOST_DIMS];
} side;

typedef struct trial {
    uint64_t seed;
    sort sort;
    int rank, sign;
    ptrdiff_t n[MOST_DIMS], howmany;
    X(r2r_kind) kinds[MOST_DIMS];
    unsigned flags;
    bool is_in_place;
    side sides[2];
    size_t bytes; /* of each array */
} trial;

static int process, processes;

static void draw_shape(rng *r, trial *t) {
    t->sort = (sort)draw(r, C2C, TRANSPOSITION);
    t->rank = t->sort == TRANSPOSITION ? 2 : one_in(r, 5) ? draw(r, 4, MOST_DIMS) : draw(r, 2, 3);
    t->rank = t->sort == C2C && one_in(r, 3) ? 1 : t->rank;
    t->howmany = one_in(r, 2) ? 1 : draw(r, 2, t->rank < 3 && one_in(r, 4) ? 70 : 5);
    t->sign = one_in(r, 2) ? FFTW_FORWARD : FFTW_BACKWARD;
    for (int d = 0; d < t->rank; d++) {
        t->n[d] = t->rank > 3 ? draw(r, 1, d < 2 ? 5 : t->rank > 6 ? 2 : 4) : draw(r, 1, 19);
        t->n[d] = t->rank > 1 ? t->n[d] : t->n[d] * draw(r, 1, 40);
        t->kinds[d] = (X(r2r_kind))draw(r, FFTW_R2HC, FFTW_RODFT11);
        /* FFTW loses the factor of some real-to-real kinds at a length of 1. */
        t->n[d] += t->sort == R2R && t->n[d] == 1;
    }
    t->n[t->rank - 1] += t->n[t->rank - 1] == 1;
}

static side draw_side(rng *r, trial *t, bool is_output) {
    const bool is_halved = t->sort == R2C || t->sort == C2R;
    const bool is_real = t->sort != C2C && (!is_halved || (t->sort == C2R) == is_output);
    side s = {.parts = is_real ? 1 : 2};
    for (int d = 0; d < t->rank; d++) {
        const ptrdiff_t bins = is_halved && d == t->rank - 1 ? t->n[d] / 2 + 1 : t->n[d];
        s.lengths[d] = is_real ? t->n[d] : bins;
        s.stored[d] = is_halved && is_real && d == t->rank - 1 ? 2 * bins : s.lengths[d];
    }
    const bool is_flagged = t->rank > 1 && !(is_halved && is_real) && one_in(r, 2);
    t->flags |= !is_flagged ? 0 : is_output ? FFTW_MPI_TRANSPOSED_OUT : FFTW_MPI_TRANSPOSED_IN;
    s.divided = t->sort == TRANSPOSITION ? is_output : is_flagged;
    s.is_swapped = t->sort == TRANSPOSITION ? is_output != is_flagged : is_flagged;
    const int n = (int)s.lengths[s.divided];
    s.block = t->rank > 1 && one_in(r, 3) ? draw(r, (int)divide_up(n, processes), n + 2) : 0;
    return s;
}

/* FFTW 3.3.10 departs from its manual where one block holds all of the second dimension, and gets
 * C2R wrong between two different blocks of the first. */
static bool is_beyond_fftw(const trial *t) {
    bool is_beyond =
        t->sort == C2R && !t->sides[0].divided && t->sides[0].block != t->sides[1].block;
    for (const side *s = t->sides; s < t->sides + 2 && t->rank > 1; s++) {
        is_beyond |= s->lengths[1] <= max64(1, s->divided ? s->block : 0);
    }
    return is_beyond;
}

/* Returns the elements to allocate for a side, having checked the manual's blocks. */
static ptrdiff_t ask_for_slab(const trial *t, side *s) {
    const side *complex_side = &t->sides[t->sort != C2R];
    ptrdiff_t counts[2];
    ptrdiff_t starts[2];
    const ptrdiff_t elements = X(mpi_local_size_many_transposed)(
        t->rank, complex_side->lengths, t->howmany, s->divided ? 0 : s->block,
        s->divided ? s->block : 0, MPI_COMM_WORLD, counts, starts, counts + 1, starts + 1);
    s->count = counts[s->divided];
    s->start = starts[s->divided];
    const ptrdiff_t n = s->lengths[s->divided];
    const ptrdiff_t block = s->block ? s->block : divide_up(n, processes);
    CHECK(s->count == max64(0, min64(block, n - process * block)));
    CHECK(s->count == 0 || s->start == process * block);
    if (process == processes - 1 && !is_beyond_fftw(t)) {
        printf("%d: %td from %td\n", (int)t->seed, s->count, s->start);
    }
    return elements;
}

static trial draw_trial(uint64_t seed) {
    rng r = {seed, 0};
    trial t = {.seed = seed, .flags = FFTW_ESTIMATE};
    draw_shape(&r, &t);
    t.is_in_place = one_in(&r, 2);
    t.flags |= one_in(&r, 3) ? FFTW_DESTROY_INPUT : 0;
    t.sides[0] = draw_side(&r, &t, false);
    t.sides[1] = draw_side(&r, &t, true);
    return t;
}

static void ask_for_sizes(trial *t) {
    side *in = &t->sides[0];
    side *out = &t->sides[1];
    ptrdiff_t elements = 0;
    if (t->rank == 1) {
        elements = X(mpi_local_size_many_1d)(t->n[0], t->howmany, MPI_COMM_WORLD, t->sign, t->flags,
                                             &in->count, &in->start, &out->count, &out->start);
        CHECK(t->n[0] % (processes * processes) ||
              (in->count == t->n[0] / processes && out->count == in->count));
    } else {
        elements = ask_for_slab(t, in);
        elements = max64(elements, ask_for_slab(t, out));
    }
    t->bytes = (size_t)elements * sizeof(real) * (t->sort < R2R ? 2 : 1);
}

static X(plan) plan_together(const trial *t, void *in, void *out) {
    const ptrdiff_t a = t->sides[0].block;
    const ptrdiff_t b = t->sides[1].block;
    MPI_Comm all = MPI_COMM_WORLD;
    switch (t->sort) {
    case C2C:
        return X(mpi_plan_many_dft)(t->rank, t->n, t->howmany, a, b, in, out, all, t->sign,
                                    t->flags);
    case R2C:
        return X(mpi_plan_many_dft_r2c)(t->rank, t->n, t->howmany, a, b, in, out, all, t->flags);
    case C2R:
        return X(mpi_plan_many_dft_c2r)(t->rank, t->n, t->howmany, a, b, in, out, all, t->flags);
    case R2R:
        return X(mpi_plan_many_r2r)(t->rank, t->n, t->howmany, a, b, in, out, all, t->kinds,
                                    t->flags);
    default:
        return X(mpi_plan_many_transpose)(t->n[0], t->n[1], t->howmany, a, b, in, out, all,
                                          t->flags);
    }
}

static void execute_on(const trial *t, X(plan) plan, void *in, void *out) {
    if (t->sort == C2C) {
        X(mpi_execute_dft)(plan, in, out);
    } else if (t->sort == R2C) {
        X(mpi_execute_dft_r2c)(plan, in, out);
    } else if (t->sort == C2R) {
        X(mpi_execute_dft_c2r)(plan, in, out);
    } else {
        X(mpi_execute_r2r)(plan, in, out);
    }
}

static ptrdiff_t count_reals(const trial *t, const side *s) {
    ptrdiff_t count = t->howmany * s->parts;
    for (int d = 0; d < t->rank; d++) {
        count *= s->lengths[d];
    }
    return count;
}

/* Where this process has real number `index` of the whole packed side, or -1. */
static ptrdiff_t locate(const trial *t, const side *s, ptrdiff_t index) {
    ptrdiff_t step = t->howmany * s->parts;
    ptrdiff_t place = index % step;
    ptrdiff_t indices[MOST_DIMS] = {0};
    index /= step;
    for (int d = t->rank - 1; d >= 0; d--) {
        indices[d] = index % s->lengths[d];
        index /= s->lengths[d];
    }
    indices[s->divided] -= s->start;
    for (int i = t->rank - 1; i >= 0; i--) {
        const int d = i < 2 && s->is_swapped ? 1 - i : i;
        place += indices[d] * step;
        step *= d == s->divided ? s->count : s->stored[d];
    }
    return indices[s->divided] >= 0 && indices[s->divided] < s->count ? place : -1;
}

static void transform_serially(const trial *t, sort which, void *in, void *out) {
    int n[MOST_DIMS] = {0};
    for (int d = 0; d < t->rank; d++) {
        n[d] = (int)t->n[d];
    }
    const int many = (int)t->howmany;
    const int rank = which == TRANSPOSITION ? 0 : t->rank;
    const int copies = which == TRANSPOSITION ? (int)count_reals(t, t->sides) : many;
    const unsigned flags = FFTW_ESTIMATE;
#define SIDES in, NULL, many, 1, out, NULL, many, 1
    X(plan)
    plan = which == C2C   ? X(plan_many_dft)(rank, n, many, SIDES, t->sign, flags)
           : which == R2C ? X(plan_many_dft_r2c)(rank, n, many, SIDES, flags)
           : which == C2R ? X(plan_many_dft_c2r)(rank, n, many, SIDES, flags)
                          : X(plan_many_r2r)(rank, n, copies, SIDES, t->kinds, flags);
    X(execute)(plan);
    X(destroy_plan)(plan);
}

/* That of C2R is the spectrum of real numbers. */
static real *draw_signal(const trial *t) {
    const ptrdiff_t count = count_reals(t, &t->sides[t->sort == C2R]);
    real *signal = allocate_zeros(count, sizeof *signal);
    for (ptrdiff_t i = 0; i < count; i++) {
        signal[i] = (real)(to_unit(mix(t->seed, (uint64_t)i)) - 0.5);
    }
    if (t->sort != C2R) {
        return signal;
    }
    real *spectrum = allocate_zeros(count_reals(t, t->sides), sizeof *spectrum);
    transform_serially(t, R2C, signal, spectrum);
    free(signal);
    return spectrum;
}

static bool is_near(const trial *t, const real *out, const real *expected) {
    double sums[3] = {0, 0, 0}; /* the squares of the difference and of `expected`, and the count */
    const ptrdiff_t count = count_reals(t, &t->sides[1]);
    for (ptrdiff_t i = 0; i < count; i++) {
        const ptrdiff_t at = locate(t, &t->sides[1], i);
        if (at >= 0) {
            sums[0] += pow((double)out[at] - expected[i], 2);
            sums[1] += pow(expected[i], 2);
            sums[2]++;
        }
    }
    MPI_Allreduce(MPI_IN_PLACE, sums, 3, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    const double bound =
        t->sort == TRANSPOSITION ? 0 : allowed_distance((double)count / (double)t->howmany);
    return sums[2] == (double)count && sqrt(sums[0] / sums[1]) <= bound;
}

/* Returns what is wrong, or NULL. */
static const char *find_fault(const trial *t, X(plan) plan, real *in, real *out, bool are_new) {
    real *signal = draw_signal(t);
    for (ptrdiff_t i = count_reals(t, t->sides) - 1; i >= 0; i--) {
        const ptrdiff_t at = locate(t, t->sides, i);
        if (at >= 0) {
            in[at] = signal[i];
        }
    }
    void *original = memcpy(dirty_memory(t->bytes), in, t->bytes);
    if (are_new) {
        execute_on(t, plan, in, out);
    } else {
        X(execute)(plan);
    }
    real *expected = allocate_zeros(count_reals(t, &t->sides[1]), sizeof *expected);
    transform_serially(t, t->sort, signal, expected);
    const bool keeps_input = in != out && t->sort != C2R && !(t->flags & FFTW_DESTROY_INPUT);
    const char *fault = is_near(t, out, expected) ? NULL : "the result is wrong";
    if (keeps_input && memcmp(original, in, t->bytes) != 0) {
        fault = "the input has changed";
    }
    if (!is_dirty((char *)in + t->bytes, GUARD_BYTES) ||
        !is_dirty((char *)out + t->bytes, GUARD_BYTES)) {
        fault = "it wrote past the local size";
    }
    free(signal);
    free(original);
    free(expected);
    return fault;
}

static bool passes(uint64_t seed) {
    trial t = draw_trial(seed);
    if (!is_gyre() && is_beyond_fftw(&t)) {
        return true;
    }
    ask_for_sizes(&t);
    real *arrays[4];
    for (int i = 0; i < COUNT(arrays); i++) {
        arrays[i] = dirty_memory(t.bytes + GUARD_BYTES);
    }
    const int apart = !t.is_in_place;
    X(plan) plan = plan_together(&t, arrays[0], arrays[apart]);
    const int first = seed % 2 ? 2 : 0;
    const char *fault = plan ? find_fault(&t, plan, arrays[first], arrays[first + apart], first)
                        : is_gyre() ? "there is no plan"
                                    : NULL;
    if (fault) {
        fprintf(stderr,
                "problem %d, process %d of %d: %s\n  sort %d, rank %d, howmany %td, flags %#x, "
                "blocks %td and %td, lengths %td and %td\n",
                (int)seed, process, processes, fault, t.sort, t.rank, t.howmany, t.flags,
                t.sides[0].block, t.sides[1].block, t.n[0], t.n[1]);
    }
    X(destroy_plan)(plan);
    for (int i = 0; i < COUNT(arrays); i++) {
        free(arrays[i]);
    }
    return !fault;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    CHECK(argc == 3);
    MPI_Comm_rank(MPI_COMM_WORLD, &process);
    MPI_Comm_size(MPI_COMM_WORLD, &processes);
    X(mpi_init)();
    const uint64_t first = strtoull(argv[1], NULL, 10);
    int failures = 0;
    for (uint64_t seed = first; seed < first + strtoull(argv[2], NULL, 10); seed++) {
        failures += !passes(seed);
    }
    X(mpi_cleanup)();
    MPI_Finalize();
    return failures != 0;
}
