/* A program written for FFTW-MPI: the transform of an impulse, which is 1 everywhere. */
#include <fftw3-mpi.h>
#include <string.h>

enum { N = 8 };

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    fftw_mpi_init();
    ptrdiff_t rows = 0, first_row = 0;
    const ptrdiff_t count = fftw_mpi_local_size_2d(N, N, MPI_COMM_WORLD, &rows, &first_row);
    fftw_complex *data = fftw_alloc_complex((size_t)count);
    fftw_plan plan =
        fftw_mpi_plan_dft_2d(N, N, data, data, MPI_COMM_WORLD, FFTW_FORWARD, FFTW_ESTIMATE);
    memset(data, 0, (size_t)count * sizeof *data);
    data[0][0] = first_row == 0;
    fftw_execute(plan);
    int failed = !strstr(fftw_version, "gyre");
    for (ptrdiff_t i = 0; i < rows * N; i++) {
        failed |= data[i][0] != 1 || data[i][1] != 0;
    }
    fftw_destroy_plan(plan);
    fftw_free(data);
    MPI_Finalize();
    return failed;
}
