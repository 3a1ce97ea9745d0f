/* The cores that the process may use, even if the calling thread is pinned to one of them. */
#ifndef GYRE_BASE_CORES_H
#define GYRE_BASE_CORES_H

#include <pthread.h>

int gy_core_count(void);

/* Lets a new thread run on all of them. */
void gy_unpin_thread(pthread_t thread);

#endif
