/* Host memory for tables and workspaces. */
#include "base/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

static void *allocate(size_t alignment, size_t bytes) {
    void *memory = NULL;
    return posix_memalign(&memory, alignment, bytes ? bytes : 1) == 0 ? memory : NULL;
}

void *gy_alloc_plain(size_t bytes) {
    return allocate(GY_ALIGNMENT, bytes);
}

void *gy_alloc(size_t bytes) {
    void *memory = allocate(bytes >= HUGE_PAGE ? HUGE_PAGE : GY_ALIGNMENT, bytes);
#if defined(MADV_HUGEPAGE) && !defined(__EMSCRIPTEN__) /* whose madvise only prints a warning */
    /* Strided passes touch a new page with every line, and would wait on the TLB. */
    if (memory && bytes >= HUGE_PAGE) {
        madvise(memory, bytes, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void gy_free(void *memory) {
    free(memory);
}
