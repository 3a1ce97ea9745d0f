/* Converts between a caller's version of a public struct and ours. */
#include "base/record.h"

#include <string.h>

/* No release will get here, so a larger size is a field that was never set. */
enum { LARGEST_RECORD = 4096 };

/* The size of the caller's struct; or refuses it and returns 0. */
static size_t measure(gy_fail_function fail, const char *name, gy_record_type type,
                      const void *theirs) {
    if (!theirs) {
        fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
        return 0;
    }
    size_t stated = *(const size_t *)theirs;
    size_t size = stated ? stated : type.first_size;
    if (size < type.first_size || size > LARGEST_RECORD) {
        fail(GYRE_ERROR_INVALID_ARGUMENT,
             "%s.struct_size is %zu, but must be the struct's size (%zu here) or 0", name, stated,
             type.size);
        return 0;
    }
    return size;
}

static void copy_fields(void *to, size_t to_size, const void *from, size_t from_size) {
    size_t common = to_size < from_size ? to_size : from_size;
    memcpy((size_t *)to + 1, (const size_t *)from + 1, common - sizeof(size_t));
    memset((char *)to + common, 0, to_size - common);
}

gyre_status gy_record_read_with(gy_fail_function fail, const char *name, gy_record_type type,
                                const void *theirs, void *ours) {
    size_t size = measure(fail, name, type, theirs);
    if (size == 0) {
        return GYRE_ERROR_INVALID_ARGUMENT;
    }
    for (size_t i = type.size; i < size; i++) {
        if (((const char *)theirs)[i] != 0) {
            return fail(GYRE_ERROR_UNSUPPORTED,
                        "%s.struct_size is %zu, and byte %zu sets a field that this version of "
                        "Gyre does not have",
                        name, size, i);
        }
    }
    *(size_t *)ours = type.size;
    copy_fields(ours, type.size, theirs, size);
    return GYRE_OK;
}

gyre_status gy_record_write_with(gy_fail_function fail, const char *name, gy_record_type type,
                                 const void *ours, void *theirs) {
    size_t size = measure(fail, name, type, theirs);
    if (size == 0) {
        return GYRE_ERROR_INVALID_ARGUMENT;
    }
    copy_fields(theirs, size, ours, type.size);
    return GYRE_OK;
}
