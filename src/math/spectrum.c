/* Computes a spectrum: a short one by its sums, and a long one by the host's transform. */
#include "math/spectrum.h"

#include "math/extended.h"

static void sum_spectrum(const gy_tables *tables, void *table, int n, double scale) {
    gy_extended_complex roots[GY_EXACT_SPECTRUM_LENGTH];
    gy_extended_complex terms[GY_EXACT_SPECTRUM_LENGTH];
    for (int64_t j = 0; j < n; j++) {
        roots[j] = gy_extended_root(n - j, n);
        terms[j] =
            (gy_extended_complex){gy_extend(gy_read_real(tables->precision, table, 2 * j)),
                                  gy_extend(gy_read_real(tables->precision, table, 2 * j + 1))};
    }
    const gy_extended factor = gy_over(gy_extend(scale), gy_extend(n));
    for (int k = 0; k < n; k++) {
        gy_extended_complex sum = {gy_extend(0), gy_extend(0)};
        for (int j = 0; j < n; j++) {
            const gy_extended_complex x = terms[j];
            const gy_extended_complex w = roots[j * k % n];
            sum.re =
                gy_plus(sum.re, gy_plus(gy_times(x.re, w.re), gy_times(gy_negated(x.im), w.im)));
            sum.im = gy_plus(sum.im, gy_plus(gy_times(x.re, w.im), gy_times(x.im, w.re)));
        }
        gy_set_complex(tables, table, k,
                       (gy_complex){gy_times(sum.re, factor).high, gy_times(sum.im, factor).high});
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
