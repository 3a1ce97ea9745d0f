/* Text that is appended to a fixed buffer, with snprintf's rules. */
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void gy_text_printf(gy_text *text, const char *format, ...) {
    size_t room = text->length < text->capacity ? text->capacity - text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? text->data + text->length : NULL, room, format, arguments);
    va_end(arguments);
    if (length > 0) {
        text->length += (size_t)length;
    }
}
