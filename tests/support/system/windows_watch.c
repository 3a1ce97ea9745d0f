/* Watches aligned memory and locks in src/base, since a call into a system DLL has no name that the
 * linker could wrap. */
#include "base/threads.h"
#include "support/watch.h"

void *__real_gy_alloc(size_t bytes);
void __real_gy_free(void *memory);
void __real_gy_mutex_lock(gy_mutex *mutex);

void *__wrap_gy_alloc(size_t bytes) {
    return may_allocate() ? counted(__real_gy_alloc(bytes)) : NULL;
}

void __wrap_gy_free(void *memory) {
    live_blocks -= memory != NULL;
    __real_gy_free(memory);
}

void __wrap_gy_mutex_lock(gy_mutex *mutex) {
    locks_taken++;
    __real_gy_mutex_lock(mutex);
}
