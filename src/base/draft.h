/* Text that grows on the heap. Windows has no open_memstream. */
#ifndef GYRE_BASE_DRAFT_H
#define GYRE_BASE_DRAFT_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as all zeros. */
typedef struct gy_draft {
    char *text;
    size_t length, capacity;
    bool lacks_memory; /* after which nothing is added */
} gy_draft;

void gy_draft_add(gy_draft *draft, const char *bytes, size_t count);
void gy_draft_printf(gy_draft *draft, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The text, for the caller to free. NULL unless it is whole and wanted. */
char *gy_draft_finish(gy_draft *draft, bool is_wanted);

#endif
