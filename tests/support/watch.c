/* The functions that the linker's --wrap puts in front of the allocator and of locks. */
#include "watch.h"

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

atomic_long allocations;
atomic_long live_blocks;
atomic_long locks_taken;
atomic_long failing_allocation;

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_realloc(void *memory, size_t bytes);
void *__real_aligned_alloc(size_t alignment, size_t bytes);
int __real_posix_memalign(void **memory, size_t alignment, size_t bytes);
void __real_free(void *memory);
int __real_pthread_mutex_lock(pthread_mutex_t *mutex);

static bool may_allocate(void) {
    return ++allocations != failing_allocation;
}

static void *counted(void *memory) {
    live_blocks += memory != NULL;
    return memory;
}

void *__wrap_malloc(size_t bytes) {
    return may_allocate() ? counted(__real_malloc(bytes)) : NULL;
}

void *__wrap_calloc(size_t count, size_t bytes) {
    return may_allocate() ? counted(__real_calloc(count, bytes)) : NULL;
}

void *__wrap_realloc(void *memory, size_t bytes) {
    if (!memory) {
        return __wrap_malloc(bytes);
    }
    return may_allocate() ? __real_realloc(memory, bytes) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
    return may_allocate() ? counted(__real_aligned_alloc(alignment, bytes)) : NULL;
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t bytes) {
    int error = may_allocate() ? __real_posix_memalign(memory, alignment, bytes) : ENOMEM;
    live_blocks += error == 0;
    return error;
}

void __wrap_free(void *memory) {
    live_blocks -= memory != NULL;
    __real_free(memory);
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex) {
    locks_taken++;
    return __real_pthread_mutex_lock(mutex);
}
