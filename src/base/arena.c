/* Cuts pieces from a list of chunks. */
#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct gy_chunk {
    struct gy_chunk *next;
    bool is_small;
} gy_chunk;

/* Large requests get a chunk of their own, so that little of any chunk goes unused. */
void *gy_arena_alloc(gy_arena *arena, size_t bytes, size_t chunk_bytes) {
    bytes = gy_aligned(bytes ? bytes : 1);
    if (bytes > arena->left) {
        const bool is_small = bytes < chunk_bytes / 2;
        const size_t size = 2 * (size_t)GY_ALIGNMENT + (is_small ? chunk_bytes : bytes);
        /* Aligning by hand is several times faster than asking for it. */
        gy_chunk *chunk = is_small ? malloc(size) : gy_alloc(size);
        if (!chunk) {
            return NULL;
        }
        *chunk = (gy_chunk){.next = arena->chunks, .is_small = is_small};
        arena->chunks = chunk;
        arena->bytes += size;
        char *start = (char *)chunk + (gy_aligned((uintptr_t)(chunk + 1)) - (uintptr_t)chunk);
        if (!is_small) {
            return start;
        }
        arena->next = start;
        arena->left = chunk_bytes;
    }
    arena->left -= bytes;
    arena->next += bytes;
    return arena->next - bytes;
}

void gy_arena_free(gy_arena arena) {
    while (arena.chunks) {
        gy_chunk *next = arena.chunks->next;
        (arena.chunks->is_small ? free : gy_free)(arena.chunks);
        arena.chunks = next;
    }
}
