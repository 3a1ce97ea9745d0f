/* The convolver's peer: uniformly partitioned overlap-save on FFTW, for whole blocks. */
#ifndef BENCH_JOBS_UNIFORM_H
#define BENCH_JOBS_UNIFORM_H

enum { BLOCK = 128 };

typedef struct uniform uniform;

/* `taps` is a multiple of BLOCK. */
uniform *uniform_create(const char *fftw_library, const float *filter, int taps);
void uniform_run(uniform *self, const float *in, float *out);
void uniform_destroy(uniform *self);

#endif
