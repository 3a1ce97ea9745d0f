/* Host memory for tables and workspaces. */
#ifndef GYRE_BASE_MEMORY_H
#define GYRE_BASE_MEMORY_H

#include <stddef.h>

enum { GY_ALIGNMENT = 64 }; /* a cache line, and the widest vector */

static inline size_t gy_aligned(size_t bytes) {
    return (bytes + GY_ALIGNMENT - 1) / GY_ALIGNMENT * GY_ALIGNMENT;
}

/* Uninitialised and aligned to GY_ALIGNMENT, on huge pages if large; NULL on failure. */
void *gy_alloc(size_t bytes);

/* Never on huge pages. Where the system allows it, free and realloc take this memory too. */
void *gy_alloc_plain(size_t bytes);

void gy_free(void *memory);

#endif
