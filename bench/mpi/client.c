/* An ordinary client of FFTW-MPI, which drop_in.py runs on each library in turn. For each case it
 * prints the least time and a weighted sum of the output.
 * Usage: client ROUNDS WISDOM_FILE CASE...      A case is as in "r2c 128x128x128 3 transposed". */
#include <fftw3-mpi.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef SINGLE
#define X(name) fftwf_##name
typedef float real;
#else
#define X(name) fftw_##name
typedef double real;
#endif

#define ALL MPI_COMM_WORLD

enum { MOST_DIMS = 8 };

typedef struct mpi_case {
    const char *text;
    int rank;
    ptrdiff_t n[MOST_DIMS], howmany;
    unsigned flags;
    bool is_in_place;
    ptrdiff_t reals;                /* to allocate */
    ptrdiff_t counts[2], starts[2]; /* of the input and the output, in reals */
} mpi_case;

static bool is_kind(const mpi_case *c, const char *kind) {
    return strncmp(c->text, kind, strlen(kind)) == 0;
}

static mpi_case read_case(const char *text) {
    mpi_case c = {.text = text, .is_in_place = strstr(text, "in-place") != NULL};
    char *rest = strchr(text, ' ');
    while (rest && c.rank < MOST_DIMS && (c.rank == 0 || *rest == 'x')) {
        c.n[c.rank++] = strtol(rest + 1, &rest, 10);
    }
    c.howmany = rest ? strtol(rest, NULL, 10) : 0;
    if (c.howmany < 1) {
        fprintf(stderr, "cannot read the case '%s'\n", text);
        exit(EXIT_FAILURE);
    }
    if (strstr(text, "transposed")) {
        c.flags = is_kind(&c, "c2r") ? FFTW_MPI_TRANSPOSED_IN : FFTW_MPI_TRANSPOSED_OUT;
    }
    c.flags |= strstr(text, "scrambled") ? FFTW_MPI_SCRAMBLED_OUT : 0;
    return c;
}

static void lay_out(mpi_case *c) {
    ptrdiff_t n[MOST_DIMS];
    memcpy(n, c->n, sizeof n);
    n[c->rank - 1] =
        is_kind(c, "r2c") || is_kind(c, "c2r") ? n[c->rank - 1] / 2 + 1 : n[c->rank - 1];
    const ptrdiff_t parts = is_kind(c, "r2r") || is_kind(c, "transpose") ? 1 : 2;
    ptrdiff_t counts[2];
    ptrdiff_t starts[2];
    c->reals =
        parts * (c->rank == 1
                     ? X(mpi_local_size_many_1d)(*n, c->howmany, ALL, FFTW_FORWARD, c->flags,
                                                 counts, starts, counts + 1, starts + 1)
                     : X(mpi_local_size_many_transposed)(c->rank, n, c->howmany, 0, 0, ALL, counts,
                                                         starts, counts + 1, starts + 1));
    const bool is_turned[2] = {c->flags & FFTW_MPI_TRANSPOSED_IN,
                               (c->flags & FFTW_MPI_TRANSPOSED_OUT) || c->rank == 1 ||
                                   is_kind(c, "transpose")};
    for (int side = 0; side < 2; side++) {
        ptrdiff_t plane = parts * c->howmany;
        for (int d = 0; d < c->rank && c->rank > 1; d++) {
            plane *= d == is_turned[side] ? 1 : n[d];
        }
        c->counts[side] = counts[is_turned[side]] * plane;
        c->starts[side] = starts[is_turned[side]] * plane;
    }
}

static X(plan) make_plan(const mpi_case *c, void *in, void *out) {
    X(r2r_kind) kinds[MOST_DIMS];
    for (int d = 0; d < MOST_DIMS; d++) {
        kinds[d] = FFTW_REDFT10;
    }
    const unsigned flags = c->flags | FFTW_MEASURE;
#define ARRAYS c->howmany, 0, 0, in, out, ALL
    return is_kind(c, "c2c")   ? X(mpi_plan_many_dft)(c->rank, c->n, ARRAYS, FFTW_FORWARD, flags)
           : is_kind(c, "r2c") ? X(mpi_plan_many_dft_r2c)(c->rank, c->n, ARRAYS, flags)
           : is_kind(c, "c2r") ? X(mpi_plan_many_dft_c2r)(c->rank, c->n, ARRAYS, flags)
           : is_kind(c, "r2r") ? X(mpi_plan_many_r2r)(c->rank, c->n, ARRAYS, kinds, flags)
           : is_kind(c, "transpose") ? X(mpi_plan_many_transpose)(c->n[0], c->n[1], ARRAYS, flags)
                                     : NULL;
}

/* From -1/2 to 1/2, and with no period that a transform would pick out. */
static real noise_at(ptrdiff_t index) {
    const unsigned long long once = (unsigned long long)index * 0x9E3779B97F4A7C15U;
    return (real)((double)(((once ^ once >> 29) * 0xBF58476D1CE4E5B9U) >> 40) * 0x1p-24 - 0.5);
}

/* Over the root of the sum of squares. A scrambled order is the library's own, so it gets 0. */
static double weighted_sum(const mpi_case *c, const real *out) {
    const ptrdiff_t last = c->n[c->rank - 1];
    const ptrdiff_t row = 2 * (last / 2 + 1) * c->howmany;
    const bool has_padding = is_kind(c, "c2r");
    double sums[2] = {0, 0};
    for (ptrdiff_t i = 0; i < c->counts[1]; i++) {
        const double value = has_padding && i % row >= last * c->howmany ? 0 : out[i];
        sums[0] += value * noise_at(-c->starts[1] - i);
        sums[1] += value * value;
    }
    MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_DOUBLE, MPI_SUM, ALL);
    return c->flags & FFTW_MPI_SCRAMBLED_OUT ? 0 : sums[0] / sqrt(sums[1]);
}

static void time_case(const char *text, long rounds, bool reports) {
    mpi_case c = read_case(text);
    lay_out(&c);
    real *original = X(alloc_real)((size_t)c.reals);
    real *in = X(alloc_real)((size_t)c.reals);
    real *out = c.is_in_place ? in : X(alloc_real)((size_t)c.reals);
    X(plan) plan = original && in && out ? make_plan(&c, in, out) : NULL;
    if (!plan) {
        fprintf(stderr, "no plan for '%s'\n", text);
        exit(EXIT_FAILURE);
    }
    for (ptrdiff_t i = 0; i < c.counts[0]; i++) {
        original[i] = noise_at(c.starts[0] + i);
    }
    double least = INFINITY;
    for (long round = 0; round < rounds; round++) {
        memcpy(in, original, (size_t)c.counts[0] * sizeof *in);
        MPI_Barrier(ALL);
        double seconds = -MPI_Wtime();
        X(execute)(plan);
        seconds += MPI_Wtime();
        MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, ALL);
        least = fmin(least, seconds);
    }
    const double sum = weighted_sum(&c, out);
    if (reports) {
        printf("%.9f %.17g\n", least, sum);
    }
    X(destroy_plan)(plan);
    X(free)(original);
    X(free)(in);
    X(free)(c.is_in_place ? NULL : out);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: client ROUNDS WISDOM_FILE CASE...\n", stderr);
        return EXIT_FAILURE;
    }
    int process = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(ALL, &process);
    X(mpi_init)();
    if (process == 0) {
        puts(X(version));
        X(import_wisdom_from_filename)(argv[2]);
    }
    X(mpi_broadcast_wisdom)(ALL);
    for (int i = 3; i < argc; i++) {
        time_case(argv[i], strtol(argv[1], NULL, 10), process == 0);
    }
    X(mpi_gather_wisdom)(ALL);
    if (process == 0) {
        X(export_wisdom_to_filename)(argv[2]);
    }
    X(mpi_cleanup)();
    MPI_Finalize();
}
