/* Arrays between guard pages, with a copy on the device where that is not the CPU. */
#ifndef CONFORMANCE_BUFFER_H
#define CONFORMANCE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "gyre.h"

enum { BUFFER_SLOTS = 7 };

typedef struct buffer {
    char *host;   /* the array with its margins */
    void *memory; /* the same for the library: `host`, or memory on the device */
    size_t size;  /* of both */
    size_t start; /* of the array within them */
    int slot;
} buffer;

/* Places `bytes` at `gap` bytes from the guard page before or after them. The gap, and some bytes
 * at the other end, are the margins. Each slot holds one buffer at a time. False if the device has
 * no room. */
bool buffer_open(buffer *b, int slot, size_t bytes, size_t gap, bool at_end);
void buffer_close(buffer *b);

/* A blank is a NaN in either precision, and differs between slots. */
void buffer_blank(const buffer *b);
void buffer_blank_number(const buffer *b, char *at, size_t bytes);
size_t buffer_find_written(const buffer *b, size_t from); /* a byte not blank, or else `size` */

/* Hands the contents to the library, and takes them back. The latter is false if a read-only
 * buffer has changed on a device; on the CPU the write itself faults. */
void buffer_send(const buffer *b, bool read_only);
bool buffer_receive(const buffer *b, bool read_only);

static inline size_t real_size(gyre_precision precision) {
    return precision == GYRE_F32 ? sizeof(float) : sizeof(double);
}

static inline double load_real(const char *at, gyre_precision precision) {
    float narrow;
    double value;
    if (precision == GYRE_F32) {
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void store_real(char *at, gyre_precision precision, double value) {
    float narrow = (float)value;
    if (precision == GYRE_F32)
        memcpy(at, &narrow, sizeof narrow);
    else
        memcpy(at, &value, sizeof value);
}

#endif
