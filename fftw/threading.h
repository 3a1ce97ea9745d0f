/* The planner's thread settings, which the _threads and _omp libraries change. */
#ifndef GYRE_FFTW_THREADING_H
#define GYRE_FFTW_THREADING_H

#include <stdatomic.h>

#include "precision.h"

typedef void (*parallel_loop)(void *(*work)(char *), char *jobs, size_t job_size, int count,
                              void *data);

typedef struct threading {
    atomic_int count;
    _Atomic parallel_loop loop; /* NULL: Gyre's own threads */
    void *_Atomic loop_data;
} threading;

/* Exported for those two libraries alone; no part of the interface. */
GYRE_API threading *X(gyre_threading)(void);

void threading_apply(gyre_options *options);

#endif
