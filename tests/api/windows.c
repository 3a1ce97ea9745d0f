/* gyre_fill_window and gyre_fill_mel_bands give the values of SciPy and librosa. */
#include "support.h"

enum { MOST_VALUES = 20 };

/* Compares both precisions, and sees that nothing lies behind the values. */
static void check_values(const double *doubles, const float *floats, const double *expected,
                         int count) {
    CHECK(is_close(doubles, expected, count));
    for (int i = 0; i < count; i++) {
        CHECK(floats[i] == (float)doubles[i]);
    }
    CHECK(is_dirty(doubles + count, sizeof *doubles) && is_dirty(floats + count, sizeof *floats));
}

static void check_window(gyre_window window, int32_t symmetric, const double *expected, int n) {
    double *doubles = dirty_memory(MOST_VALUES * sizeof *doubles);
    float *floats = dirty_memory(MOST_VALUES * sizeof *floats);
    OK(gyre_fill_window(doubles, GYRE_F64, n, window, symmetric));
    OK(gyre_fill_window(floats, GYRE_F32, n, window, symmetric));
    check_values(doubles, floats, expected, n);
    free(doubles);
    free(floats);
}

static void test_windows(void) {
    /* The values at 0, 1/5, 2/5 and 1/3 of a period. */
    static const double values[][4] = {
        [GYRE_HANN] = {0, 0.345491502812526, 0.904508497187474, 0.75},
        [GYRE_HAMMING] = {0.08, 0.397852182587524, 0.912147817412476, 0.77},
        [GYRE_BLACKMAN] = {0, 0.200770143262531, 0.849229856737469, 0.63},
        [GYRE_BLACKMAN_HARRIS] = {6e-05, 0.103011489345664, 0.793833510654336, 0.520575},
        [GYRE_FLAT_TOP] = {-0.000421051, -0.0677142520762119, 0.606872152576212, 0.19821053},
        [GYRE_RECTANGULAR] = {1, 1, 1, 1}};
    for (gyre_window window = GYRE_HANN; window <= GYRE_RECTANGULAR; window++) {
        const double *v = values[window];
        check_window(window, 0, DOUBLES(v[0], v[1], v[2], v[2], v[1]), 5);
        check_window(window, 1, DOUBLES(v[0], v[3], v[3], v[0]), 4);
        check_window(window, 0, DOUBLES(1), 1);
        check_window(window, 1, DOUBLES(1), 1);
    }
    check_window(GYRE_HANN, 0, DOUBLES(0, 0.5, 1, 0.5), 4);
    check_window(GYRE_HANN, 1, DOUBLES(0, 0.5, 1, 0.5, 0), 5);
}

static void check_two_bands(int64_t n, double low, double high, gyre_mel_scale scale,
                            const double *expected) {
    double *doubles = dirty_memory(MOST_VALUES * sizeof *doubles);
    float *floats = dirty_memory(MOST_VALUES * sizeof *floats);
    OK(gyre_fill_mel_bands(doubles, GYRE_F64, 2, n, 8000, low, high, scale));
    OK(gyre_fill_mel_bands(floats, GYRE_F32, 2, n, 8000, low, high, scale));
    check_values(doubles, floats, expected, 2 * (int)(n / 2 + 1));
    free(doubles);
    free(floats);
}

static void test_mel_bands(void) {
    check_two_bands(16, 0, 0, GYRE_MEL_SLANEY,
                    DOUBLES(0, 0.000716203539323, 0.000875960237356, 0.000319314158383, 0, 0, 0, 0,
                            0, 0, 0, 0.000135095770212, 0.000444121874394, 0.000561537125688,
                            0.000421152844266, 0.000280768562844, 0.000140384281422, 0));
    check_two_bands(15, 300, 3000, GYRE_MEL_HTK,
                    DOUBLES(0, 0.426818566255376, 0.73982739590081, 0.109066631853129, 0, 0, 0, 0,
                            0, 0, 0.26017260409919, 0.890933368146871, 0.66270074862187,
                            0.254884903316104, 0, 0));
}

static void test_refusals(void) {
    float *values = dirty_memory(MOST_VALUES * sizeof *values);
    const gyre_precision odd = (gyre_precision)2;
    INVALID(gyre_fill_window(NULL, GYRE_F32, 4, GYRE_HANN, 0), "values is NULL");
    INVALID(gyre_fill_window(values, odd, 4, GYRE_HANN, 0), "precision is 2");
    INVALID(gyre_fill_window(values, GYRE_F32, 0, GYRE_HANN, 0), "n is 0");
    TOO_LARGE(gyre_fill_window(values, GYRE_F32, INT64_MAX, GYRE_HANN, 0), "n is");
    INVALID(gyre_fill_window(values, GYRE_F32, 4, (gyre_window)6, 0), "window is 6");
    INVALID(gyre_fill_window(values, GYRE_F32, 4, GYRE_HANN, 2), "symmetric is 2");

    const gyre_mel_scale htk = GYRE_MEL_HTK;
    const int64_t most = GY_MAX_LENGTH;
    INVALID(gyre_fill_mel_bands(NULL, GYRE_F32, 2, 8, 100, 0, 0, htk), "weights is NULL");
    INVALID(gyre_fill_mel_bands(values, odd, 2, 8, 100, 0, 0, htk), "precision is 2");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 0, 8, 100, 0, 0, htk), "count is 0");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 2, -8, 100, 0, 0, htk), "n is -8");
    TOO_LARGE(gyre_fill_mel_bands(values, GYRE_F32, most, most, 100, 0, 0, htk), "count times");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 2, 8, 0, 0, 0, htk), "sample_rate is 0");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 2, 8, 100, -1, 0, htk), "low is -1");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 2, 8, 100, 50, 0, htk), "low is 50");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 2, 8, 100, 0, NAN, htk), "high is nan");
    INVALID(gyre_fill_mel_bands(values, GYRE_F32, 2, 8, 100, 0, 0, (gyre_mel_scale)2),
            "scale is 2");
    CHECK(is_dirty(values, MOST_VALUES * sizeof *values));
    free(values);
}

int main(void) {
    test_windows();
    test_mel_bands();
    test_refusals();
}
