/* Keeps the known problems in a table of fixed size, sorted by key. */
#include "known.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/threads.h"

static gy_mutex mutex = GY_UNLOCKED;
static known_entry entries[MAX_KNOWN];
static size_t entry_count;
static uint32_t additions;

static void lock(void) {
    gy_mutex_lock(&mutex);
}

static void unlock(void) {
    gy_mutex_unlock(&mutex);
}

__attribute__((constructor)) static void hold_lock_across_fork(void) {
    gy_at_fork(lock, unlock, unlock);
}

/* ---- Keys ---- */

static uint64_t hash_numbers(uint64_t hash, const int64_t *numbers, int count) {
    for (int i = 0; i < 8 * count; i++) {
        const unsigned char byte = (unsigned char)((uint64_t)numbers[i / 8] >> i % 8 * 8);
        hash = gy_hash(hash, (const char *)&byte, 1);
    }
    return hash;
}

uint64_t problem_key(const problem *p, bool in_place) {
    const int64_t head[] = {p->kind, p->direction, p->split, in_place, p->empty, p->rank};
    uint64_t hash = hash_numbers(GY_HASH_START, head, sizeof head / sizeof *head);
    for (int i = 0; i < p->count; i++) {
        const gyre_dim *d = &p->dims[i];
        hash =
            hash_numbers(hash, (int64_t[]){d->n, d->in_stride, d->out_stride, p->r2r_kinds[i]}, 4);
    }
    return hash;
}

/* Gyre is asked with the lock free, since fork takes Gyre's locks and ours in either order. */
static gyre_device_info find_processor(void) {
    static gyre_device_info kept;
    lock();
    gyre_device_info processor = kept;
    unlock();
    if (!processor.struct_size) {
        processor.struct_size = sizeof processor;
        (void)gyre_get_device_info((gyre_device){GYRE_CPU, 0}, &processor);
        lock();
        kept = processor;
        unlock();
    }
    return processor;
}

uint64_t timing_key(uint64_t key, const gyre_options *options) {
    const gyre_device_info processor = find_processor();
    key = hash_numbers(key, (int64_t[]){options->placement, options->threads}, 2);
    return gy_hash(key, processor.instruction_set, strlen(processor.instruction_set));
}

/* ---- The table ---- */

/* Where the key is, or belongs. */
static size_t position_of(uint64_t key) {
    size_t low = 0;
    for (size_t high = entry_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (entries[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static known_entry *find(uint64_t key) {
    const size_t at = position_of(key);
    return at < entry_count && entries[at].key == key ? &entries[at] : NULL;
}

static int by_key(const void *a, const void *b) {
    const known_entry *first = a;
    const known_entry *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

static int by_falling_worth(const void *a, const void *b) {
    const known_entry *first = a;
    const known_entry *second = b;
    if (first->rigor != second->rigor) {
        return (int)second->rigor - (int)first->rigor;
    }
    return (first->last_added < second->last_added) - (first->last_added > second->last_added);
}

static known_entry *insert(uint64_t key) {
    if (entry_count == MAX_KNOWN) {
        qsort(entries, entry_count, sizeof *entries, by_falling_worth);
        entry_count -= MAX_KNOWN / 4;
        qsort(entries, entry_count, sizeof *entries, by_key);
    }
    const size_t at = position_of(key);
    memmove(entries + at + 1, entries + at, (entry_count++ - at) * sizeof *entries);
    entries[at] = (known_entry){.key = key};
    return &entries[at];
}

rigor known_rigor(uint64_t key) {
    lock();
    const known_entry *entry = find(key);
    const rigor level = entry ? entry->rigor : RIGOR_NONE;
    unlock();
    return level;
}

void known_add(uint64_t key, rigor level) {
    lock();
    known_entry *entry = find(key);
    entry = entry ? entry : insert(key);
    entry->rigor = level > entry->rigor ? level : entry->rigor;
    entry->last_added = additions++;
    unlock();
}

known_entry *known_list(size_t *count) {
    lock();
    *count = entry_count;
    known_entry *list = malloc((entry_count + 1) * sizeof *list);
    if (list) {
        memcpy(list, entries, entry_count * sizeof *list);
    }
    unlock();
    return list;
}

/* Gyre's timings stay, being shared with the other precision and with callers of gyre.h. */
void X(forget_wisdom)(void) {
    lock();
    entry_count = 0;
    unlock();
}
