/* A hash table of shared memory. Two threads that make the same at once each keep their own. */
#include "base/shared.h"

#include <stdlib.h>

#include "base/fork.h"
#include "base/memory.h"

enum { BUCKETS = 4096 };

typedef struct entry {
    _Alignas(GY_ALIGNMENT) struct entry *next;
    struct entry **link; /* what points to it, once it is published */
    gy_key key;
    size_t bytes, users;
} entry;

static entry *buckets[BUCKETS];

static entry **bucket_of(const gy_key *key) {
    return &buckets[gy_key_hash(key) % BUCKETS];
}

void *gy_shared_acquire(const gy_key *key, size_t bytes, bool *is_new) {
    gy_lock(GY_LOCK_SHARED);
    entry *found = *bucket_of(key);
    while (found && !(found->bytes == bytes && gy_same_key(&found->key, key))) {
        found = found->next;
    }
    if (found) {
        found->users++;
    }
    gy_unlock(GY_LOCK_SHARED);
    *is_new = !found;
    if (!found && (found = gy_alloc(sizeof *found + bytes))) {
        *found = (entry){.key = *key, .bytes = bytes, .users = 1};
    }
    return found ? found + 1 : NULL;
}

void gy_shared_publish(void *memory) {
    entry *self = (entry *)memory - 1;
    gy_lock(GY_LOCK_SHARED);
    self->link = bucket_of(&self->key);
    self->next = *self->link;
    if (self->next) {
        self->next->link = &self->next;
    }
    *self->link = self;
    gy_unlock(GY_LOCK_SHARED);
}

void gy_shared_release(void *memory, void (*finish)(void *memory)) {
    entry *self = (entry *)memory - 1;
    gy_lock(GY_LOCK_SHARED);
    const bool is_last = --self->users == 0;
    if (is_last && self->link) {
        *self->link = self->next;
        if (self->next) {
            self->next->link = self->link;
        }
    }
    gy_unlock(GY_LOCK_SHARED);
    if (is_last && finish) {
        finish(memory);
    }
    if (is_last) {
        gy_free(self);
    }
}
