/* A file as a decoder sees it, with a record of where in it the decoder went. */
#ifndef GYRE_CLI_SOURCE_H
#define GYRE_CLI_SOURCE_H

#include <stdint.h>

typedef struct byte_source {
    int descriptor;
    int64_t origin; /* in the file; the other offsets and sizes count from here */
    int64_t size;
    int64_t claimed_size; /* what the decoder is told; nothing can be read past `size` */
    int64_t position;
    int64_t furthest;    /* that any read or seek came to */
    int64_t first_miss;  /* the first offset past `size` that the file's contents led to, or 0 */
    int64_t empty_reads; /* those past `size` */
    int error;           /* the errno of a failed read */
} byte_source;

/* Returns the bytes read: 0 at the end, and after an error. */
int64_t source_read(byte_source *source, void *to, int64_t bytes);

/* As lseek. */
int64_t source_seek(byte_source *source, int64_t offset, int whence);

#endif
