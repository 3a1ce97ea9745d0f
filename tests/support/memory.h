/* Memory that is there or ends the test, with known contents. */
#ifndef GYRE_TESTS_SUPPORT_MEMORY_H
#define GYRE_TESTS_SUPPORT_MEMORY_H

#include <stdint.h>
#include <string.h>

#include "check.h"

static inline void *allocate_zeros(int64_t count, size_t size) {
    void *memory = calloc(count > 0 ? (size_t)count : 1, size);
    if (!memory) {
        perror("the test's own memory");
        abort();
    }
    return memory;
}

/* Every byte is 0xff, which makes every number a NaN. */
static inline void *dirty_memory(size_t bytes) {
    return memset(allocate_zeros(1, bytes ? bytes : 1), 0xff, bytes);
}

static inline bool is_dirty(const void *memory, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (((const unsigned char *)memory)[i] != 0xff) {
            return false;
        }
    }
    return true;
}

#endif
