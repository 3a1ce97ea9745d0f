/* Watches POSIX's aligned memory and locks. */
#include <errno.h>
#include <pthread.h>

#include "support/watch.h"

void *__real_aligned_alloc(size_t alignment, size_t bytes);
int __real_posix_memalign(void **memory, size_t alignment, size_t bytes);
int __real_pthread_mutex_lock(pthread_mutex_t *mutex);

void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
    return may_allocate() ? counted(__real_aligned_alloc(alignment, bytes)) : NULL;
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t bytes) {
    int error = may_allocate() ? __real_posix_memalign(memory, alignment, bytes) : ENOMEM;
    live_blocks += error == 0;
    return error;
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex) {
    locks_taken++;
    return __real_pthread_mutex_lock(mutex);
}
