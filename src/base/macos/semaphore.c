/* Mach's semaphores, since macOS lacks POSIX's unnamed ones, and those of Dispatch allocate. */
#include "base/semaphore.h"

#include <mach/mach.h>

bool gy_semaphore_init(gy_semaphore *semaphore) {
    return semaphore_create(mach_task_self(), semaphore, SYNC_POLICY_FIFO, 0) == KERN_SUCCESS;
}

void gy_semaphore_destroy(gy_semaphore *semaphore) {
    semaphore_destroy(mach_task_self(), *semaphore);
}

void gy_semaphore_post(gy_semaphore *semaphore) {
    semaphore_signal(*semaphore);
}

void gy_semaphore_wait(gy_semaphore *semaphore) {
    while (semaphore_wait(*semaphore) == KERN_ABORTED) { /* interrupted by a signal */
    }
}
