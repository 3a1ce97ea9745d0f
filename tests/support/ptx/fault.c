/* Ends loading or running with a message that quotes the line at fault. */
#include "fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fail_at(escape *out, int line, const char *format, ...) {
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    const char *quote = out->text;
    for (int i = 1; i < line; i++) {
        quote = strchr(quote, '\n') + 1;
    }
    quote += strspn(quote, " \t");
    snprintf(out->fault->text, sizeof out->fault->text, "PTX line %d: %s: %.*s", line, reason,
             (int)strcspn(quote, "\n"), quote);
    longjmp(out->jump, 1);
}
