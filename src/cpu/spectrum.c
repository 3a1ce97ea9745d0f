/* The fixed sequences that Rader's and Bluestein's algorithms convolve with. */
#include "cpu/spectrum.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/factor.h"
#include "core/memory.h"
#include "cpu/program.h"

/* Up to here a convolution's few roundings are near the error bound of a smooth length, so its
 * spectrum must not add to them. */
enum { EXACT_LENGTH = 24 };

static void sum_spectrum(const gy_builder *b, void *data, int n, double scale) {
    long double complex roots[EXACT_LENGTH];
    long double complex terms[EXACT_LENGTH];
    for (ptrdiff_t j = 0; j < n; j++) {
        roots[j] = cexpl(-8 * atanl(1) * I * (long double)j / n);
        terms[j] =
            b->precision == GYRE_F32 ? ((float complex *)data)[j] : ((double complex *)data)[j];
    }
    for (int k = 0; k < n; k++) {
        long double complex sum = 0;
        for (int j = 0; j < n; j++) {
            sum += terms[j] * roots[j * k % n];
        }
        sum = sum * scale / n;
        gy_set_complex(b, data, k, (gy_complex){(double)creall(sum), (double)cimagl(sum)});
    }
}

void gy_compute_spectrum(gy_builder *b, void *data, int64_t n, double scale) {
    if (n <= EXACT_LENGTH) {
        sum_spectrum(b, data, (int)n, scale);
        return;
    }
    const gy_problem problem = {.kind = GYRE_C2C,
                                .precision = b->precision,
                                .direction = GYRE_FORWARD,
                                .rank = 1,
                                .axes = {{n, n, 2, 2, {0}}},
                                .scale = scale / (double)n};
    const gyre_options options = {.threads = 1, .placement = GYRE_IN_PLACE};
    gy_program *program = NULL;
    void *workspace = NULL;
    if (gy_program_create(&problem, &options, NULL, &program) == GYRE_OK) {
        workspace = gy_alloc(gy_program_workspace(program, true));
    }
    const bool ready = workspace != NULL;
    if (ready) {
        gy_program_run(program, true, (void *const[4]){data, NULL, data, NULL}, workspace);
    }
    free(workspace);
    gy_program_destroy(program);
    if (!ready) {
        longjmp(b->out_of_memory, 1);
    }
}

void gy_generator_powers(int64_t p, uint32_t *powers) {
    const int64_t g = gy_primitive_root(p);
    const int64_t half = (p - 1) / 2;
    int64_t power = 1;
    for (int64_t j = 0; j < half; j++, power = power * g % p) {
        powers[j] = (uint32_t)power;
        powers[j + half] = (uint32_t)(p - power);
    }
}

void gy_rader_sequence(gy_builder *b, void *sequence, int64_t length, int64_t p,
                       const uint32_t *powers, int sign) {
    const gy_roots *roots = gy_roots_of(b, p);
    const int64_t terms = length == p - 1 ? length : 2 * p - 3;
    const int64_t half = (p - 1) / 2;
    memset(sequence, 0, (size_t)(length * b->complex_size));
    for (int64_t first = 0; first < half; first++) {
        gy_complex w = gy_root(roots, powers[first], sign);
        for (int64_t t = first; t < terms; t += half) {
            gy_set_complex(b, sequence, t ? length - t : 0, w);
            w.im = -w.im;
        }
    }
}

void gy_bluestein_sequence(gy_builder *b, void *sequence, int64_t length, int64_t n, int64_t terms,
                           int sign) {
    gy_chirp chirp = gy_chirp_start(b, n, sign);
    const double mirror = n % 2 ? -1 : 1; /* c[n - t] = c[n + t] = (-1)^n c[t] */
    memset((char *)sequence + b->complex_size, 0, (size_t)((length - terms) * b->complex_size));
    for (int64_t t = 0; 2 * t <= n && t < terms; t++) {
        const gy_complex c = gy_chirp_next(&chirp);
        const int64_t places[4] = {t, n - t, n + t, 2 * n - t};
        for (int i = 0; i < 4; i++) {
            if (places[i] < terms) {
                gy_set_complex(b, sequence, places[i] ? length - places[i] : 0,
                               i % 3 ? gy_scaled(c, mirror) : c);
            }
        }
    }
}
