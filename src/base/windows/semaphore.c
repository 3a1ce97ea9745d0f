/* Windows's semaphores. */
#include "base/semaphore.h"

#include <limits.h>
#include <windows.h>

bool gy_semaphore_init(gy_semaphore *semaphore) {
    *semaphore = CreateSemaphoreW(NULL, 0, LONG_MAX, NULL);
    return *semaphore != NULL;
}

void gy_semaphore_destroy(gy_semaphore *semaphore) {
    CloseHandle(*semaphore);
}

void gy_semaphore_post(gy_semaphore *semaphore) {
    ReleaseSemaphore(*semaphore, 1, NULL);
}

void gy_semaphore_wait(gy_semaphore *semaphore) {
    WaitForSingleObject(*semaphore, INFINITE);
}
