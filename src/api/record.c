/* Converts between a caller's version of a public struct and ours. */
#include "api/record.h"

#include <string.h>

#include "core/error.h"

/* No release will get here, so a larger size is a field that was never set. */
enum { LARGEST_RECORD = 4096 };

static gyre_status measure(const char *name, gy_record_type type, const void *theirs,
                           size_t *size) {
    GY_TRY(gy_check_pointer(name, theirs));
    size_t stated = *(const size_t *)theirs;
    *size = stated ? stated : type.first_size;
    if (*size < type.first_size || *size > LARGEST_RECORD) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "%s.struct_size is %zu, but must be the struct's size (%zu here) or 0", name,
                       stated, type.size);
    }
    return GYRE_OK;
}

static void copy_fields(void *to, size_t to_size, const void *from, size_t from_size) {
    size_t common = to_size < from_size ? to_size : from_size;
    memcpy((size_t *)to + 1, (const size_t *)from + 1, common - sizeof(size_t));
    memset((char *)to + common, 0, to_size - common);
}

gyre_status gy_record_read(const char *name, gy_record_type type, const void *theirs, void *ours) {
    size_t size = 0;
    GY_TRY(measure(name, type, theirs, &size));
    for (size_t i = type.size; i < size; i++) {
        if (((const char *)theirs)[i] != 0) {
            return gy_fail(GYRE_ERROR_UNSUPPORTED,
                           "%s.struct_size is %zu, and byte %zu sets a field that this version of "
                           "Gyre does not have",
                           name, size, i);
        }
    }
    *(size_t *)ours = type.size;
    copy_fields(ours, type.size, theirs, size);
    return GYRE_OK;
}

gyre_status gy_record_write(const char *name, gy_record_type type, const void *ours, void *theirs) {
    size_t size = 0;
    GY_TRY(measure(name, type, theirs, &size));
    copy_fields(theirs, size, ours, type.size);
    return GYRE_OK;
}
