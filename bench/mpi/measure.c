/* Times one distributed case: the libraries take turns on the same arrays, in FFTW's layout. */
#include "measure.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arrays.h"

typedef enum library { GYRE, FFTW } library;

typedef struct contest {
    gyre_mpi_problem problem;
    bool destroys_input;
    size_t bytes; /* of each array */
    void *original, *in, *out;
    gyre_mpi_plan gyre;
    void *fftw;
} contest;

static void require_mpi(gyre_status status) {
    if (status != GYRE_OK)
        errx(EXIT_FAILURE, "%s", gyre_mpi_last_error());
}

static double largest_of_all(double value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return value;
}

static void *allocate(size_t bytes) {
    void *memory = NULL;
    require(gyre_alloc((gyre_device){0}, bytes, &memory));
    return memory;
}

/* For C2R this is not Hermitian, but both libraries ignore the same imaginary parts. */
static void draw_input(const contest *match) {
    uint64_t state = (uint64_t)this_process();
    if (match->problem.precision == GYRE_F32)
        for (size_t i = 0; i < match->bytes / sizeof(float); i++)
            ((float *)match->original)[i] = (float)(random_fraction(&state) - 0.5);
    else
        for (size_t i = 0; i < match->bytes / sizeof(double); i++)
            ((double *)match->original)[i] = random_fraction(&state) - 0.5;
    memcpy(match->in, match->original, match->bytes);
}

static contest open_contest(const mpi_case *subject) {
    size_t capacity = 0;
    contest match = {.problem = lay_out_as_fftw(subject, &capacity),
                     .destroys_input = subject->transform.kind == GYRE_C2R};
    size_t complex_bytes =
        2 * (match.problem.precision == GYRE_F32 ? sizeof(float) : sizeof(double));
    match.bytes = (capacity ? capacity : 1) * complex_bytes;
    match.original = allocate(match.bytes);
    match.in = allocate(match.bytes);
    match.out = allocate(match.bytes);
    gyre_options options = {.struct_size = sizeof options,
                            .placement =
                                match.destroys_input ? GYRE_DESTROY_INPUT : GYRE_OUT_OF_PLACE};
    require_mpi(gyre_mpi_plan_create(&match.gyre, MPI_COMM_WORLD, &match.problem, &options));
    match.fftw = plan_fftw(subject, match.in, match.out);
    draw_input(&match);
    return match;
}

static void close_contest(const contest *match) {
    require_mpi(gyre_mpi_destroy(match->gyre));
    destroy_fftw(match->problem.precision, match->fftw);
    require(gyre_free((gyre_device){0}, match->original));
    require(gyre_free((gyre_device){0}, match->in));
    require(gyre_free((gyre_device){0}, match->out));
}

/* Returns the seconds that the slowest process took. */
static double run(const contest *match, library which) {
    if (match->destroys_input)
        memcpy(match->in, match->original, match->bytes);
    MPI_Barrier(MPI_COMM_WORLD);
    double start = seconds_now();
    if (which == GYRE)
        require_mpi(gyre_mpi_execute(match->gyre, match->in, match->out));
    else
        execute_fftw(match->problem.precision, match->fftw);
    return largest_of_all(seconds_now() - start);
}

/* A complex slab has no gaps, so it counts as one row. A real one has padded rows. */
static side output_rows(const contest *match) {
    const gyre_mpi_box *box = &match->problem.out;
    int last = match->problem.rank - 1;
    int64_t rows = 1;
    for (int d = 0; d < last; d++)
        rows *= box->count[d];
    if (match->problem.kind != GYRE_C2R)
        return (side){.real = match->out, .rows = 1, .row_used = 2 * rows * box->count[last]};
    return (side){.real = match->out,
                  .rows = rows,
                  .row_used = box->count[last],
                  .row_pitch = box->strides[last - 1]};
}

/* Gyre goes first, so that any harm to an input that it must keep shows in FFTW's output. */
static void compare(const contest *match, mpi_result *measured) {
    memset(match->out, 0, match->bytes);
    run(match, GYRE);
    char *from_gyre = resize_array(NULL, match->bytes, 1);
    memcpy(from_gyre, match->out, match->bytes);
    run(match, FFTW);

    arrays data = {.problem.precision = match->problem.precision, .out = output_rows(match)};
    bool is_empty = data.out.rows == 0 || data.out.row_used == 0;
    double distance = is_empty ? 0 : output_distance(&data, from_gyre);
    free(from_gyre);
    /* MPI_MAX may drop a NaN. */
    measured->distance = largest_of_all(isnan(distance) ? INFINITY : distance);
    measured->wrong = measured->distance > allowed_distance(&data);
}

static char *describe(gyre_mpi_plan plan) {
    size_t length = 0;
    require_mpi(gyre_mpi_describe(plan, NULL, 0, &length));
    char *text = resize_array(NULL, length + 1, 1);
    require_mpi(gyre_mpi_describe(plan, text, length + 1, NULL));
    return text;
}

mpi_result measure_on_all(const mpi_case *subject, int rounds) {
    contest match = open_contest(subject);
    mpi_result measured = {.gyre = INFINITY, .fftw = INFINITY, .description = describe(match.gyre)};
    compare(&match, &measured); /* which also warms both up */
    for (int i = 0; i < rounds; i++) {
        measured.gyre = fmin(measured.gyre, run(&match, GYRE));
        measured.fftw = fmin(measured.fftw, run(&match, FFTW));
    }
    close_contest(&match);
    return measured;
}
