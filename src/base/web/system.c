/* What WebAssembly under Emscripten says of its machine. */
#include "base/system.h"

#include <stdlib.h>
#include <unistd.h>

int gy_core_count(void) {
    return GY_HAS_THREADS ? (int)sysconf(_SC_NPROCESSORS_ONLN) : 1;
}

/* No thread can be pinned. */
void gy_unpin_thread(gy_thread thread) {
    (void)thread;
}

void gy_print_processor(gy_text *name) {
    gy_text_printf(name, "WebAssembly");
}

uint64_t gy_memory_bytes(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

const char *gy_trusted_variable(const char *name) {
    return getenv(name);
}

/* Only GPU kernels are cached, and there is no GPU. */
void gy_print_cache_folder(gy_text *path) {
    (void)path;
}
