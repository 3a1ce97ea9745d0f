/* Each slot keeps one mapping with a guard page at either end, since mapping costs more than most
 * cases do. */
#include "buffer.h"

#include "suite.h"
#include "support/system.h"

enum { FAR_MARGIN = 256, KEPT_BYTES = 64 << 20 };

typedef struct arena {
    char *start; /* of the pages between the guards */
    size_t size;
} arena;

static arena arenas[BUFFER_SLOTS];

static void require_ok(gyre_status status) {
    if (status != GYRE_OK) {
        fprintf(stderr, "%s\n", gyre_last_error());
        abort();
    }
}

static void unmap(arena *a) {
    if (a->start)
        unmap_guarded(a->start, a->size);
    *a = (arena){0};
}

static void reserve(arena *a, size_t bytes) {
    if (bytes <= a->size)
        return;
    unmap(a);
    size_t page = page_bytes();
    a->size = bytes < KEPT_BYTES ? KEPT_BYTES : (bytes + page - 1) / page * page;
    a->start = map_guarded(a->size);
}

bool buffer_open(buffer *b, int slot, size_t bytes, size_t gap, bool at_end) {
    *b = (buffer){
        .size = gap + bytes + FAR_MARGIN, .start = at_end ? FAR_MARGIN : gap, .slot = slot};
    if (settings.staged) {
        gyre_status status = gyre_alloc(settings.device, b->size, &b->memory);
        if (status == GYRE_ERROR_OUT_OF_MEMORY)
            return false;
        require_ok(status);
    }
    arena *a = &arenas[slot];
    reserve(a, b->size);
    b->host = at_end ? a->start + a->size - b->size : a->start;
    if (!settings.staged)
        b->memory = b->host;
    return true;
}

void buffer_close(buffer *b) {
    if (!b->host)
        return;
    if (settings.staged)
        require_ok(gyre_free(settings.device, b->memory));
    if (arenas[b->slot].size > KEPT_BYTES)
        unmap(&arenas[b->slot]);
    *b = (buffer){0};
}

static uint64_t blank_bits(const buffer *b) {
    return (0x7FF8A5A0U + (uint64_t)b->slot) * 0x100000001U;
}

void buffer_blank(const buffer *b) {
    uint64_t blank = blank_bits(b);
    char *host = b->host;
    size_t whole = b->size / sizeof blank * sizeof blank;
    for (size_t at = 0; at < whole; at += sizeof blank)
        memcpy(host + at, &blank, sizeof blank);
    memcpy(host + whole, &blank, b->size - whole);
}

void buffer_blank_number(const buffer *b, char *at, size_t bytes) {
    uint64_t blank = blank_bits(b);
    if (bytes == sizeof(float))
        memcpy(at, &blank, sizeof(float));
    else if (bytes == sizeof(double))
        memcpy(at, &blank, sizeof(double));
    else
        memcpy(at, (char *)&blank + (at - b->host) % sizeof blank, bytes);
}

size_t buffer_find_written(const buffer *b, size_t from) {
    uint64_t blank = blank_bits(b);
    const char *bytes = (const char *)&blank;
    for (size_t at = from; at < b->size; at++) {
        if (b->host[at] != bytes[at % sizeof blank])
            return at;
        /* After one blank word, all is blank if each byte equals the one a word before it. */
        if (at == from + sizeof blank && memcmp(b->host + from, b->host + at, b->size - at) == 0)
            break;
    }
    return b->size;
}

void buffer_send(const buffer *b, bool read_only) {
    if (settings.staged)
        require_ok(
            gyre_copy(settings.device, GYRE_HOST_TO_DEVICE, b->memory, 0, b->host, 0, b->size, 0));
    else if (read_only)
        set_writable(b->host, b->size, false);
}

bool buffer_receive(const buffer *b, bool read_only) {
    if (!settings.staged) {
        if (read_only)
            set_writable(b->host, b->size, true);
        return true;
    }
    char *to = read_only ? allocate_zeros((int64_t)b->size, 1) : b->host;
    require_ok(gyre_copy(settings.device, GYRE_DEVICE_TO_HOST, to, 0, b->memory, 0, b->size, 0));
    if (!read_only)
        return true;
    bool unchanged = memcmp(to, b->host, b->size) == 0;
    free(to);
    return unchanged;
}
