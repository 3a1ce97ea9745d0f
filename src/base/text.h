/* Text that is appended to a fixed buffer, with snprintf's rules. */
#ifndef GYRE_BASE_TEXT_H
#define GYRE_BASE_TEXT_H

#include <stddef.h>

typedef struct gy_text {
    char *data;
    size_t capacity;
    size_t length; /* of the whole text, even where it did not fit */
} gy_text;

void gy_text_printf(gy_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
