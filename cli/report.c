/* Prints errors and warnings. */
#include "report.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file_system.h"
#include "progress.h"

void report(const char *format, ...) {
    char line[2 * GY_PATH_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* Text quoted from a file must not break the line or steer the terminal. */
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    clear_progress();
    fprintf(stderr, "gyre: %s\n", line);
}

bool succeeded(gyre_status status, const char *subject) {
    return status == GYRE_OK || FAIL("%s: %s", subject, gyre_last_error());
}

bool fits_in_memory(gyre_device device, uint64_t bytes, const char *subject) {
    gyre_device_info info = {.struct_size = sizeof info};
    if (!succeeded(gyre_get_device_info(device, &info), subject))
        return false;
    return bytes <= info.memory_bytes ||
           FAIL("%s: too large: needs %.1f GiB of memory, and there are %.1f GiB", subject,
                (double)bytes / 0x1p30, (double)info.memory_bytes / 0x1p30);
}

void *allocate(int64_t count, size_t item_size, const char *subject) {
    void *memory = calloc(count ? (size_t)count : 1, item_size);
    if (!memory)
        report("%s: out of memory for %.0f bytes", subject, (double)count * (double)item_size);
    return memory;
}
