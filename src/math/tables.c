/* Hands out a plan's memory, and remembers what has been computed for it. */
#include "math/tables.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "math/factor.h"

enum { KEPT_CHUNK_BYTES = 4 << 10, TEMPORARY_CHUNK_BYTES = 32 << 10 };

typedef struct gy_memo_entry {
    struct gy_memo_entry *next;
    gy_key key;
    void *value;
} gy_memo_entry;

typedef struct gy_use {
    struct gy_use *next;
    void *table;
    bool is_new;
} gy_use;

/* Apart from its caller, whose `tables` would otherwise be undefined after the jump. */
static void attempt(gy_tables *tables, void (*plan)(gy_tables *, void *), void *argument) {
    if (!setjmp(tables->escape)) {
        plan(tables, argument);
    }
}

gyre_status gy_make_tables(gyre_precision precision, gy_host_transform host_transform,
                           void (*plan)(gy_tables *tables, void *argument), void *argument,
                           gy_arena *kept) {
    const ptrdiff_t real_size = precision == GYRE_F32 ? sizeof(float) : sizeof(double);
    gy_tables tables = {.precision = precision,
                        .real_size = real_size,
                        .complex_size = 2 * real_size,
                        .host_transform = host_transform};
    attempt(&tables, plan, argument);
    gy_arena_free(tables.temporary);
    if (tables.status == GYRE_OK) {
        *kept = tables.kept;
        for (const gy_use *use = tables.shared.list; use; use = use->next) {
            if (use->is_new) {
                gy_shared_publish(use->table);
            }
        }
    } else {
        gy_release_tables(tables.shared);
        gy_arena_free(tables.kept);
    }
    return tables.status;
}

void gy_abandon(gy_tables *tables, gyre_status status) {
    tables->status = status;
    longjmp(tables->escape, 1);
}

void gy_lack_memory(gy_tables *tables, size_t bytes) {
    gy_abandon(tables, gy_fail(GYRE_ERROR_OUT_OF_MEMORY,
                               "out of memory: the plan needs at least %zu bytes for its tables",
                               tables->kept.bytes + tables->shared.bytes + tables->temporary.bytes +
                                   bytes));
}

ptrdiff_t gy_checked_size(gy_tables *tables, uint64_t bytes) {
    if (bytes > GY_MAX_BYTES) {
        gy_abandon(tables, gy_fail(GYRE_ERROR_TOO_LARGE,
                                   "a table or the workspace would need %" PRIu64
                                   " bytes, past the limit of %" PRId64,
                                   bytes, GY_MAX_BYTES));
    }
    return (ptrdiff_t)bytes;
}

ptrdiff_t gy_aligned_size(gy_tables *tables, uint64_t bytes) {
    return (ptrdiff_t)gy_aligned((size_t)gy_checked_size(tables, bytes));
}

static void *allocate(gy_tables *tables, gy_arena *arena, size_t bytes, size_t chunk_bytes) {
    void *memory = gy_arena_alloc(arena, bytes, chunk_bytes);
    if (!memory) {
        gy_lack_memory(tables, bytes < chunk_bytes / 2 ? chunk_bytes : bytes);
    }
    return memory;
}

void *gy_keep(gy_tables *tables, uint64_t bytes) {
    return allocate(tables, &tables->kept, (size_t)gy_checked_size(tables, bytes),
                    KEPT_CHUNK_BYTES);
}

void *gy_temporary(gy_tables *tables, uint64_t bytes) {
    return allocate(tables, &tables->temporary, (size_t)gy_checked_size(tables, bytes),
                    TEMPORARY_CHUNK_BYTES);
}

void **gy_memo(gy_tables *tables, gy_key key) {
    gy_memo_entry **bucket = &tables->memo[gy_key_hash(&key) % GY_MEMO_BUCKETS];
    gy_memo_entry *entry = *bucket;
    while (entry && !gy_same_key(&entry->key, &key)) {
        entry = entry->next;
    }
    if (!entry) {
        entry = gy_temporary(tables, sizeof *entry);
        *entry = (gy_memo_entry){.next = *bucket, .key = key};
        *bucket = entry;
    }
    return &entry->value;
}

bool gy_new_table(gy_tables *tables, gy_key key, int64_t bytes, void **table) {
    void **known = gy_memo(tables, key);
    bool is_new = !*known;
    if (is_new && bytes < KEPT_CHUNK_BYTES / 2) {
        *known = gy_keep(tables, (size_t)bytes);
    } else if (is_new) {
        gy_use *use = gy_keep(tables, sizeof *use);
        key.real_size = tables->real_size;
        *known = gy_shared_acquire(&key, (size_t)gy_checked_size(tables, bytes), &is_new);
        if (!*known) {
            gy_lack_memory(tables, (size_t)bytes);
        }
        *use = (gy_use){.next = tables->shared.list, .table = *known, .is_new = is_new};
        tables->shared = (gy_shared_tables){use, tables->shared.bytes + (size_t)bytes};
    }
    *table = *known;
    return is_new;
}

void gy_release_tables(gy_shared_tables shared) {
    for (const gy_use *use = shared.list; use; use = use->next) {
        gy_shared_release(use->table, NULL);
    }
}

const gy_roots *gy_roots_of(gy_tables *tables, int64_t order) {
    static char kind;
    void **roots = gy_memo(tables, (gy_key){.kind = &kind, .numbers = {order}});
    if (!*roots) {
        *roots = gy_temporary(tables, sizeof(gy_roots));
        gy_roots_init(*roots, order, gy_temporary(tables, gy_roots_bytes(order)));
    }
    return *roots;
}

void gy_set_roots(const gy_tables *tables, void *table, int64_t index, int64_t pitch, int64_t gap,
                  const gy_root_run *run) {
    const gy_complex *upper = run->roots->upper;
    const int64_t order = run->roots->order;
    const double scale = run->scale;
    const double im_scale = scale * run->sign;
    const int64_t end = index + run->count * pitch;
    int64_t k = run->first;
    /* Listed roots are read upwards, and then downwards as their conjugates. */
    for (; upper && index < end && 2 * k <= order; index += pitch, k += run->step) {
        gy_set_real(tables, table, index, upper[k].re * scale);
        gy_set_real(tables, table, index + gap, upper[k].im * im_scale);
    }
    for (; upper && index < end; index += pitch, k += run->step) {
        gy_set_real(tables, table, index, upper[order - k].re * scale);
        gy_set_real(tables, table, index + gap, upper[order - k].im * -im_scale);
    }
    for (; index < end; index += pitch, k += run->step) {
        const gy_complex w = gy_scaled(gy_root(run->roots, k, run->sign), scale);
        gy_set_real(tables, table, index, w.re);
        gy_set_real(tables, table, index + gap, w.im);
    }
}

const uint32_t *gy_generator_powers(gy_tables *tables, int64_t p) {
    static char kind;
    void **known = gy_memo(tables, (gy_key){.kind = &kind, .numbers = {p}});
    if (!*known) {
        uint32_t *powers = *known = gy_temporary(tables, (size_t)p * sizeof *powers);
        const int64_t g = gy_primitive_root(p);
        for (int64_t j = 0, half = (p - 1) / 2, power = 1; j < half; j++, power = power * g % p) {
            powers[j] = (uint32_t)power;
            powers[j + half] = (uint32_t)(p - power);
        }
    }
    return *known;
}
