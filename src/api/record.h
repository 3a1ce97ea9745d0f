/* Reads and writes the public structs that start with `struct_size`, whichever release the caller
 * was compiled against. */
#ifndef GYRE_API_RECORD_H
#define GYRE_API_RECORD_H

#include "gyre.h"

typedef struct gy_record_type {
    size_t first_size; /* in the first release; never changes */
    size_t size;       /* in this one */
} gy_record_type;

#define GY_RECORD(type, first_release_last_field)                                                  \
    ((gy_record_type){offsetof(type, first_release_last_field) +                                   \
                          sizeof(((type *)0)->first_release_last_field),                           \
                      sizeof(type)})

#define GY_PROBLEM_RECORD GY_RECORD(gyre_problem, r2r_kinds)
#define GY_OPTIONS_RECORD GY_RECORD(gyre_options, parallel_context)
#define GY_CALL_RECORD GY_RECORD(gyre_call, stream)
#define GY_TENSOR_RECORD GY_RECORD(gyre_tensor, device)
#define GY_DEVICE_INFO_RECORD GY_RECORD(gyre_device_info, has_f64)

/* Copies the caller's struct. Fields that it lacks become 0, and those that we lack must be 0. */
gyre_status gy_record_read(const char *name, gy_record_type type, const void *theirs, void *ours);

/* Fills the caller's struct and keeps its `struct_size`. Fields that we lack become 0. */
gyre_status gy_record_write(const char *name, gy_record_type type, const void *ours, void *theirs);

#endif
