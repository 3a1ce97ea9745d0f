/* The spectrum of the product of two real fields, by the 3/2 rule: with stages, and with plain
 * plans between padded copies. */
#include <stdio.h>
#include <string.h>

#include "contest.h"
#include "parts.h"

enum { N = 128, M = 3 * N / 2, N_BINS = N / 2 + 1, M_BINS = M / 2 + 1 };
enum { SPECTRUM = 2 * N * N * N_BINS, PADDED = 2 * M * M * M_BINS, FIELD = M * M * M };

typedef struct product {
    gyre_plan inverse, forward;
    float *const *spectra, *const *fields;
    float *result, *padded;
} product;

static void run_staged(void *state) {
    const product *p = state;
    for (int i = 0; i < 2; i++)
        require(gyre_execute(p->inverse, p->spectra[i], p->fields[i]));
    const gyre_call call = {.struct_size = sizeof call,
                            .in = p->fields[0],
                            .in_factors = p->fields[1],
                            .out = p->result};
    require(gyre_execute_call(p->forward, &call));
}

/* Where an index of the padded spectrum lies in the short one, or -1. */
static int short_index(int index) {
    return index < N / 2 ? index : index >= M - N / 2 ? index - (M - N) : -1;
}

static void copy_rows(float *padded, float *spectrum, bool pads) {
    for (int row = 0; row < M * M; row++) {
        const int x = short_index(row / M);
        const int y = short_index(row % M);
        float *wide = padded + 2 * row * M_BINS;
        const size_t kept = x < 0 || y < 0 ? 0 : 2 * N_BINS;
        float *narrow = kept ? spectrum + 2 * (x * N + y) * N_BINS : spectrum;
        memcpy(pads ? wide : narrow, pads ? narrow : wide, kept * sizeof(float));
        if (pads)
            memset(wide + kept, 0, (2 * (size_t)M_BINS - kept) * sizeof(float));
    }
}

static void run_padded(void *state) {
    const product *p = state;
    for (int i = 0; i < 2; i++) {
        copy_rows(p->padded, p->spectra[i], true);
        require(gyre_execute(p->inverse, p->padded, p->fields[i]));
    }
    float *restrict u = p->fields[0];
    const float *restrict v = p->fields[1];
    for (int i = 0; i < FIELD; i++)
        u[i] *= v[i];
    require(gyre_execute(p->forward, u, p->padded));
    copy_rows(p->padded, p->result, false);
}

static void plan_staged(product *p) {
    const gyre_options options = {.struct_size = sizeof options, .placement = GYRE_OUT_OF_PLACE};
    const gyre_problem inverse = {.struct_size = sizeof inverse,
                                  .kind = GYRE_C2R,
                                  .direction = GYRE_INVERSE,
                                  .rank = 3,
                                  .dims = {{M, N * N_BINS, M * M}, {M, N_BINS, M}, {M, 1, 1}},
                                  .in_lengths = {N, N, N_BINS},
                                  .in_starts = {GYRE_FFT_ORDER, GYRE_FFT_ORDER}};
    const gyre_problem forward = {
        .struct_size = sizeof forward,
        .kind = GYRE_R2C,
        .rank = 3,
        .dims = {{M, M * M, N * N_BINS}, {M, M, N_BINS}, {M, 1, 1}},
        .in_factors = {.type = GYRE_REAL_FACTORS, .strides = {M * M, M, 1}},
        .out_lengths = {N, N, N_BINS},
        .out_starts = {GYRE_FFT_ORDER, GYRE_FFT_ORDER}};
    require(gyre_plan_general(&p->inverse, &inverse, &options));
    require(gyre_plan_general(&p->forward, &forward, &options));
}

void bench_dealiasing(void) {
    float *spectra[] = {random_reals(GYRE_F32, SPECTRUM), random_reals(GYRE_F32, SPECTRUM)};
    float *fields[] = {random_reals(GYRE_F32, FIELD), random_reals(GYRE_F32, FIELD)};
    float *padded = random_reals(GYRE_F32, PADDED);
    product ways[2];
    for (int i = 0; i < 2; i++)
        ways[i] = (product){.spectra = spectra,
                            .fields = fields,
                            .result = random_reals(GYRE_F32, SPECTRUM),
                            .padded = padded};
    plan_staged(&ways[0]);
    const gyre_options options = {.struct_size = sizeof options, .placement = GYRE_DESTROY_INPUT};
    require(gyre_plan_3d(&ways[1].inverse, GYRE_C2R, GYRE_F32, GYRE_INVERSE, M, M, M, 1, &options));
    require(gyre_plan_3d(&ways[1].forward, GYRE_R2C, GYRE_F32, GYRE_FORWARD, M, M, M, 1, &options));
    double seconds[2];
    time_ways((const way[]){{run_staged, &ways[0]}, {run_padded, &ways[1]}}, seconds);
    require_same("dealiased product", ways[0].result, ways[1].result, SPECTRUM);
    printf("A dealiased product, f32, %d^3 through %d^3\n"
           "stages %.1f ms against padded copies %.1f ms: %.2f (target 1.4)\n\n",
           N, M, 1e3 * seconds[0], 1e3 * seconds[1], seconds[1] / seconds[0]);
    for (int i = 0; i < 2; i++) {
        require(gyre_destroy(ways[i].inverse));
        require(gyre_destroy(ways[i].forward));
        free_reals(ways[i].result);
        free_reals(spectra[i]);
        free_reals(fields[i]);
    }
    free_reals(padded);
}
