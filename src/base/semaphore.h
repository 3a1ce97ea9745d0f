/* A semaphore. POSIX's own has no unnamed kind on macOS. */
#ifndef GYRE_BASE_SEMAPHORE_H
#define GYRE_BASE_SEMAPHORE_H

#include "base/threads.h"

typedef struct gy_semaphore {
    gy_monitor monitor;
    int count;
} gy_semaphore;

static inline void gy_semaphore_init(gy_semaphore *semaphore) {
    gy_monitor_init(&semaphore->monitor);
    semaphore->count = 0;
}

static inline void gy_semaphore_destroy(gy_semaphore *semaphore) {
    gy_monitor_destroy(&semaphore->monitor);
}

static inline void gy_semaphore_post(gy_semaphore *semaphore) {
    gy_mutex_lock(&semaphore->monitor.mutex);
    semaphore->count++;
    gy_monitor_announce(&semaphore->monitor);
    gy_mutex_unlock(&semaphore->monitor.mutex);
}

static inline void gy_semaphore_wait(gy_semaphore *semaphore) {
    gy_mutex_lock(&semaphore->monitor.mutex);
    while (semaphore->count == 0) {
        gy_monitor_wait(&semaphore->monitor);
    }
    semaphore->count--;
    gy_mutex_unlock(&semaphore->monitor.mutex);
}

#endif
