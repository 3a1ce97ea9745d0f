/* The tests' needs that WebAssembly meets in ways of its own, or cannot meet. */
#include "support/system.h"

#include <sys/mman.h>

/* No page can be protected, and Emscripten's stand-in would say so at each call. */
int mprotect(void *addr, size_t len, int prot) {
    (void)addr, (void)len, (void)prot;
    return 0;
}

bool check_without_system_calls(bool (*run)(void)) {
    (void)run;
    return false;
}
