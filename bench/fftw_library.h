/* Libraries that export the FFTW3 interface, loaded at run time. */
#ifndef BENCH_FFTW_LIBRARY_H
#define BENCH_FFTW_LIBRARY_H

#include "runner.h"

/* Returns false, with the reason in dlerror(), if a file does not load. */
bool load_fftw(library *loaded, const char *f64_path, const char *f32_path, int threads);

/* Starts its threads and reads its wisdom, which is filed under `name`. Load all others first. */
void start_fftw(const library *loaded, const char *name, const bench_options *options);

/* Does nothing unless a folder for wisdom was named. */
void save_fftw_wisdom(const library *loaded);

#endif
