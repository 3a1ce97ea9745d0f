/* The functions that the linker's --wrap puts in front of C's allocator. */
#include "watch.h"

atomic_long allocations;
atomic_long live_blocks;
atomic_long locks_taken;
atomic_long failing_allocation;

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_realloc(void *memory, size_t bytes);
void __real_free(void *memory);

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

void __wrap_free(void *memory) {
    live_blocks -= memory != NULL;
    __real_free(memory);
}
