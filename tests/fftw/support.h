/* What the tests of FFTW's interface share. Each is compiled once for each precision. */
#ifndef GYRE_TESTS_FFTW_SUPPORT_H
#define GYRE_TESTS_FFTW_SUPPORT_H

#include <fftw3.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "support/check.h"

#ifdef SINGLE
#define X(name) fftwf_##name
#define EPSILON FLT_EPSILON
typedef float real;
#else
#define X(name) fftw_##name
#define EPSILON DBL_EPSILON
typedef double real;
#endif

typedef X(complex) complex_number;

/* Rows of complex numbers for a forward transform. */
typedef struct rows {
    int n;
    int batch;
    complex_number *in;
    complex_number *out;
} rows;

/* Each input row is an impulse at index 1, and the output is NaN. */
static inline void reset_rows(const rows *data) {
    const size_t bytes = sizeof(complex_number) * data->n * data->batch;
    memset(data->in, 0, bytes);
    memset(data->out, 0xff, bytes);
    for (int row = 0; row < data->batch; row++)
        data->in[row * data->n + 1][0] = 1;
}

static inline rows make_rows(int n, int batch) {
    rows data = {n, batch, X(alloc_complex)(n * batch), X(alloc_complex)(n * batch)};
    CHECK(data.in && data.out);
    reset_rows(&data);
    return data;
}

static inline void free_rows(const rows *data) {
    X(free)(data->in);
    X(free)(data->out);
}

static inline X(plan) plan_rows(const rows *data, unsigned flags) {
    return X(plan_many_dft)(1, &data->n, data->batch, data->in, NULL, 1, data->n, data->out, NULL,
                            1, data->n, FFTW_FORWARD, flags);
}

/* Whether the output is the impulses' spectrum. Resets the rows for the next run. */
static inline bool take_spectrum(const rows *data) {
    double error = 0;
    for (int k = 0; k < data->n; k++) {
        const long double angle = -2 * acosl(-1) * k / data->n;
        const double re = (double)cosl(angle), im = (double)sinl(angle);
        for (int row = 0; row < data->batch; row++) {
            const real *bin = data->out[row * data->n + k];
            error += (bin[0] - re) * (bin[0] - re) + (bin[1] - im) * (bin[1] - im);
        }
    }
    reset_rows(data);
    return sqrt(error / data->n / data->batch) <= 1.5 * EPSILON * sqrt(log2(data->n));
}

/* Plans and runs a transform, and says whether there was a plan. */
static inline bool transforms(int n, int batch, unsigned flags) {
    rows data = make_rows(n, batch);
    X(plan) plan = plan_rows(&data, flags);
    if (plan) {
        reset_rows(&data);
        X(execute)(plan);
        CHECK(take_spectrum(&data));
        X(destroy_plan)(plan);
    }
    free_rows(&data);
    return plan;
}

#endif
