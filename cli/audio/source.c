/* Reads and seeks on behalf of a decoder. */
#include "source.h"

#include <errno.h>
#include <string.h>

#include "base/program.h"

static void move_to(byte_source *source, int64_t position) {
    source->position = position;
    if (position > source->furthest)
        source->furthest = position;
}

int64_t source_read(byte_source *source, void *to, int64_t bytes) {
    if (source->position >= source->size) {
        /* Parsers that ignore a failed read go on until they meet zeros or the claimed end. */
        memset(to, 0, (size_t)bytes);
        source->empty_reads++;
        if (source->position < source->claimed_size)
            source->position = source->claimed_size;
        return 0;
    }
    int64_t left = source->size - source->position;
    int64_t got = gy_read_at(source->descriptor, to, (size_t)(bytes < left ? bytes : left),
                             source->origin + source->position);
    if (got < 0) {
        source->error = errno;
        return 0;
    }
    move_to(source, source->position + got);
    return got;
}

int64_t source_seek(byte_source *source, int64_t offset, int whence) {
    int64_t origin = whence == SEEK_END   ? source->claimed_size
                     : whence == SEEK_CUR ? source->position
                                          : 0;
    int64_t target;
    if (__builtin_add_overflow(origin, offset, &target) || target < 0)
        return -1;
    /* Offsets near the claimed end come from that claim, not from the file. */
    if (!source->first_miss && target > source->size && target < source->claimed_size / 2)
        source->first_miss = target;
    move_to(source, target);
    return target;
}
