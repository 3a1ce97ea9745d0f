/* Windows gives large pages only to programs with a special right. */
#include "base/memory.h"

#include <malloc.h>

void *gy_alloc_plain(size_t bytes) {
    return _aligned_malloc(bytes ? bytes : 1, GY_ALIGNMENT);
}

void *gy_alloc(size_t bytes) {
    return gy_alloc_plain(bytes);
}

void gy_free(void *memory) {
    _aligned_free(memory);
}
