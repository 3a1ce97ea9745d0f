/* Memory that live plans have in common: found by a key, and freed with its last user. */
#ifndef GYRE_BASE_SHARED_H
#define GYRE_BASE_SHARED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* `kind` is the address of anything that only the caller has. */
typedef struct gy_key {
    const void *kind, *object;
    int64_t numbers[6];
    double scale;
    ptrdiff_t real_size;
} gy_key;

static inline bool gy_same_key(const gy_key *a, const gy_key *b) {
    return a->kind == b->kind && a->object == b->object && a->scale == b->scale &&
           a->real_size == b->real_size && memcmp(a->numbers, b->numbers, sizeof a->numbers) == 0;
}

static inline uint64_t gy_key_hash(const gy_key *key) {
    const uint64_t mixed = (uintptr_t)key->kind + (uintptr_t)key->object +
                           (uint64_t)key->numbers[0] + 31 * (uint64_t)key->numbers[1];
    return mixed * 0x9e3779b97f4a7c15U >> 40;
}

/* Becomes a user of the published memory of this key and size, or else of new memory. That is
 * aligned to GY_ALIGNMENT, and NULL if there is none to be had. */
void *gy_shared_acquire(const gy_key *key, size_t bytes, bool *is_new);

/* Lets others find new memory, once it is filled. */
void gy_shared_publish(void *memory);

/* The last user calls `finish`, unless that is NULL, and frees the memory. */
void gy_shared_release(void *memory, void (*finish)(void *memory));

#endif
