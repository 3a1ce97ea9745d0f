/* Windows that are sums of cosines, and triangular bands on a mel scale. */
#include "math/windows.h"

#include <math.h>

#include "math/reals.h"

enum { TERMS = 5 };

/* w(x) = a0 - a1 cos x + a2 cos 2x - ..., over one turn. */
static const double COSINES[][TERMS] = {
    [GYRE_HANN] = {0.5, 0.5},
    [GYRE_HAMMING] = {0.54, 0.46},
    [GYRE_BLACKMAN] = {0.42, 0.5, 0.08},
    [GYRE_BLACKMAN_HARRIS] = {0.35875, 0.48829, 0.14128, 0.01168},
    [GYRE_FLAT_TOP] = {0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368},
    [GYRE_RECTANGULAR] = {1}};

/* Written with cos kx = 1 - 2 sin^2(kx/2), so that the small values near the ends keep their
 * relative accuracy: an inverse short-time transform divides by them. */
void gy_fill_window(void *values, gyre_precision precision, int64_t n, gyre_window window,
                    bool symmetric) {
    const double *a = COSINES[window];
    const double at_ends = window == GYRE_BLACKMAN ? 0 : a[0] - a[1] + a[2] - a[3] + a[4];
    const int64_t period = n - symmetric;
    for (int64_t j = 0; 2 * j <= period; j++) {
        double value = n == 1 ? 1 : at_ends;
        for (int k = 1; k < TERMS && a[k] != 0 && n > 1; k++) {
            const double sine = sin(M_PI * (double)(k * j) / (double)period);
            value += (k % 2 ? 2 : -2) * a[k] * sine * sine;
        }
        gy_write_real(precision, values, j, value);
        if (period - j < n) {
            gy_write_real(precision, values, period - j, value);
        }
    }
}

/* Slaney's scale has 15 mels up to 1 kHz, and then 27 for each factor of 6.4. */
static double mels_of(double hertz, gyre_mel_scale scale) {
    if (scale == GYRE_MEL_HTK) {
        return 2595 * log10(1 + hertz / 700);
    }
    return hertz < 1000 ? hertz * 15 / 1000 : 15 + 27 * log(hertz / 1000) / log(6.4);
}

static double hertz_of(double mels, gyre_mel_scale scale) {
    if (scale == GYRE_MEL_HTK) {
        return 700 * (pow(10, mels / 2595) - 1);
    }
    return mels < 15 ? mels * 1000 / 15 : 1000 * pow(6.4, (mels - 15) / 27);
}

void gy_fill_mel_bands(void *weights, gyre_precision precision, int64_t count, int64_t n,
                       double sample_rate, double low, double high, gyre_mel_scale scale) {
    const int64_t bins = n / 2 + 1;
    const double first = mels_of(low, scale);
    const double spacing = (mels_of(high, scale) - first) / (double)(count + 1);
    double left = low;
    double peak = hertz_of(first + spacing, scale);
    for (int64_t band = 0; band < count; band++) {
        const double right =
            band + 1 < count ? hertz_of(first + spacing * (double)(band + 2), scale) : high;
        const double height = scale == GYRE_MEL_SLANEY ? 2 / (right - left) : 1;
        for (int64_t bin = 0; bin < bins; bin++) {
            const double hertz = sample_rate * (double)bin / (double)n;
            double weight = 0;
            if (hertz > left && hertz < right) {
                weight = height * (hertz < peak ? (hertz - left) / (peak - left)
                                                : (right - hertz) / (right - peak));
            }
            gy_write_real(precision, weights, band * bins + bin, weight);
        }
        left = peak;
        peak = right;
    }
}
