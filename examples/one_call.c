/* Transforms the columns of a matrix in place with one call, and no plan in sight. */
#include <complex.h>
#include <math.h>

#include "check.h"

enum { ROWS = 12, COLUMNS = 5 };

int main(void) {
    /* Column c goes round the unit circle c times, so its spectrum is 1 in row c and 0 elsewhere.
     */
    double complex matrix[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            matrix[row][column] = cexp(2 * M_PI * I * row * column / ROWS);

    const int64_t shape[] = {ROWS, COLUMNS};
    const int32_t axes[] = {0};
    gyre_tensor tensor = {.struct_size = sizeof tensor,
                          .data = matrix,
                          .type = GYRE_COMPLEX_F64,
                          .rank = 2,
                          .shape = shape};
    gyre_options scaled = {.struct_size = sizeof scaled, .scaling = GYRE_SCALE_BY_N};
    check(gyre_transform(&tensor, &tensor, GYRE_FORWARD, 1, axes, NULL, &scaled, 0));

    int right = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            printf("%5.2f%c", cabs(matrix[row][column]), column == COLUMNS - 1 ? '\n' : ' ');
            right += cabs(matrix[row][column] - (row == column)) < 1e-14;
        }
    }
    return right == ROWS * COLUMNS ? EXIT_SUCCESS : EXIT_FAILURE;
}
