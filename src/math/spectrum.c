/* Computes a spectrum: a short one by its sums, and a long one by the host's transform. */
#include "math/spectrum.h"

#include <complex.h>
#include <math.h>

static void sum_spectrum(const gy_tables *tables, void *table, int n, double scale) {
    long double complex roots[GY_EXACT_SPECTRUM_LENGTH];
    long double complex terms[GY_EXACT_SPECTRUM_LENGTH];
    for (ptrdiff_t j = 0; j < n; j++) {
        roots[j] = cexpl(-8 * atanl(1) * I * (long double)j / n);
        terms[j] = tables->precision == GYRE_F32 ? ((float complex *)table)[j]
                                                 : ((double complex *)table)[j];
    }
    for (int k = 0; k < n; k++) {
        long double complex sum = 0;
        for (int j = 0; j < n; j++) {
            sum += terms[j] * roots[j * k % n];
        }
        sum = sum * scale / n;
        gy_set_complex(tables, table, k, (gy_complex){(double)creall(sum), (double)cimagl(sum)});
    }
}

void gy_compute_spectrum(gy_tables *tables, void *table, int64_t n, double scale) {
    if (n <= GY_EXACT_SPECTRUM_LENGTH) {
        sum_spectrum(tables, table, (int)n, scale);
        return;
    }
    const gyre_status status =
        tables->host_transform(tables->precision, table, n, scale / (double)n);
    if (status != GYRE_OK) {
        gy_abandon(tables, status);
    }
}
