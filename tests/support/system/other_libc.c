/* For musl (also Emscripten's) and macOS, which do not unmap such a library, and have no mallinfo.
 */
#include "support/system.h"

#include <dlfcn.h>

#include "support/check.h"

size_t heap_bytes(void) {
    return 0;
}

void unload_library(void *library, const char *path) {
    (void)path;
    CHECK(dlclose(library) == 0);
}
