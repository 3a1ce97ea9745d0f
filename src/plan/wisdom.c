/* The process's wisdom, and its text. */
#include "plan/wisdom.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/fork.h"
#include "base/hash.h"

enum { FORMAT_VERSION = 1, BUCKETS = 1024 };
static const char HEADER[] = "gyre-wisdom ";
static const char SEPARATOR[] = " = ";

typedef struct entry {
    struct entry *next;
    const char *value;
    char key[];
} entry;

static entry *buckets[BUCKETS];

static uint64_t hashed(uint64_t hash, const char *text) {
    return gy_hash(hash, text, strlen(text));
}

/* A file's checksum is the sum of these, so it does not depend on the order of the entries. */
static uint64_t entry_hash(const entry *e) {
    return hashed(hashed(hashed(GY_HASH_START, e->key), SEPARATOR), e->value);
}

static entry **link_to(const char *key) {
    entry **link = &buckets[hashed(GY_HASH_START, key) % BUCKETS];
    while (*link && strcmp((*link)->key, key) != 0) {
        link = &(*link)->next;
    }
    return link;
}

static entry *new_entry(const char *key, const char *value) {
    const size_t key_size = strlen(key) + 1;
    const size_t value_size = strlen(value) + 1;
    entry *e = malloc(sizeof *e + key_size + value_size);
    if (e) {
        e->next = NULL;
        memcpy(e->key, key, key_size);
        e->value = memcpy(e->key + key_size, value, value_size);
    }
    return e;
}

static void free_entries(entry *list) {
    while (list) {
        entry *next = list->next;
        free(list);
        list = next;
    }
}

/* Each replaces any entry with its key. */
static void adopt(entry *list) {
    gy_lock(GY_LOCK_WISDOM);
    while (list) {
        entry *e = list;
        entry **link = link_to(e->key);
        list = e->next;
        e->next = *link ? (*link)->next : NULL;
        free(*link);
        *link = e;
    }
    gy_unlock(GY_LOCK_WISDOM);
}

void gy_wisdom_key(const gy_problem *problem, const gyre_options *options, gy_text *key) {
    static const char *const KINDS[] = {"c2c", "r2c", "c2r", "r2r"};
    gy_text_printf(key, "%s %s %s %s placement:%d algorithm:%d threads:%d", KINDS[problem->kind],
                   problem->precision == GYRE_F32 ? "f32" : "f64",
                   problem->direction == GYRE_FORWARD ? "forward" : "inverse",
                   problem->split ? "split" : "interleaved", (int)options->placement,
                   (int)options->algorithm, options->threads);
    for (const gy_axis *a = problem->axes; a < problem->axes + problem->rank; a++) {
        gy_text_printf(key, " axis:%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, a->n,
                       a->in_length, a->in_stride, a->out_stride);
        if (a->r2r.kind) {
            gy_text_printf(key, ",%s%s", gy_r2r_name(a->r2r.kind),
                           a->r2r.orthogonal ? ",orthogonal" : "");
        }
    }
    for (const gyre_dim *l = problem->loops; l < problem->loops + problem->loop_rank; l++) {
        gy_text_printf(key, " loop:%" PRId64 ",%" PRId64 ",%" PRId64, l->n, l->in_stride,
                       l->out_stride);
    }
}

bool gy_wisdom_find(const char *key, char value[GY_WISDOM_FIELD_BYTES]) {
    gy_lock(GY_LOCK_WISDOM);
    const entry *e = *link_to(key);
    if (e) {
        (void)snprintf(value, GY_WISDOM_FIELD_BYTES, "%s", e->value);
    }
    gy_unlock(GY_LOCK_WISDOM);
    return e != NULL;
}

gyre_status gy_wisdom_add(const char *key, const char *value) {
    entry *e = new_entry(key, value);
    if (!e) {
        return gy_out_of_memory("wisdom", strlen(key) + strlen(value));
    }
    adopt(e);
    return GYRE_OK;
}

void gy_wisdom_clear(void) {
    gy_lock(GY_LOCK_WISDOM);
    for (int i = 0; i < BUCKETS; i++) {
        free_entries(buckets[i]);
        buckets[i] = NULL;
    }
    gy_unlock(GY_LOCK_WISDOM);
}

void gy_wisdom_export(gy_text *text) {
    uint64_t checksum = 0;
    gy_text_printf(text, "%s%d\n", HEADER, FORMAT_VERSION);
    gy_lock(GY_LOCK_WISDOM);
    for (int i = 0; i < BUCKETS; i++) {
        for (const entry *e = buckets[i]; e; e = e->next) {
            gy_text_printf(text, "%s%s%s\n", e->key, SEPARATOR, e->value);
            checksum += entry_hash(e);
        }
    }
    gy_unlock(GY_LOCK_WISDOM);
    gy_text_printf(text, "end %016" PRIx64 "\n", checksum);
}

typedef struct reader {
    const char *source;
    const char *next, *end;
    int number;
    bool is_text; /* the line is printable and not too long */
    char line[2 * GY_WISDOM_FIELD_BYTES];
    entry *entries;
} reader;

/* Skips blank lines and comments, and the space around a line, which editors add and remove. */
static bool read_line(reader *r) {
    while (r->next < r->end) {
        const char *first = r->next;
        const char *last = memchr(first, '\n', (size_t)(r->end - first));
        r->next = last ? last + 1 : r->end;
        r->number++;
        for (last = r->next; last > first && isspace((unsigned char)last[-1]); last--) {
        }
        for (; first < last && isspace((unsigned char)*first); first++) {
        }
        if (first < last && *first != '#') {
            size_t length = 0;
            for (; first < last && *first >= ' ' && *first <= '~' && length + 1 < sizeof r->line;) {
                r->line[length++] = *first++;
            }
            r->line[length] = '\0';
            r->is_text = first == last;
            return true;
        }
    }
    return false;
}

static gyre_status read_header(reader *r) {
    if (!read_line(r)) {
        return gy_fail(GYRE_ERROR_WISDOM, "%s is empty", r->source);
    }
    if (!r->is_text || strncmp(r->line, HEADER, strlen(HEADER)) != 0) {
        return gy_fail(GYRE_ERROR_WISDOM,
                       "%s is not Gyre wisdom, which is ASCII text that starts with \"%s%d\"",
                       r->source, HEADER, FORMAT_VERSION);
    }
    char *rest = NULL;
    const char *version = r->line + strlen(HEADER);
    if (strtol(version, &rest, 10) != FORMAT_VERSION || *rest) {
        return gy_fail(GYRE_ERROR_WISDOM,
                       "%s has format version %.20s, but this release reads only up to %d",
                       r->source, version, FORMAT_VERSION);
    }
    return GYRE_OK;
}

/* One export, from its header to its checksum. */
static gyre_status read_export(reader *r, entry ***tail) {
    uint64_t checksum = 0;
    GY_TRY(read_header(r));
    while (read_line(r)) {
        char *separator = strstr(r->line, SEPARATOR);
        if (r->is_text && !separator && strncmp(r->line, "end ", 4) == 0) {
            char expected[32];
            (void)snprintf(expected, sizeof expected, "end %016" PRIx64, checksum);
            if (strcmp(r->line, expected) != 0) {
                return gy_fail(GYRE_ERROR_WISDOM,
                               "%s is damaged: the checksum on line %d does not match its entries",
                               r->source, r->number);
            }
            return GYRE_OK;
        }
        if (!r->is_text || !separator) {
            return gy_fail(GYRE_ERROR_WISDOM, "%s is damaged: line %d is not an entry", r->source,
                           r->number);
        }
        *separator = '\0';
        entry *e = **tail = new_entry(r->line, separator + strlen(SEPARATOR));
        if (!e) {
            return gy_out_of_memory("wisdom", sizeof r->line);
        }
        *tail = &e->next;
        checksum += entry_hash(e);
    }
    return gy_fail(GYRE_ERROR_WISDOM, "%s is truncated: it has no end line after line %d",
                   r->source, r->number);
}

static bool has_more(const reader *r) {
    reader ahead = *r;
    return read_line(&ahead);
}

gyre_status gy_wisdom_import(const char *source, const char *text, size_t length) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    const size_t mark = length >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    reader r = {.source = source, .next = text + mark, .end = text + length};
    entry **tail = &r.entries;
    gyre_status status = GYRE_OK;
    do { /* files that were concatenated hold several exports */
        status = read_export(&r, &tail);
    } while (status == GYRE_OK && has_more(&r));
    if (status == GYRE_OK) {
        adopt(r.entries);
    } else {
        free_entries(r.entries);
    }
    return status;
}
