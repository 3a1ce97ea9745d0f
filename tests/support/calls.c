/* Checks the status of calls to libgyre, and shortens some. */
#include "calls.h"

#include <string.h>

void check_status_at(gyre_status status, gyre_status expected, const char *words, const char *file,
                     int line) {
    if (status != expected || (*words && !strstr(gyre_last_error(), words))) {
        fprintf(stderr, "%s:%d: expected %s \"%s\", got %s \"%s\"\n", file, line,
                gyre_status_name(expected), words, gyre_status_name(status), gyre_last_error());
        _Exit(EXIT_FAILURE);
    }
}

gyre_tensor make_tensor(void *data, gyre_type type, int rank, const int64_t *shape,
                        const int64_t *strides) {
    return (gyre_tensor){.struct_size = sizeof(gyre_tensor),
                         .data = data,
                         .type = type,
                         .rank = rank,
                         .shape = shape,
                         .strides = strides};
}

size_t workspace_size(gyre_plan plan) {
    size_t bytes = 0;
    OK(gyre_get_workspace_size(plan, &bytes));
    return bytes;
}

size_t cache_usage(void) {
    size_t bytes = 0;
    OK(gyre_cache_get_usage(&bytes, NULL));
    return bytes;
}
