/* The system's semaphore. Posting takes no lock, so a preempted waiter cannot hold it up. */
#ifndef GYRE_BASE_SEMAPHORE_H
#define GYRE_BASE_SEMAPHORE_H

#include <stdbool.h>

#if defined(_WIN32)
typedef void *gy_semaphore; /* a handle */
#elif defined(__APPLE__)
typedef unsigned gy_semaphore; /* a Mach port */
#else
#include <semaphore.h>
typedef sem_t gy_semaphore;
#endif

/* Starts at 0. False if the system has none left. */
bool gy_semaphore_init(gy_semaphore *semaphore);
void gy_semaphore_destroy(gy_semaphore *semaphore);

void gy_semaphore_post(gy_semaphore *semaphore);
void gy_semaphore_wait(gy_semaphore *semaphore);

#endif
