/* Messages for the user: one line each, on stderr. */
#ifndef GYRE_CLI_REPORT_H
#define GYRE_CLI_REPORT_H

#include <stdbool.h>
#include <stdint.h>

#include "gyre.h"

void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Reports and yields false, for `return FAIL(...)`. */
#define FAIL(...) (report(__VA_ARGS__), false)

/* True for GYRE_OK; otherwise reports the library's reason, after `subject`. */
bool succeeded(gyre_status status, const char *subject);

/* Refuses work that is larger than the device's memory, before any of it is allocated. */
bool fits_in_memory(gyre_device device, uint64_t bytes, const char *subject);

/* Room for `count` items, zeroed; or NULL, after a report. */
void *allocate(int64_t count, size_t item_size, const char *subject);

#endif
