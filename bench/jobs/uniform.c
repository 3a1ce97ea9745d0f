/* Spectra are kept as aligned rows of real and of imaginary parts, which the compiler vectorises
 * with no shuffle. The real Nyquist bin lies where bin 0 has no imaginary part. */
#include "uniform.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "contest.h"
#include "symbols.h"

enum { LENGTH = 2 * BLOCK, FFTW_MEASURE = 0 };

typedef struct spectrum {
    _Alignas(64) float re[BLOCK], im[BLOCK];
} spectrum;

struct uniform {
    _Alignas(64) float samples[LENGTH], result[LENGTH], bins[BLOCK + 1][2];
    void *forward, *inverse;
    void (*execute)(void *plan);
    void (*destroy)(void *plan);
    int count, newest;
    spectrum *filter, *signal;
};

static void transform(uniform *self, spectrum *to) {
    self->execute(self->forward);
    for (int k = 0; k < BLOCK; k++) {
        to->re[k] = self->bins[k][0];
        to->im[k] = self->bins[k][1];
    }
    to->im[0] = self->bins[BLOCK][0];
}

static void *zeros(size_t bytes) {
    return memset(random_reals(GYRE_F32, (int64_t)(bytes / sizeof(float))), 0, bytes);
}

uniform *uniform_create(const char *fftw_library, const float *filter, int taps) {
    void *library = dlopen(fftw_library, RTLD_NOW);
    if (!library)
        errx(EXIT_FAILURE, "%s", dlerror());
    uniform *self = zeros(sizeof *self);
    void *(*plan)(int n, void *in, void *out, unsigned flags) = NULL;
    NEED_FUNCTION(plan, library, "fftwf_plan_dft_r2c_1d");
    self->forward = plan(LENGTH, self->samples, self->bins, FFTW_MEASURE);
    NEED_FUNCTION(plan, library, "fftwf_plan_dft_c2r_1d");
    self->inverse = plan(LENGTH, self->bins, self->result, FFTW_MEASURE);
    NEED_FUNCTION(self->execute, library, "fftwf_execute");
    NEED_FUNCTION(self->destroy, library, "fftwf_destroy_plan");
    self->count = taps / BLOCK;
    self->filter = zeros((size_t)self->count * sizeof(spectrum));
    self->signal = zeros((size_t)self->count * sizeof(spectrum));
    for (int p = 0; p < self->count; p++) {
        for (int j = 0; j < LENGTH; j++)
            self->samples[j] = j < BLOCK ? filter[p * BLOCK + j] / LENGTH : 0;
        transform(self, &self->filter[p]);
    }
    memset(self->samples, 0, sizeof self->samples);
    return self;
}

/* Inlined, GCC jams two partitions into one loop and no longer vectorises it. */
__attribute__((noinline)) static void add_product(spectrum *restrict sum, const spectrum *h,
                                                  const spectrum *x) {
    for (int k = 0; k < BLOCK; k++) {
        sum->re[k] += h->re[k] * x->re[k] - h->im[k] * x->im[k];
        sum->im[k] += h->re[k] * x->im[k] + h->im[k] * x->re[k];
    }
}

void uniform_run(uniform *self, const float *in, float *out) {
    memcpy(self->samples, self->samples + BLOCK, BLOCK * sizeof(float));
    memcpy(self->samples + BLOCK, in, BLOCK * sizeof(float));
    self->newest = (self->newest ? self->newest : self->count) - 1;
    transform(self, &self->signal[self->newest]);
    spectrum sum = {{0}, {0}};
    float ends[2] = {0, 0};
    for (int p = 0, at = self->newest; p < self->count; p++) {
        const spectrum *h = &self->filter[p];
        const spectrum *x = &self->signal[at];
        add_product(&sum, h, x);
        ends[0] += h->re[0] * x->re[0];
        ends[1] += h->im[0] * x->im[0];
        at = at + 1 < self->count ? at + 1 : 0;
    }
    for (int k = 0; k < BLOCK; k++) {
        self->bins[k][0] = sum.re[k];
        self->bins[k][1] = sum.im[k];
    }
    self->bins[0][0] = ends[0];
    self->bins[BLOCK][0] = ends[1];
    self->bins[0][1] = self->bins[BLOCK][1] = 0;
    self->execute(self->inverse);
    memcpy(out, self->result + BLOCK, BLOCK * sizeof(float));
}

void uniform_destroy(uniform *self) {
    self->destroy(self->forward);
    self->destroy(self->inverse);
    free_reals(self->filter);
    free_reals(self->signal);
    free_reals(self);
}
