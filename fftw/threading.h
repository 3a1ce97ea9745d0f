/* The planner's thread settings, which the _threads and _omp libraries change. */
#ifndef GYRE_FFTW_THREADING_H
#define GYRE_FFTW_THREADING_H

#include <stdatomic.h>

#include "precision.h"

typedef void (*parallel_loop)(void *(*work)(char *), char *jobs, size_t job_size, int count,
                              void *data);

typedef struct threading {
    atomic_int count;
    _Atomic parallel_loop loop; /* the program's, which comes before the team */
    void *_Atomic loop_data;
    _Atomic gyre_parallel_for team; /* OpenMP's threads, or NULL for Gyre's */
} threading;

/* Exported for those two libraries alone; no part of the interface. */
GYRE_API threading *X(gyre_threading)(void);

void threading_apply(gyre_options *options);

#endif
