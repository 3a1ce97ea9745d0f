/* POSIX's unnamed semaphores. */
#include "base/semaphore.h"

bool gy_semaphore_init(gy_semaphore *semaphore) {
    return sem_init(semaphore, 0, 0) == 0;
}

void gy_semaphore_destroy(gy_semaphore *semaphore) {
    sem_destroy(semaphore);
}

void gy_semaphore_post(gy_semaphore *semaphore) {
    sem_post(semaphore);
}

void gy_semaphore_wait(gy_semaphore *semaphore) {
    while (sem_wait(semaphore) != 0) { /* interrupted by a signal */
    }
}
