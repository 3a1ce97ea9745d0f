/* The state of planning one CPU program. */
#include "cpu/builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "cpu/loop.h"

typedef struct gy_chunk {
    struct gy_chunk *next;
} gy_chunk;

typedef struct gy_memo_entry {
    struct gy_memo_entry *next;
    gy_key key;
    void *value;
} gy_memo_entry;

static size_t aligned(size_t bytes) {
    return (bytes + GY_ALIGNMENT - 1) / GY_ALIGNMENT * GY_ALIGNMENT;
}

/* Large requests get a chunk of their own, so that little of any chunk goes unused. */
static void *allocate(gy_builder *b, gy_arena *arena, size_t bytes, size_t chunk_size) {
    bytes = aligned(bytes ? bytes : 1);
    if (bytes > arena->left) {
        const bool shared = bytes < chunk_size / 2;
        const size_t size = GY_ALIGNMENT + (shared ? chunk_size : bytes);
        gy_chunk *chunk = gy_alloc(size);
        if (!chunk) {
            longjmp(b->out_of_memory, 1);
        }
        chunk->next = arena->chunks;
        arena->chunks = chunk;
        arena->bytes += size;
        if (!shared) {
            return (char *)chunk + GY_ALIGNMENT;
        }
        arena->next = (char *)chunk + GY_ALIGNMENT;
        arena->left = chunk_size;
    }
    arena->left -= bytes;
    arena->next += bytes;
    return arena->next - bytes;
}

void *gy_keep(gy_builder *b, size_t bytes) {
    return allocate(b, &b->kept, bytes, 4 << 10);
}

void *gy_temporary(gy_builder *b, size_t bytes) {
    return allocate(b, &b->temporary, bytes, 32 << 10);
}

void gy_arena_free(gy_arena *arena) {
    while (arena->chunks) {
        gy_chunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
}

static bool same_key(const gy_key *a, const gy_key *b) {
    return a->kind == b->kind && a->object == b->object && a->scale == b->scale &&
           memcmp(a->numbers, b->numbers, sizeof a->numbers) == 0;
}

void **gy_memo(gy_builder *b, gy_key key) {
    const uint64_t mixed = (uintptr_t)key.kind + (uintptr_t)key.object + (uint64_t)key.numbers[0] +
                           31 * (uint64_t)key.numbers[1];
    gy_memo_entry **bucket = &b->memo[(mixed * 0x9e3779b97f4a7c15U >> 40) % GY_MEMO_BUCKETS];
    gy_memo_entry *entry = *bucket;
    while (entry && !same_key(&entry->key, &key)) {
        entry = entry->next;
    }
    if (!entry) {
        entry = gy_temporary(b, sizeof *entry);
        *entry = (gy_memo_entry){*bucket, key, NULL};
        *bucket = entry;
    }
    return &entry->value;
}

const gy_roots *gy_roots_of(gy_builder *b, int64_t order) {
    static char kind;
    void **roots = gy_memo(b, (gy_key){.kind = &kind, .numbers = {order}});
    if (!*roots) {
        *roots = gy_temporary(b, sizeof(gy_roots));
        gy_roots_init(*roots, order, gy_temporary(b, gy_roots_bytes(order)));
    }
    return *roots;
}

void gy_add_note(gy_builder *b, const char *format, ...) {
    if (!b->next_note) {
        return;
    }
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t size = strlen(text) + 1;
    gy_note *note = gy_keep(b, sizeof *note + size);
    note->next = NULL;
    note->depth = b->note_depth;
    memcpy(note->text, text, size);
    *b->next_note = note;
    b->next_note = &note->next;
}

gy_ref gy_scratch(gy_builder *b, ptrdiff_t bytes) {
    const gy_ref ref = {b->scratch, GY_SCRATCH};
    b->scratch += (ptrdiff_t)aligned((size_t)bytes);
    b->scratch_peak = b->scratch > b->scratch_peak ? b->scratch : b->scratch_peak;
    return ref;
}

gy_op *gy_emit(gy_builder *b, gy_kernel kernel, gy_ref src, gy_ref dst, double cycles) {
    if (b->op_count == b->op_capacity) {
        b->op_capacity = b->op_capacity ? 4 * b->op_capacity : 32;
        gy_op *ops = gy_temporary(b, (size_t)b->op_capacity * sizeof *ops);
        if (b->op_count) {
            memcpy(ops, b->ops, (size_t)b->op_count * sizeof *ops);
        }
        b->ops = ops;
    }
    gy_op *op = &b->ops[b->op_count++];
    memset(op, 0, sizeof *op);
    op->run = kernel;
    op->src = op->src_imag = src;
    op->dst = op->dst_imag = dst;
    op->cycles = (float)cycles;
    return op;
}

gy_op *gy_emit_arrays(gy_builder *b, gy_kernel kernel, gy_array src, gy_array dst, double cycles) {
    gy_op *op = gy_emit(b, kernel, src.re, dst.re, cycles);
    op->src_imag = src.im;
    op->dst_imag = dst.im;
    return op;
}

gy_list_mark gy_list_open(gy_builder *b) {
    const gy_list_mark mark = {b->op_count, b->scratch, b->scratch_peak};
    b->scratch = b->scratch_peak = 0;
    return mark;
}

gy_list gy_list_close(gy_builder *b, gy_list_mark mark, bool keep) {
    gy_emit(b, NULL, (gy_ref){0}, (gy_ref){0}, 0);
    const size_t bytes = (size_t)(b->op_count - mark.op_count) * sizeof(gy_op);
    const gy_list list = {keep ? gy_keep(b, bytes) : gy_temporary(b, bytes), b->scratch_peak};
    memcpy(list.ops, b->ops + mark.op_count, bytes);
    /* Passes step through their table whether or not they have one, which NULL does not allow. */
    for (gy_op *op = list.ops; op->run; op++) {
        op->table = op->table ? op->table : list.ops;
    }
    b->op_count = mark.op_count;
    b->scratch = mark.scratch;
    b->scratch_peak = mark.scratch_peak;
    return list;
}

/* Parts that share a slot keep their distance, so interleaved arrays are still seen as such. */
static gy_array rebound(gy_array array, gy_slot re, gy_slot im) {
    if (array.im.slot == array.re.slot) {
        return (gy_array){{0, re}, {array.im.offset - array.re.offset, re}};
    }
    return (gy_array){{0, re}, {0, im}};
}

gy_loop gy_loop_open(gy_builder *b, int64_t count, gy_array *src, ptrdiff_t src_step, gy_array *dst,
                     ptrdiff_t dst_step) {
    gy_loop loop = {{0}, *src, *dst, count, src_step, dst_step, false, {0}};
    if (count > 1) {
        loop.mark = gy_list_open(b);
        *src = rebound(loop.src, GY_SRC, GY_SRC_IMAG);
        *dst = rebound(loop.dst, GY_DST, GY_DST_IMAG);
    }
    return loop;
}

void gy_loop_begin_last(gy_builder *b, gy_loop *loop) {
    loop->body = gy_list_close(b, loop->mark, true);
    loop->mark = gy_list_open(b);
}

void gy_loop_close(gy_builder *b, const gy_loop *loop) {
    if (loop->count == 1) {
        return;
    }
    const gy_list last = gy_list_close(b, loop->mark, true);
    const gy_list body = loop->body.ops ? loop->body : last;
    const double cycles = (double)loop->count * gy_list_cycles(body.ops);
    gy_emit_arrays(b, gy_run_loop, loop->src, loop->dst, cycles)->loop =
        (gy_loop_args){.count = loop->count,
                       .src_step = loop->src_step,
                       .dst_step = loop->dst_step,
                       .body = body.ops,
                       .last = last.ops,
                       .scratch_offset = b->scratch,
                       .scratch_size = body.scratch > last.scratch ? body.scratch : last.scratch,
                       .threads = 1,
                       .ordered = loop->ordered};
}
