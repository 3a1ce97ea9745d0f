/* Solves laplacian(u) = f in a periodic cube of side 2 pi, on any number of MPI processes, and
 * checks u against the exact solution. Run it as: mpirun -n 4 example_poisson_mpi */
#include <complex.h>
#include <gyre_mpi.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { NX = 40, NY = 45, NZ = 50, X = 1 << 0, Y = 1 << 1, Z = 1 << 2 };

static void check(gyre_status status) {
    if (status != GYRE_OK) {
        fprintf(stderr, "%s: %s\n", gyre_status_name(status), gyre_mpi_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

static int64_t volume(const gyre_mpi_box *box) {
    return box->count[0] * box->count[1] * box->count[2];
}

/* Where element i of a packed box lies in the whole array, along dimension d. */
static int64_t global_index(const gyre_mpi_box *box, int64_t i, int d) {
    for (int inner = 2; inner > d; inner--)
        i /= box->count[inner];
    return box->start[d] + i % box->count[d];
}

typedef struct exact {
    double u, f;
} exact;

/* u is the x-derivative of exp(sin x + cos y + sin z), so it has every frequency and a mean of 0.
 */
static exact exact_at(const gyre_mpi_box *box, int64_t i) {
    double x = 2 * acos(-1) * (double)global_index(box, i, 0) / NX;
    double y = 2 * acos(-1) * (double)global_index(box, i, 1) / NY;
    double z = 2 * acos(-1) * (double)global_index(box, i, 2) / NZ;
    double u = cos(x) * exp(sin(x) + cos(y) + sin(z));
    double u_xx = u * (cos(x) * cos(x) - 3 * sin(x) - 1);
    double u_yy = u * (sin(y) * sin(y) - cos(y));
    double u_zz = u * (cos(z) * cos(z) - sin(z));
    return (exact){.u = u, .f = u_xx + u_yy + u_zz};
}

/* The Laplacian multiplies the bin of wave vector k by -|k|^2. This undoes that. */
static void invert_laplacian(const gyre_mpi_box *box, double complex *spectrum) {
    const int64_t lengths[] = {NX, NY, NZ};
    for (int64_t i = 0; i < volume(box); i++) {
        int64_t k_squared = 0;
        for (int d = 0; d < 3; d++) {
            int64_t bin = global_index(box, i, d);
            int64_t k = bin <= lengths[d] / 2 ? bin : bin - lengths[d];
            k_squared += k * k;
        }
        spectrum[i] = k_squared ? -spectrum[i] / (double)k_squared : 0;
    }
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);

    /* The field lies in pencils along z, and its spectrum in pencils along x. Leaving the spectrum
     * where the last pass puts it saves the exchanges that would bring it back. */
    gyre_mpi_problem forward = {.struct_size = sizeof forward,
                                .kind = GYRE_R2C,
                                .precision = GYRE_F64,
                                .rank = 3,
                                .lengths = {NX, NY, NZ}};
    check(gyre_mpi_suggest_boxes(&forward, MPI_COMM_WORLD, X | Y, Y | Z));
    gyre_mpi_problem inverse = forward;
    inverse.kind = GYRE_C2R;
    inverse.direction = GYRE_INVERSE;
    inverse.in = forward.out;
    inverse.out = forward.in;

    gyre_options scaled = {.struct_size = sizeof scaled, .scaling = GYRE_SCALE_BY_N};
    gyre_mpi_plan to_spectrum, to_field;
    check(gyre_mpi_plan_create(&to_spectrum, MPI_COMM_WORLD, &forward, NULL));
    check(gyre_mpi_plan_create(&to_field, MPI_COMM_WORLD, &inverse, &scaled));

    int64_t points = volume(&forward.in);
    int64_t bins = volume(&forward.out);
    double *field = malloc((size_t)points * sizeof *field);
    double complex *spectrum = malloc((size_t)bins * sizeof *spectrum);
    if ((points && !field) || (bins && !spectrum)) {
        perror("malloc");
        exit(EXIT_FAILURE);
    }
    for (int64_t i = 0; i < points; i++)
        field[i] = exact_at(&forward.in, i).f;

    check(gyre_mpi_execute(to_spectrum, field, spectrum));
    invert_laplacian(&forward.out, spectrum);
    check(gyre_mpi_execute(to_field, spectrum, field));

    double squared_error = 0;
    for (int64_t i = 0; i < points; i++)
        squared_error += pow(field[i] - exact_at(&forward.in, i).u, 2);
    MPI_Allreduce(MPI_IN_PLACE, &squared_error, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    double error = sqrt(squared_error / (NX * NY * NZ));
    int process;
    MPI_Comm_rank(MPI_COMM_WORLD, &process);
    if (process == 0)
        printf("root mean square error: %.1e\n", error);

    free(field);
    free(spectrum);
    check(gyre_mpi_destroy(to_spectrum));
    check(gyre_mpi_destroy(to_field));
    MPI_Finalize();
    return error < 1e-14 ? EXIT_SUCCESS : EXIT_FAILURE;
}
