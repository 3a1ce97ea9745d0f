/* Reads and writes the public structs that start with `struct_size`, whichever release the caller
 * was compiled against. libgyre_mpi compiles this in too, so it keeps no state and needs no other
 * file. */
#ifndef GYRE_BASE_RECORD_H
#define GYRE_BASE_RECORD_H

#include "gyre.h"

typedef struct gy_record_type {
    size_t first_size; /* in the first release; never changes, and a `struct_size` of 0 means it */
    size_t size;       /* in this one */
} gy_record_type;

#define GY_RECORD(type, first_release_last_field)                                                  \
    ((gy_record_type){offsetof(type, first_release_last_field) +                                   \
                          sizeof(((type *)0)->first_release_last_field),                           \
                      sizeof(type)})

/* Sets the library's last error, and returns `status`. */
typedef gyre_status (*gy_fail_function)(gyre_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Copies the caller's struct. Fields that it lacks become 0, and those that we lack must be 0. */
gyre_status gy_record_read_with(gy_fail_function fail, const char *name, gy_record_type type,
                                const void *theirs, void *ours);

/* Fills the caller's struct and keeps its `struct_size`. Fields that we lack become 0. */
gyre_status gy_record_write_with(gy_fail_function fail, const char *name, gy_record_type type,
                                 const void *ours, void *theirs);

#endif
