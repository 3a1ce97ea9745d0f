/* Memory that is handed out in pieces and freed all at once. */
#ifndef GYRE_BASE_ARENA_H
#define GYRE_BASE_ARENA_H

#include <stddef.h>

/* Starts as all zeros. */
typedef struct gy_arena {
    struct gy_chunk *chunks;
    char *next;
    size_t left, bytes;
} gy_arena;

/* Aligned to GY_ALIGNMENT; NULL on failure. Small pieces share chunks of `chunk_bytes`. */
void *gy_arena_alloc(gy_arena *arena, size_t bytes, size_t chunk_bytes);

/* By value, since an arena may lie in its own memory. */
void gy_arena_free(gy_arena arena);

#endif
