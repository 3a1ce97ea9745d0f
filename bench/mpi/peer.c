/* FFTW-MPI in either precision: its layout of a case, its plans and its wisdom. */
#include "peer.h"

#include <err.h>
#include <errno.h>
#include <fftw3-mpi.h>
#include <limits.h>
#include <stdlib.h>

#define IN_PRECISION(precision, name, ...)                                                         \
    ((precision) == GYRE_F32 ? fftwf_##name(__VA_ARGS__) : fftw_##name(__VA_ARGS__))
#define PLAN_IN_PRECISION(precision, name, ...)                                                    \
    ((precision) == GYRE_F32 ? (void *)fftwf_##name(__VA_ARGS__) : (void *)fftw_##name(__VA_ARGS__))

enum { END_OF_WISDOM = '\f' }; /* follows each precision's text in the file */

int this_process(void) {
    int process;
    MPI_Comm_rank(MPI_COMM_WORLD, &process);
    return process;
}

void start_fftw(void) {
    fftwf_mpi_init();
    fftw_mpi_init();
}

void stop_fftw(void) {
    fftwf_mpi_cleanup();
    fftw_mpi_cleanup();
}

/* The slab from `start` on along `divided`, which is also the outermost dimension in memory. */
static gyre_mpi_box slab(int rank, const ptrdiff_t *lengths, int divided, ptrdiff_t start,
                         ptrdiff_t count) {
    gyre_mpi_box box = {0};
    int64_t stride = 1;
    for (int d = rank - 1; d >= 0; d--) {
        if (d == divided)
            continue;
        box.count[d] = lengths[d];
        box.strides[d] = stride;
        stride *= lengths[d];
    }
    box.start[divided] = start;
    box.count[divided] = count;
    box.strides[divided] = stride;
    return box;
}

gyre_mpi_problem lay_out_as_fftw(const mpi_case *subject, size_t *capacity) {
    const bench_case *transform = &subject->transform;
    int rank = transform->rank;
    int last = rank - 1;
    bool is_real = transform->kind != GYRE_C2C;
    bool is_inverse = transform->kind == GYRE_C2R;
    gyre_mpi_problem problem = {.struct_size = sizeof problem,
                                .kind = transform->kind,
                                .precision = transform->precision,
                                .direction = is_inverse ? GYRE_INVERSE : GYRE_FORWARD,
                                .rank = rank};
    ptrdiff_t bins[GYRE_MAX_RANK] = {0};
    for (int d = 0; d < rank; d++) {
        problem.lengths[d] = transform->shape[d];
        bins[d] = is_real && d == last ? transform->shape[d] / 2 + 1 : transform->shape[d];
    }

    ptrdiff_t count[2];
    ptrdiff_t start[2];
    *capacity = (size_t)IN_PRECISION(transform->precision, mpi_local_size_transposed, rank, bins,
                                     MPI_COMM_WORLD, &count[0], &start[0], &count[1], &start[1]);
    int divided = subject->transposed ? 1 : 0;
    gyre_mpi_box spectrum = slab(rank, bins, divided, start[divided], count[divided]);
    gyre_mpi_box signal = slab(rank, bins, 0, start[0], count[0]);
    if (is_real) {
        /* FFTW-MPI pads each real row to the size of a complex one, even out of place. */
        signal.count[last] = transform->shape[last];
        for (int d = 0; d < last; d++)
            signal.strides[d] *= 2;
    }
    problem.in = is_inverse ? spectrum : signal;
    problem.out = is_inverse ? signal : spectrum;
    return problem;
}

void *plan_fftw(const mpi_case *subject, void *in, void *out) {
    const bench_case *transform = &subject->transform;
    gyre_precision precision = transform->precision;
    int rank = transform->rank;
    ptrdiff_t n[GYRE_MAX_RANK] = {0};
    for (int d = 0; d < rank; d++)
        n[d] = transform->shape[d];
    unsigned flags = FFTW_MEASURE;
    if (subject->transposed)
        flags |= transform->kind == GYRE_C2R ? FFTW_MPI_TRANSPOSED_IN : FFTW_MPI_TRANSPOSED_OUT;

    MPI_Comm all = MPI_COMM_WORLD;
    void *plan;
    if (transform->kind == GYRE_R2C)
        plan = PLAN_IN_PRECISION(precision, mpi_plan_dft_r2c, rank, n, in, out, all, flags);
    else if (transform->kind == GYRE_C2R)
        plan = PLAN_IN_PRECISION(precision, mpi_plan_dft_c2r, rank, n, in, out, all, flags);
    else
        plan =
            PLAN_IN_PRECISION(precision, mpi_plan_dft, rank, n, in, out, all, FFTW_FORWARD, flags);
    if (!plan)
        errx(EXIT_FAILURE, "FFTW has no plan for %s", subject->label.text);
    return plan;
}

void execute_fftw(gyre_precision precision, void *plan) {
    IN_PRECISION(precision, execute, plan);
}

void destroy_fftw(gyre_precision precision, void *plan) {
    IN_PRECISION(precision, destroy_plan, plan);
}

static void read_wisdom(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file && errno == ENOENT)
        return;
    if (!file)
        err(EXIT_USAGE, "cannot open %s", path);
    char *text = NULL;
    size_t capacity = 0;
    for (int precision = GYRE_F32; precision <= GYRE_F64; precision++)
        if (getdelim(&text, &capacity, END_OF_WISDOM, file) < 0 ||
            !IN_PRECISION(precision, import_wisdom_from_string, text))
            errx(EXIT_USAGE, "%s is not this benchmark's wisdom for this FFTW", path);
    free(text);
    fclose(file);
}

void load_fftw_wisdom(const char *path) {
    if (this_process() == 0)
        read_wisdom(path);
    fftwf_mpi_broadcast_wisdom(MPI_COMM_WORLD);
    fftw_mpi_broadcast_wisdom(MPI_COMM_WORLD);
}

/* Renames, so that an interrupted run leaves the earlier file whole. */
static void write_wisdom(const char *path) {
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.draft", path);
    FILE *file = fopen(draft, "w");
    if (!file)
        err(EXIT_FAILURE, "cannot write %s", draft);
    for (int precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        IN_PRECISION(precision, export_wisdom_to_file, file);
        fputc(END_OF_WISDOM, file);
    }
    if (ferror(file) || fclose(file) != 0 || rename(draft, path) != 0)
        err(EXIT_FAILURE, "cannot write %s", path);
}

void save_fftw_wisdom(const char *path) {
    fftwf_mpi_gather_wisdom(MPI_COMM_WORLD);
    fftw_mpi_gather_wisdom(MPI_COMM_WORLD);
    if (this_process() == 0)
        write_wisdom(path);
}
