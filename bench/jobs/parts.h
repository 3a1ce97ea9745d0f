/* The parts of the benchmark. Each prints its own table. */
#ifndef BENCH_JOBS_PARTS_H
#define BENCH_JOBS_PARTS_H

void bench_frames(void);
void bench_convolver(const char *fftw_library);
void bench_dealiasing(void);

#endif
