/* The tests' needs that glibc meets and musl does not. */
#include "support/system.h"

#include <dlfcn.h>
#include <malloc.h>

#include "support/check.h"

size_t heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void unload_library(void *library, const char *path) {
    CHECK(dlclose(library) == 0 && dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL);
}
