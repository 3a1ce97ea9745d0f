/* A hash table of plans, which drops the least recently used. Plans are made, run and destroyed
 * outside its lock. Where workspaces take most of the room, they go before any plan does: to
 * allocate one again costs less than to plan again. */
#include "api/cache.h"

#include <stdlib.h>
#include <string.h>

#include "api/device.h"
#include "base/error.h"
#include "base/fork.h"
#include "base/list.h"

enum {
    DEFAULT_LIMIT = 256 << 20,
    BUCKET_BITS = 14, /* short chains even if the default limit is filled with the smallest plans */
    KEY_HEAD_WORDS = 9,
    MAX_KEY_WORDS = KEY_HEAD_WORDS + GYRE_MAX_RANK * (sizeof(gy_axis) + sizeof(gyre_dim)) / 8
};

/* All that decides a plan, as plain words with no padding. */
typedef struct cache_key {
    uint64_t hash;
    size_t length;
    uint64_t words[MAX_KEY_WORDS];
} cache_key;

/* In bytes. */
typedef struct weight {
    size_t plans; /* with their tables */
    size_t workspaces;
    size_t oversize; /* workspaces that would not fit beside their plan in an empty cache */
} weight;

struct gy_cache_entry {
    gy_link in_bucket, by_age;
    gy_plan *plan;
    weight weight;
    uint64_t round; /* of its last use; one from an earlier round is due to go */
    int users;
    bool is_hidden; /* while its workspaces are being freed, which would wait for new work */
    unsigned epoch; /* users from before a fork do not count */
    cache_key key;
};

static gy_list buckets[1 << BUCKET_BITS];
static gy_list entries; /* the oldest first */
static weight total;
static size_t limit_bytes = DEFAULT_LIMIT;
static uint64_t current_round = 1; /* clearing the cache starts another */

static void append_words(cache_key *key, const void *words, size_t bytes) {
    memcpy(key->words + key->length, words, bytes);
    key->length += bytes / sizeof key->words[0];
}

static void make_key(const gyre_problem *problem, const gy_problem *normal,
                     const gyre_options *options, cache_key *key) {
    const uint8_t choices[16] = {
        (uint8_t)normal->kind,        (uint8_t)normal->precision,    (uint8_t)normal->direction,
        (uint8_t)normal->split,       (uint8_t)normal->rank,         (uint8_t)normal->loop_rank,
        (uint8_t)options->placement,  (uint8_t)options->algorithm,   (uint8_t)options->effort,
        (uint8_t)options->accuracy,   (uint8_t)options->device.type, (uint8_t)problem->in_storage,
        (uint8_t)problem->out_storage};
    const gy_backend *backend = gy_device_backend(options->device);
    const uint64_t numbers[] = {(uint64_t)options->device.index,
                                (uint64_t)options->threads,
                                (uintptr_t)options->parallel_for,
                                (uintptr_t)options->parallel_context,
                                backend->survives_fork ? 0 : gy_epoch,
                                backend->context_id ? backend->context_id(options->device.index)
                                                    : 0};
    _Static_assert(sizeof choices + sizeof numbers + sizeof normal->scale ==
                       KEY_HEAD_WORDS * sizeof(uint64_t),
                   "the head of a key");
    _Static_assert(sizeof(gy_axis) == 4 * sizeof(int64_t) + 2 * sizeof(int32_t),
                   "an axis, with its R2R kind and weighting, has no padding");
    key->length = 0;
    append_words(key, choices, sizeof choices);
    append_words(key, numbers, sizeof numbers);
    append_words(key, &normal->scale, sizeof normal->scale);
    append_words(key, normal->axes, (size_t)normal->rank * sizeof(gy_axis));
    append_words(key, normal->loops, (size_t)normal->loop_rank * sizeof(gyre_dim));
    key->hash = 0;
    for (size_t i = 0; i < key->length; i++) {
        /* Fibonacci hashing, which mixes best into the top bits. */
        key->hash = ((key->hash >> 32 ^ key->hash) + key->words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
}

/* ---- Under the lock ---- */

static gy_list *bucket_of(const cache_key *key) {
    return &buckets[key->hash >> (64 - BUCKET_BITS)];
}

static gy_cache_entry *look_up(const cache_key *key) {
    gy_cache_entry *entry = gy_item_of(bucket_of(key)->first);
    for (; entry; entry = gy_item_of(entry->in_bucket.next)) {
        if (entry->key.hash == key->hash && !entry->is_hidden && entry->key.length == key->length &&
            memcmp(entry->key.words, key->words, key->length * sizeof key->words[0]) == 0) {
            break;
        }
    }
    return entry;
}

static void start_using(gy_cache_entry *entry) {
    entry->users = entry->epoch == gy_epoch ? entry->users + 1 : 1;
    entry->epoch = gy_epoch;
    entry->round = current_round;
    gy_list_remove(&entries, &entry->by_age);
    gy_list_insert(&entries, &entry->by_age, NULL);
}

static bool is_busy(const gy_cache_entry *entry) {
    return entry->epoch == gy_epoch &&
           (entry->users > 0 || !entry->plan->backend->plan_is_idle(entry->plan->native));
}

static void subtract(weight *sum, weight part) {
    sum->plans -= part.plans;
    sum->workspaces -= part.workspaces;
    sum->oversize -= part.oversize;
}

/* After a call, a workspace is counted even while queued work has yet to allocate it. */
static void weigh(gy_cache_entry *entry, bool after_call) {
    const gy_plan *plan = entry->plan;
    size_t held = plan->backend->held_bytes(plan->native);
    size_t workspaces = 0;
    if (after_call && plan->workspace_size > 0) {
        workspaces =
            held < plan->workspace_size ? plan->workspace_size : held - held % plan->workspace_size;
        held %= plan->workspace_size;
    }
    size_t plans = sizeof *entry + sizeof *plan + plan->backend->table_bytes(plan->native) + held;
    bool fits = plans + workspaces <= limit_bytes;
    subtract(&total, entry->weight);
    entry->weight = (weight){
        .plans = plans, .workspaces = fits ? workspaces : 0, .oversize = fits ? 0 : workspaces};
    total.plans += entry->weight.plans;
    total.workspaces += entry->weight.workspaces;
    total.oversize += entry->weight.oversize;
}

static void take_out(gy_cache_entry *entry, gy_list *dropped) {
    subtract(&total, entry->weight);
    gy_list_remove(bucket_of(&entry->key), &entry->in_bucket);
    gy_list_remove(&entries, &entry->by_age);
    gy_list_insert(dropped, &entry->by_age, NULL);
}

static bool is_over_limit(weight sum) {
    return sum.plans + sum.workspaces > limit_bytes;
}

/* Takes out the plans that must go, and returns one whose workspaces must, if there is one. What is
 * busy goes later, and nothing else goes in its place. */
static gy_cache_entry *make_room(gy_list *dropped) {
    weight left = total;
    gy_cache_entry *entry = gy_item_of(entries.first);
    while (entry && (entry->round < current_round ||
                     (is_over_limit(left) && left.plans > limit_bytes / 2))) {
        gy_cache_entry *next = gy_item_of(entry->by_age.next);
        subtract(&left, entry->weight);
        if (!is_busy(entry)) {
            take_out(entry, dropped);
        }
        entry = next;
    }
    for (; entry && (left.oversize > 0 || is_over_limit(left));
         entry = gy_item_of(entry->by_age.next)) {
        if (entry->weight.oversize > 0 || (entry->weight.workspaces > 0 && is_over_limit(left))) {
            if (!is_busy(entry)) {
                return entry;
            }
            left.workspaces -= entry->weight.workspaces;
            left.oversize -= entry->weight.oversize;
        }
    }
    return NULL;
}

/* Gives up the lock meanwhile. */
static void free_workspaces(gy_cache_entry *entry) {
    const gy_plan *plan = entry->plan;
    entry->users = 1;
    entry->is_hidden = true;
    gy_unlock(GY_LOCK_CACHE);
    plan->backend->set_workspace(plan->native, NULL);
    gy_lock(GY_LOCK_CACHE);
    entry->is_hidden = false;
    entry->users = 0;
    weigh(entry, false);
}

static void unlock_and_destroy(gy_list *dropped) {
    gy_unlock(GY_LOCK_CACHE);
    for (gy_cache_entry *entry = gy_item_of(dropped->first); entry;) {
        gy_cache_entry *next = gy_item_of(entry->by_age.next);
        gy_plan_destroy(entry->plan);
        free(entry);
        entry = next;
    }
}

/* Returns the bytes that remain. */
static size_t trim_and_unlock(void) {
    gy_list dropped = {0};
    for (gy_cache_entry *entry = make_room(&dropped); entry; entry = make_room(&dropped)) {
        if (entry->epoch == gy_epoch) {
            free_workspaces(entry);
        } else { /* a parent's plan may have lost its device */
            take_out(entry, &dropped);
        }
    }
    size_t remaining = total.plans + total.workspaces + total.oversize;
    unlock_and_destroy(&dropped);
    return remaining;
}

/* ---- Using the cache ---- */

/* Starts using the entry with this key. If there is none, `fresh` (unless NULL) becomes it. */
static gy_cache_entry *find_or_insert(const cache_key *key, gy_cache_entry *fresh) {
    gy_lock(GY_LOCK_CACHE);
    gy_cache_entry *entry = look_up(key);
    if (!entry && fresh) {
        entry = fresh;
        entry->in_bucket.item = entry->by_age.item = entry;
        gy_list_insert(bucket_of(key), &entry->in_bucket, NULL);
        gy_list_insert(&entries, &entry->by_age, NULL);
    }
    if (entry) {
        start_using(entry);
    }
    gy_unlock(GY_LOCK_CACHE);
    return entry;
}

gyre_status gy_cache_acquire(const gyre_problem *problem, const gy_problem *normal,
                             const gyre_options *options, gy_cache_entry **entry) {
    cache_key key;
    make_key(problem, normal, options, &key);
    *entry = find_or_insert(&key, NULL);
    if (*entry) {
        return GYRE_OK;
    }
    gy_cache_entry *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        return gy_out_of_memory("the plan cache", sizeof *fresh);
    }
    fresh->key = key;
    gyre_status status = gy_plan_create(problem, normal, options, &fresh->plan);
    if (status != GYRE_OK) {
        free(fresh);
        return status;
    }
    *entry = find_or_insert(&key, fresh);
    if (*entry != fresh) { /* another thread was quicker */
        gy_plan_destroy(fresh->plan);
        free(fresh);
    }
    return GYRE_OK;
}

const gy_plan *gy_cache_plan(const gy_cache_entry *entry) {
    return entry->plan;
}

void gy_cache_release(gy_cache_entry *entry) {
    gy_lock(GY_LOCK_CACHE);
    entry->users--;
    weigh(entry, true);
    /* A plan that can never fit goes first, so that it does not push all others out. */
    if (entry->weight.plans > limit_bytes) {
        entry->round = 0;
        gy_list_remove(&entries, &entry->by_age);
        gy_list_insert(&entries, &entry->by_age, entries.first);
    }
    trim_and_unlock();
}

void gy_cache_trim(void) {
    gy_lock(GY_LOCK_CACHE);
    trim_and_unlock();
}

void gy_cache_shutdown(void) {
    gy_list dropped = {0};
    gy_lock(GY_LOCK_CACHE);
    while (entries.first) {
        take_out(gy_item_of(entries.first), &dropped);
    }
    unlock_and_destroy(&dropped);
}

gyre_status gyre_cache_set_limit(size_t bytes) {
    gy_lock(GY_LOCK_CACHE);
    limit_bytes = bytes;
    trim_and_unlock();
    return GYRE_OK;
}

gyre_status gyre_cache_get_usage(size_t *bytes, size_t *limit) {
    gy_lock(GY_LOCK_CACHE);
    if (limit) {
        *limit = limit_bytes;
    }
    size_t remaining = trim_and_unlock();
    if (bytes) {
        *bytes = remaining;
    }
    return GYRE_OK;
}

gyre_status gyre_cache_clear(void) {
    gy_lock(GY_LOCK_CACHE);
    current_round++;
    trim_and_unlock();
    return GYRE_OK;
}
